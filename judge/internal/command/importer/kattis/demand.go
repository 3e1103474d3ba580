package kattis

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/rules/verdict"
)

// demand is what is asked of a submission, in the format's own verdicts:
// every case gets a permitted one, and some case a required one. Nil asks nothing.
type demand struct{ Permitted, Required words }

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
