package kattis

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/rules/verdict"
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

// expectation is what the package asks of a submission, in the format's own verdicts: AC, WA, TLE and RTE.
// Every case must get a Permitted verdict, and at least one case a Required one. A nil list asks nothing.
type expectation struct{ Permitted, Required words }

// failsOnlyWith expects some case to get one of the verdicts, and allows no other failure.
func failsOnlyWith(verdicts ...string) expectation {
	return expectation{Required: verdicts, Permitted: append(words{"AC"}, verdicts...)}
}

// folderExpectation returns what the format asks by default of the submissions in a folder such as "wrong_answer".
func (r *reader) folderExpectation(dir string) expectation {
	// The legacy format's tools check only the overall verdict, which depends on the graders and on the order of
	// the cases. Where those differ here, the submission may well meet another kind of failure first.
	mayFailOtherwise := r.isLegacy() && (r.hasType("scoring") || r.reordered)
	failsWith := func(verdicts ...string) expectation {
		if mayFailOtherwise {
			return expectation{Required: verdicts}
		}
		return failsOnlyWith(verdicts...)
	}
	switch {
	case dir == "time_limit_exceeded" && r.isLegacy() && !mayFailOtherwise:
		return expectation{Required: words{"TLE"}, Permitted: words{"AC", "WA", "TLE"}}
	case dir == "run_time_error" && r.isLegacy():
		return expectation{Required: words{"RTE"}}
	case dir == "partially_accepted" && r.hasType("score"):
		return expectation{Permitted: words{"AC", "WA", "TLE", "RTE"}}
	}
	return map[string]expectation{
		"accepted":            {Permitted: words{"AC"}},
		"wrong_answer":        failsWith("WA"),
		"no_output":           failsWith("WA"),
		"time_limit_exceeded": failsWith("TLE"),
		"run_time_error":      failsWith("RTE"),
		"brute_force":         failsWith("TLE", "RTE"),
		"rejected":            {Required: words{"WA", "TLE", "RTE"}},
		"partially_accepted":  {Required: words{"WA", "TLE", "RTE"}},
	}[dir]
}

// and combines two expectations. The result requires a verdict that both require.
// If they have no such verdict in common, it requires one that either does.
func (e expectation) and(other expectation) expectation {
	required := intersect(e.Required, other.Required)
	if required != nil && len(required) == 0 {
		required = slices.Concat(e.Required, other.Required)
	}
	return expectation{Permitted: intersect(e.Permitted, other.Permitted), Required: required}
}

// intersect returns the verdicts that are in both lists. A nil list stands for all verdicts.
func intersect(a, b words) words {
	if a == nil || b == nil {
		return firstGiven(a, b)
	}
	return slices.DeleteFunc(slices.Clone(a), func(word string) bool { return !slices.Contains(b, word) })
}

// verdicts translates the expectation into the Declared and Tolerated verdicts of a pack.Solution.
func (e expectation) verdicts() (declared, tolerated []verdict.Verdict) {
	permitted := firstGiven(e.Permitted, words{"AC", "WA", "TLE", "RTE"})
	if len(e.Required) == 0 || slices.Contains(e.Required, "AC") {
		return judgeVerdicts(permitted), nil
	}
	declared = judgeVerdicts(intersect(e.Required, permitted))
	return declared, slices.DeleteFunc(judgeVerdicts(permitted), func(v verdict.Verdict) bool { return v == verdict.AC || slices.Contains(declared, v) })
}

// judgeVerdicts translates the format's verdicts into the judge's. RTE stands for RE, MLE and OLE alike.
func judgeVerdicts(inFormat words) []verdict.Verdict {
	return slices.DeleteFunc(pack.AnyVerdict(), func(v verdict.Verdict) bool {
		if v == verdict.RE || v == verdict.MLE || v == verdict.OLE {
			v = "RTE"
		}
		return !slices.Contains(inFormat, string(v))
	})
}

// expectedResults returns the verdicts that a DOMjudge submission lists in a comment
// such as "@EXPECTED_RESULTS@: CORRECT, TIMELIMIT", or nil if it has no such comment.
func expectedResults(source string) words {
	_, rest, _ := strings.Cut(source, "@EXPECTED_RESULTS@:")
	line, _, _ := strings.Cut(strings.ToUpper(rest), "\n")
	spellings := map[string]string{
		"CORRECT": "AC", "ACCEPTED": "AC", "WRONG-ANSWER": "WA", "NO-OUTPUT": "WA", "TIMELIMIT": "TLE",
		"TIME-LIMIT-EXCEEDED": "TLE", "RUN-ERROR": "RTE", "RUN-TIME-ERROR": "RTE", "OUTPUT-LIMIT": "RTE",
		"COMPILER-ERROR": "CE",
	}
	var listed words
	for word := range strings.FieldsSeq(strings.NewReplacer(",", " ", "_", "-").Replace(line)) {
		if spellings[word] != "" {
			listed = append(listed, spellings[word])
		}
	}
	return listed
}
