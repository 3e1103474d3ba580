package polygon

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/workspace"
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
		r.Refuse("it lacks %s, as a standard package does; download the full package (Linux) from Polygon, or run its doall.sh first", pack.ListFew(missing))
	}
}

// cleanPattern is cleanPath for a pattern such as tests/%02d.
func (r *reader) cleanPattern(pattern string) string {
	if !regexp.MustCompile(`^[^%]{0,200}%0?[1-9]?d[^%]{0,200}$`).MatchString(pattern) {
		r.Refuse("%s: the path pattern %.60q must have one number in it, as in tests/%%02d", descriptorFile, pattern)
	}
	return r.cleanPath(pattern)
}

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
		r.Note("a sample that counts in a group is in that group's folder too, which `judge verify` calls a duplicate: %s", pack.ListFew(duplicated))
	}
}
