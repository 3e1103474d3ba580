package polygon

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/rules/verdict"
)

// group is a group of tests, as problem.xml describes it.
type group struct {
	Name         string  `xml:"name,attr"`
	Points       float64 `xml:"points,attr"`
	Policy       string  `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

// addGroups adds the groups to the settings, unless none has points. It returns the name of each group's folder under
// hidden/, by the group's name in problem.xml. A group of samples that has no points and is not required gets none.
func (r *reader) addGroups(set *testset) map[string]string {
	members, order := set.members()
	described, required := map[string]group{}, map[string]bool{}
	for _, g := range set.Groups {
		described[g.Name] = g
		for _, dependency := range g.Dependencies {
			required[dependency.Group] = true
		}
	}
	var groups []verdict.Group
	folders, taken := map[string]string{}, pack.NameSet{}
	for _, name := range order {
		g := r.scoring(name, described[name], members[name])
		onlySamples := !slices.ContainsFunc(members[name], func(t test) bool { return !t.Sample })
		if g.Points > 0 || required[name] || !onlySamples {
			groups = append(groups, g)
			// The name is changed only if it is unsafe for a folder, because the validator is given it.
			folders[name] = taken.Add(cmp.Or(title.Portable(name), "group"))
		}
	}
	for i, g := range groups {
		groups[i].Name, groups[i].Requires = folders[g.Name], r.requirements(described[g.Name], folders)
	}
	if slices.ContainsFunc(groups, func(g verdict.Group) bool { return g.Points > 0 }) {
		r.Groups = groups
	}
	return folders
}

// members returns the tests of each group, and the groups' names in the order of their first tests.
// It first puts each test that has points but no group into a group such as "worth 5".
func (set *testset) members() (members map[string][]test, order []string) {
	members = map[string][]test{}
	for i := range set.Tests {
		t := &set.Tests[i]
		if t.Group == "" && t.Points > 0 {
			t.Group = fmt.Sprintf("worth %g", t.Points)
		}
		if t.Group == "" {
			continue
		}
		if members[t.Group] == nil {
			order = append(order, t.Group)
		}
		members[t.Group] = append(members[t.Group], *t)
	}
	return members, order
}

// scoring returns a group with its points, which are all or nothing under the policy complete-group.
func (r *reader) scoring(name string, described group, tests []test) verdict.Group {
	sum := 0.0
	for _, t := range tests {
		sum += t.Points
	}
	sum = math.Round(sum*1e6) / 1e6 // 0.1 + 0.2 should read 0.3
	if described.Policy == "complete-group" {
		return verdict.Group{Name: name, Points: cmp.Or(described.Points, sum)}
	}
	if slices.ContainsFunc(tests, func(t test) bool { return t.Points != tests[0].Points }) {
		r.Note("the tests of group %s have unequal points; here each earns an equal share of the %g", name, sum)
	}
	return verdict.Group{Name: name, Points: cmp.Or(sum, described.Points), Each: true}
}

// requirements returns the groups that g depends on, by the names of their folders.
func (r *reader) requirements(g group, folders map[string]string) []string {
	var requires []string
	for _, dependency := range g.Dependencies {
		if name, ok := folders[dependency.Group]; !ok {
			r.Note("group %s depends on %s, which has no tests; that is not carried over", g.Name, dependency.Group)
		} else if !slices.Contains(requires, name) {
			requires = append(requires, name)
		}
	}
	return requires
}
