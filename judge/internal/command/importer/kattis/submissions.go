package kattis

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cpjudge/judge/internal/command/importer/pack"
)

const (
	submissionsFolder = "submissions"
	submissionsFile   = "submissions/submissions.yaml"
	maxPatterns       = 1000
	maxPatternBytes   = 300
	maxPatternBraces  = 3 // each multiplies the work of matching
)

// rule is an entry of submissions.yaml.
type rule struct {
	demand       `yaml:",inline"`
	Model        bool   `yaml:"model_solution"`
	UseForTiming string `yaml:"use_for_time_limit"`
	Language     string
	Other        others `yaml:",inline"`
}

func (r *reader) addSubmissions() error {
	rules, err := r.readRules()
	if err != nil {
		return err
	}
	var solutions []pack.Solution
	for _, dir := range r.entries(submissionsFolder) {
		for _, source := range r.programsIn(dir) {
			if r.meantNotToCompile(source) {
				r.Note("%s is meant not to compile, which [expect] cannot ask; kept in %s", path.Base(source), r.SetAside(source))
			} else {
				solutions = append(solutions, r.solution(source, rules))
			}
		}
	}
	return r.AddSolutions(solutions)
}

func (r *reader) meantNotToCompile(source string) bool {
	if listed := expectedResults(r.Peek(source)); listed != nil {
		return slices.Equal(listed, words{"CE"})
	}
	return slices.Contains([]string{"compile_error", "compiler_error"}, path.Base(path.Dir(source)))
}

func (r *reader) readRules() (rules map[string]rule, err error) {
	if err := r.decode(submissionsFile, &rules); err != nil {
		return nil, err
	}
	if len(rules) > maxPatterns {
		return nil, fmt.Errorf("%s has more than %d entries; merge some", submissionsFile, maxPatterns)
	}
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		if len(pattern) > maxPatternBytes || strings.Count(pattern, "{") > maxPatternBraces || !doublestar.ValidatePattern(pattern) {
			return nil, fmt.Errorf("%s: %.60q is not a pattern of at most %d bytes and %d pairs of braces; simplify it", submissionsFile, pattern, maxPatternBytes, maxPatternBraces)
		}
		for _, word := range slices.Concat(rules[pattern].Permitted, rules[pattern].Required) {
			if len(ours(words{word})) == 0 {
				return nil, fmt.Errorf("%s: unknown verdict %q for %s; choose from AC, WA, TLE, RTE", submissionsFile, word, pattern)
			}
		}
		r.noteOthers(pattern+" in "+submissionsFile, rules[pattern].Other, "authors")
	}
	return rules, nil
}

func (r *reader) solution(source string, rules map[string]rule) pack.Solution {
	name := strings.TrimPrefix(source, submissionsFolder+"/")
	dir := path.Dir(name)
	s := pack.Solution{Source: source, Label: label(dir)}
	d := r.demandOf(dir)
	d = demand{firstGiven(rules[dir].Permitted, d.Permitted), firstGiven(rules[dir].Required, d.Required)}
	if listed := expectedResults(r.Peek(source)); listed != nil {
		d = demand{Required: listed, Permitted: append(words{"AC"}, listed...)}
	}
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		if !doublestar.MatchUnvalidated(pattern, name) && !doublestar.MatchUnvalidated(pattern, dir) {
			continue
		}
		rule := rules[pattern]
		if pattern != dir {
			d = d.and(rule.demand)
		}
		s.Main = s.Main || rule.Model
		s.Untimed = s.Untimed || rule.UseForTiming == "false"
		s.Foreign = s.Foreign || rule.Language == "python2"
	}
	if d.Permitted == nil && d.Required == nil {
		r.Note("the package declares no verdict for submissions/%s/, so [expect] allows any", dir)
	}
	if s.Declared, s.Tolerated = d.verdicts(); len(s.Declared) == 0 {
		r.Note("no verdict meets all that the package asks of %s, so [expect] allows any", name)
		s.Declared, s.Tolerated = pack.Anything(), nil
	}
	return s
}

func label(dir string) string {
	short := map[string]string{"accepted": "ac", "wrong_answer": "wa", "time_limit_exceeded": "tle", "run_time_error": "re", "partially_accepted": "partial"}
	return cmp.Or(short[dir], dir)
}
