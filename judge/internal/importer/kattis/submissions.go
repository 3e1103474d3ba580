package kattis

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cpjudge/judge/internal/importer/pack"
	"cpjudge/judge/internal/verdict"
)

const (
	submissionsFolder = "submissions"
	submissionsFile   = "submissions/submissions.yaml"
	maxPatterns       = 1000
	maxPatternBytes   = 300
	maxPatternBraces  = 3 // each multiplies the work of matching
)

// demand is what is asked of a submission, in the format's own verdicts:
// every case gets a permitted one, and some case a required one. Nil asks nothing.
type demand struct{ Permitted, Required words }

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

// demandOf returns what the format asks of the submissions in a folder.
func (r *reader) demandOf(dir string) demand {
	failure := words{"WA", "TLE", "RTE"}
	// Legacy tools check only the overall verdict, which the graders and the cases' order decide.
	anyOther := r.legacy() && (r.is("scoring") || r.reordered)
	only := func(required ...string) demand {
		if anyOther {
			return demand{Required: required}
		}
		return demand{Required: required, Permitted: append(words{"AC"}, required...)}
	}
	switch {
	case dir == "accepted":
		return demand{Permitted: words{"AC"}}
	case dir == "wrong_answer" || dir == "no_output":
		return only("WA")
	case dir == "time_limit_exceeded" && r.legacy() && !anyOther:
		return demand{Required: words{"TLE"}, Permitted: words{"AC", "WA", "TLE"}}
	case dir == "time_limit_exceeded":
		return only("TLE")
	case dir == "run_time_error" && r.legacy():
		return demand{Required: words{"RTE"}}
	case dir == "run_time_error":
		return only("RTE")
	case dir == "brute_force":
		return only("TLE", "RTE")
	case dir == "partially_accepted" && r.is("score"):
		return demand{Permitted: append(failure, "AC")}
	case dir == "rejected" || dir == "partially_accepted":
		return demand{Required: failure}
	}
	return demand{}
}

func label(dir string) string {
	short := map[string]string{"accepted": "ac", "wrong_answer": "wa", "time_limit_exceeded": "tle", "run_time_error": "re", "partially_accepted": "partial"}
	return cmp.Or(short[dir], dir)
}

// and returns a demand that one failure can meet only by meeting both, where that is possible.
func (d demand) and(other demand) demand {
	required := common(d.Required, other.Required)
	if required != nil && len(required) == 0 {
		required = slices.Concat(d.Required, other.Required)
	}
	return demand{Permitted: common(d.Permitted, other.Permitted), Required: required}
}

// common intersects two sets, in which nil stands for everything.
func common(a, b words) words {
	if a == nil || b == nil {
		return firstGiven(a, b)
	}
	return slices.DeleteFunc(slices.Clone(a), func(word string) bool { return !slices.Contains(b, word) })
}

func (d demand) verdicts() (declared, tolerated []verdict.Verdict) {
	permitted := firstGiven(d.Permitted, words{"AC", "WA", "TLE", "RTE"})
	if len(d.Required) == 0 || slices.Contains(d.Required, "AC") {
		return ours(permitted), nil
	}
	declared = ours(common(d.Required, permitted))
	return declared, slices.DeleteFunc(ours(permitted), func(v verdict.Verdict) bool { return v == verdict.AC || slices.Contains(declared, v) })
}

// ours translates verdicts. The format has none for a broken memory or output limit, and counts them as RTE.
func ours(theirs words) []verdict.Verdict {
	return slices.DeleteFunc(pack.Anything(), func(v verdict.Verdict) bool {
		if v == verdict.RE || v == verdict.MLE || v == verdict.OLE {
			v = "RTE"
		}
		return !slices.Contains(theirs, string(v))
	})
}

// expectedResults reads the comment by which a DOMjudge submission lists the verdicts that it may get.
func expectedResults(source []byte) words {
	_, rest, _ := strings.Cut(string(source), "@EXPECTED_RESULTS@:")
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
