package kattis

import (
	"cmp"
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
	maxPatternBraces  = 3 // each pair, as in {a,b}, multiplies the work of matching
)

// rule is an entry of submissions.yaml. Its key is a folder such as "accepted", or a pattern such as "*/slow.*".
type rule struct {
	expectation  `yaml:",inline"`
	Model        bool   `yaml:"model_solution"`
	UseForTiming string `yaml:"use_for_time_limit"`
	Language     string
	Unknown      unknownKeys `yaml:",inline"`
}

func (r *reader) addSubmissions() {
	rules := r.readRules()
	if r.Refusal != nil {
		return // a refused pattern may take very long to match
	}
	var solutions []pack.Solution
	for _, dir := range r.entries(submissionsFolder) {
		for _, source := range r.programsIn(dir) {
			if r.meantNotToCompile(source) {
				r.Note("%s is meant not to compile, which [expect] cannot ask; kept in %s", path.Base(source), r.KeepAsOriginal(source))
			} else {
				solutions = append(solutions, r.solution(source, rules))
			}
		}
	}
	r.AddSolutions(solutions)
}

func (r *reader) meantNotToCompile(source string) bool {
	if listed := expectedResults(r.Peek(source)); listed != nil {
		return slices.Equal(listed, words{"CE"})
	}
	return slices.Contains([]string{"compile_error", "compiler_error"}, path.Base(path.Dir(source)))
}

func (r *reader) readRules() map[string]rule {
	var rules map[string]rule
	r.decode(submissionsFile, &rules)
	if len(rules) > maxPatterns {
		r.Refuse("%s has more than %d entries; merge some", submissionsFile, maxPatterns)
		return nil
	}
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		if len(pattern) > maxPatternBytes || strings.Count(pattern, "{") > maxPatternBraces || !doublestar.ValidatePattern(pattern) {
			r.Refuse("%s: %.60q is not a pattern of at most %d bytes and %d pairs of braces; simplify it", submissionsFile, pattern, maxPatternBytes, maxPatternBraces)
		}
		for _, word := range slices.Concat(rules[pattern].Permitted, rules[pattern].Required) {
			if len(judgeVerdicts(words{word})) == 0 {
				r.Refuse("%s: unknown verdict %q for %s; choose from AC, WA, TLE, RTE", submissionsFile, word, pattern)
			}
		}
		r.noteUnknown(pattern+" in "+submissionsFile, rules[pattern].Unknown, "authors")
	}
	return rules
}

// solution describes one submission. What is expected of it starts as its folder's default. The rule for that folder
// replaces the default, an @EXPECTED_RESULTS@ comment replaces both, and each other rule that matches adds to it.
func (r *reader) solution(source string, rules map[string]rule) pack.Solution {
	name := strings.TrimPrefix(source, submissionsFolder+"/")
	dir := path.Dir(name)
	labels := map[string]string{
		"accepted": "ac", "wrong_answer": "wa", "time_limit_exceeded": "tle", "run_time_error": "re", "partially_accepted": "partial",
	}
	s := pack.Solution{Source: source, Label: cmp.Or(labels[dir], dir)}
	expected := r.folderExpectation(dir)
	expected.Permitted = firstGiven(rules[dir].Permitted, expected.Permitted)
	expected.Required = firstGiven(rules[dir].Required, expected.Required)
	if listed := expectedResults(r.Peek(source)); listed != nil {
		expected = failsOnlyWith(listed...)
	}
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		if !doublestar.MatchUnvalidated(pattern, name) && !doublestar.MatchUnvalidated(pattern, dir) {
			continue
		}
		rule := rules[pattern]
		if pattern != dir {
			expected = expected.and(rule.expectation)
		}
		s.Main = s.Main || rule.Model
		s.Untimed = s.Untimed || rule.UseForTiming == "false"
		s.Python2 = s.Python2 || rule.Language == "python2"
	}
	if expected.Permitted == nil && expected.Required == nil {
		r.Note("the package declares no verdict for submissions/%s/, so [expect] allows any", dir)
	}
	s.Declared, s.Tolerated = expected.verdicts()
	if len(s.Declared) == 0 {
		r.Note("no verdict meets all that the package asks of %s, so [expect] allows any", name)
		s.Declared, s.Tolerated = pack.AnyVerdict(), nil
	}
	return s
}
