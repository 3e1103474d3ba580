package polygon

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

const maxTests = 100_000

// testset is a list of tests with its limits. The patterns give the paths of their files, as in tests/%02d.
type testset struct {
	Name          string  `xml:"name,attr"`
	TimeLimit     float64 `xml:"time-limit"`   // milliseconds
	MemoryLimit   float64 `xml:"memory-limit"` // bytes
	Count         int     `xml:"test-count"`
	InputPattern  string  `xml:"input-path-pattern"`
	AnswerPattern string  `xml:"answer-path-pattern"`
	Tests         []test  `xml:"tests>test"`
	Groups        []group `xml:"groups>group"`
}

type test struct {
	Sample bool    `xml:"sample,attr"`
	Group  string  `xml:"group,attr"`
	Points float64 `xml:"points,attr"`

	name, input, answer string // set by findTests
}

// mainTestset returns the testset named "tests", or else the first.
func (r *reader) mainTestset() *testset {
	sets := r.descriptor.Judging.Testsets
	if len(sets) == 0 {
		r.Refuse("problem.xml has no testset; add tests in Polygon, and export the package again")
		return &testset{}
	}
	chosen := max(0, slices.IndexFunc(sets, func(set testset) bool { return set.Name == "tests" }))
	for i, set := range sets {
		if i != chosen {
			r.Note("the testset %q is not carried over, only %q", set.Name, sets[chosen].Name)
		}
	}
	return &sets[chosen]
}

// readLimits takes the problem's limits from the testset.
func (r *reader) readLimits(set *testset) {
	var err error
	r.TimeLimit, err = workspace.Seconds(set.TimeLimit / 1000)
	if err != nil {
		r.Refuse("%s: time-limit %w", descriptorFile, err)
	}
	r.MemoryLimit, err = workspace.MiB(set.MemoryLimit / (1 << 20))
	if err != nil {
		r.Refuse("%s: memory-limit %w", descriptorFile, err)
	}
}

// findTests gives each test its name and the paths of its files, which must exist.
// It adds the tests that are counted but not listed.
func (r *reader) findTests(set *testset) {
	count := max(set.Count, len(set.Tests))
	if count == 0 || count > maxTests {
		r.Refuse("%s has %d tests; it needs from 1 to %d", descriptorFile, count, maxTests)
	}
	inputs, answers := r.cleanPattern(set.InputPattern), r.cleanPattern(cmp.Or(set.AnswerPattern, set.InputPattern+".a"))
	if r.Refusal != nil {
		return
	}
	set.Tests = append(set.Tests, make([]test, count-len(set.Tests))...)
	var missing []string
	for i := range set.Tests {
		t := &set.Tests[i]
		t.name, t.input, t.answer = fmt.Sprintf("%02d", i+1), fmt.Sprintf(inputs, i+1), fmt.Sprintf(answers, i+1)
		if !r.IsFile(t.input) {
			missing = append(missing, t.input)
		}
		if !r.IsFile(t.answer) && r.descriptor.Interactor == nil { // an interactive problem needs no answers
			missing = append(missing, t.answer)
		}
	}
	if len(missing) > 0 {
		r.Refuse("it lacks %s, as a standard package does; download the full package (Linux) from Polygon, or run its doall.sh first", text.ListFew(missing, pack.MaxListed))
	}
}

// cleanPattern is cleanPath for a pattern such as tests/%02d.
func (r *reader) cleanPattern(pattern string) string {
	if !regexp.MustCompile(`^[^%]{0,200}%0?[1-9]?d[^%]{0,200}$`).MatchString(pattern) {
		r.Refuse("%s: the path pattern %.60q must have one number in it, as in tests/%%02d", descriptorFile, pattern)
	}
	return r.cleanPath(pattern)
}

// addTests makes a case of each test. A sample that counts in a group becomes two cases.
func (r *reader) addTests(set *testset) {
	folders := r.addGroups(set)
	var duplicated []string
	for _, t := range set.Tests {
		folder, grouped := folders[t.Group]
		if t.Sample {
			r.AddCase("sample/"+t.name, t.input, t.answer)
			if !grouped {
				continue
			}
			duplicated = append(duplicated, "sample/"+t.name)
		}
		r.AddCase(path.Join("hidden", folder, t.name), t.input, t.answer)
	}
	if len(duplicated) > 0 {
		r.Note("a sample that counts in a group is in that group's folder too, which `judge verify` calls a duplicate: %s", text.ListFew(duplicated, pack.MaxListed))
	}
}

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
