package kattis

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/rules/verdict"
)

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
	case dir == "partially_accepted" && r.validatorGivesScores():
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
func (r *reader) expectedResults(source string) words {
	var rest string
	for _, file := range r.Files(source) {
		if _, after, found := strings.Cut(r.Peek(file), "@EXPECTED_RESULTS@:"); found {
			rest = after
		}
	}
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
