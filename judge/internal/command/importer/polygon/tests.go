package polygon

import (
	"cmp"
	"errors"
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

	name, input, answer string // set by fillInPaths
}

func (r *reader) addTests() error {
	set, err := r.mainTestset()
	if err != nil {
		return err
	}
	r.TimeLimit, err = workspace.Seconds(set.TimeLimit / 1000)
	if err != nil {
		return fmt.Errorf("%s: time-limit %w", descriptorFile, err)
	}
	r.MemoryLimit, err = workspace.MiB(set.MemoryLimit / (1 << 20))
	if err != nil {
		return fmt.Errorf("%s: memory-limit %w", descriptorFile, err)
	}
	if err := cmp.Or(set.fillInPaths(), r.checkPresent(set.Tests)); err != nil {
		return err
	}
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
	return nil
}

// mainTestset returns the testset named "tests", or else the first.
func (r *reader) mainTestset() (*testset, error) {
	sets := r.descriptor.Judging.Testsets
	if len(sets) == 0 {
		return nil, errors.New("problem.xml has no testset; add tests in Polygon, and export the package again")
	}
	chosen := max(0, slices.IndexFunc(sets, func(set testset) bool { return set.Name == "tests" }))
	for i, set := range sets {
		if i != chosen {
			r.Note("the testset %q is not carried over, only %q", set.Name, sets[chosen].Name)
		}
	}
	return &sets[chosen], nil
}

// fillInPaths gives each test its name and the paths of its files. It adds the tests that are counted but not listed.
func (set *testset) fillInPaths() (err error) {
	count := max(set.Count, len(set.Tests))
	if count == 0 || count > maxTests {
		return fmt.Errorf("%s has %d tests; it needs from 1 to %d", descriptorFile, count, maxTests)
	}
	set.Tests = append(set.Tests, make([]test, count-len(set.Tests))...)
	oneNumber := regexp.MustCompile(`^[^%]{0,200}%0?[1-9]?d[^%]{0,200}$`)
	patterns := []string{set.InputPattern, cmp.Or(set.AnswerPattern, set.InputPattern+".a")}
	for i, pattern := range patterns {
		if !oneNumber.MatchString(pattern) {
			return fmt.Errorf("%s: the path pattern %.60q must have one number in it, as in tests/%%02d", descriptorFile, pattern)
		}
		patterns[i], err = cleanPath(pattern)
		if err != nil {
			return err
		}
	}
	for i := range set.Tests {
		t := &set.Tests[i]
		t.name, t.input, t.answer = fmt.Sprintf("%02d", i+1), fmt.Sprintf(patterns[0], i+1), fmt.Sprintf(patterns[1], i+1)
	}
	return nil
}

// checkPresent fails if a test's files are missing. An interactive problem needs no answers.
func (r *reader) checkPresent(tests []test) error {
	var missing []string
	for _, t := range tests {
		if !r.IsFile(t.input) {
			missing = append(missing, t.input)
		}
		if !r.IsFile(t.answer) && r.descriptor.Interactor == nil {
			missing = append(missing, t.answer)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("it lacks %s, as a standard package does; download the full package (Linux) from Polygon, or run its doall.sh first", pack.ListFew(missing))
	}
	return nil
}
