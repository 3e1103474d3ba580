package polygon

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/rules/verdict"
)

type group struct {
	Name         string  `xml:"name,attr"`
	Points       float64 `xml:"points,attr"`
	Policy       string  `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

// addGroups returns the folder under hidden/, with its slash, of each group that has one.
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
	for _, name := range order {
		g := r.worth(name, described[name], members[name])
		onlySamples := !slices.ContainsFunc(members[name], func(t test) bool { return !t.Sample })
		if g.Points > 0 || required[name] || !onlySamples {
			groups = append(groups, g)
		}
	}

	names, folders := ourNames(groups), map[string]string{}
	scored := slices.ContainsFunc(groups, func(g verdict.Group) bool { return g.Points > 0 })
	for _, g := range groups {
		folders[g.Name] = names[g.Name] + "/"
		g.Requires = r.requirements(described[g.Name], names)
		if g.Name = names[g.Name]; scored {
			r.Groups = append(r.Groups, g)
		}
	}
	return folders
}

// members sorts the tests into groups, in the order of their first tests.
// Tests with points but no group are given one for each amount.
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

func (r *reader) worth(name string, described group, tests []test) verdict.Group {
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

// ourNames keeps a group's name where it is safe as a folder's, since the validator is told it.
func ourNames(groups []verdict.Group) map[string]string {
	names, taken := map[string]string{}, map[string]bool{}
	for _, g := range groups {
		name := pack.Free(cmp.Or(title.Portable(g.Name), "group"), func(name string) bool { return taken[strings.ToLower(name)] })
		names[g.Name], taken[strings.ToLower(name)] = name, true
	}
	return names
}

func (r *reader) requirements(g group, names map[string]string) []string {
	var requires []string
	for _, dependency := range g.Dependencies {
		if name, ok := names[dependency.Group]; !ok {
			r.Note("group %s depends on %s, which has no tests; that is not carried over", g.Name, dependency.Group)
		} else if !slices.Contains(requires, name) {
			requires = append(requires, name)
		}
	}
	return requires
}
