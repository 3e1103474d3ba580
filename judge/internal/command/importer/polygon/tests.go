package polygon

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/testset"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

const maxTests = 100_000

// testFiles are the paths of a test's files in the package.
type testFiles struct{ input, answer string }

// mainTestset returns the one testset that is imported.
func (r *reader) mainTestset() testset.Set {
	sets := r.descriptor.Judging.Testsets
	if len(sets) == 0 {
		r.Refuse("problem.xml has no testset; add tests in Polygon, and export the package again")
		return testset.Set{}
	}
	chosen := testset.Main(sets)
	for i, set := range sets {
		if i != chosen {
			r.Note("the testset %q is not carried over, only %q", set.Name, sets[chosen].Name)
		}
	}
	return sets[chosen]
}

// readLimits takes the problem's limits from the testset.
func (r *reader) readLimits(set testset.Set) {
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

// findTests returns the files of each test, which must exist. A test may be counted but not listed.
func (r *reader) findTests(set testset.Set) []testFiles {
	count := max(set.Count, len(set.Tests))
	if count == 0 || count > maxTests {
		r.Refuse("%s has %d tests; it needs from 1 to %d", descriptorFile, count, maxTests)
	}
	inputs, answers := r.cleanPattern(set.InputPattern), r.cleanPattern(cmp.Or(set.AnswerPattern, set.InputPattern+".a"))
	if r.Refusal != nil {
		return nil
	}
	found := make([]testFiles, count)
	var missing []string
	for i := range found {
		t := testFiles{fmt.Sprintf(inputs, i+1), fmt.Sprintf(answers, i+1)}
		found[i] = t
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
	return found
}

// cleanPattern is cleanPath for a pattern such as tests/%02d.
func (r *reader) cleanPattern(pattern string) string {
	if !regexp.MustCompile(`^[^%]{0,200}%0?[1-9]?d[^%]{0,200}$`).MatchString(pattern) {
		r.Refuse("%s: the path pattern %.60q must have one number in it, as in tests/%%02d", descriptorFile, pattern)
	}
	return r.cleanPath(pattern)
}

// addTests makes a case of each test. A sample that counts in a group becomes two cases.
func (r *reader) addTests(set testset.Set, found []testFiles) {
	folders := r.addGroups(set.Folders())
	var duplicated []string
	for i, files := range found {
		var t testset.Test
		if i < len(set.Tests) {
			t = set.Tests[i]
		}
		folder, grouped := folders[t.ScoringGroup()]
		if t.Sample {
			r.AddCase(testset.SampleName(i), files.input, files.answer)
			if !grouped {
				continue
			}
			duplicated = append(duplicated, testset.SampleName(i))
		}
		r.AddCase(path.Join("hidden", folder, testset.CaseName(i)), files.input, files.answer)
	}
	if len(duplicated) > 0 {
		r.Note("a sample that counts in a group is in that group's folder too, which `judge verify` calls a duplicate: %s", text.ListFew(duplicated, pack.MaxListed))
	}
}

// addGroups adds a group for each folder to the settings, unless none has points.
// It returns the name of each folder, by the name of its scoring group.
func (r *reader) addGroups(folders []testset.Folder) map[string]string {
	names := map[string]string{}
	for _, f := range folders {
		names[f.Group.Name] = f.Name
	}
	var groups []verdict.Group
	for _, f := range folders {
		unequal := slices.ContainsFunc(f.Tests, func(t testset.Test) bool { return t.Points != f.Tests[0].Points })
		if unequal && !f.AllOrNothing() {
			r.Note("the tests of group %s have unequal points; here each earns an equal share of the %g", f.Group.Name, f.Points())
		}
		groups = append(groups, verdict.Group{Name: f.Name, Points: f.Points(), Each: !f.AllOrNothing(), Requires: r.requirements(f.Group, names)})
	}
	if slices.ContainsFunc(groups, func(g verdict.Group) bool { return g.Points > 0 }) {
		r.Groups = groups
	}
	return names
}

// requirements returns the groups that g depends on, by the names of their folders.
func (r *reader) requirements(g testset.Group, folders map[string]string) []string {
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
