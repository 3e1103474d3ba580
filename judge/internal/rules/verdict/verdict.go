// Package verdict holds the results of judging as plain data, and the rules for scoring and for showing them.
package verdict

import "strings"

// A Verdict is the judgement on one case or one run.
type Verdict string

// The verdicts.
const (
	AC   Verdict = "AC"   // accepted
	WA   Verdict = "WA"   // wrong answer
	TLE  Verdict = "TLE"  // over the time limit
	MLE  Verdict = "MLE"  // over the memory limit
	OLE  Verdict = "OLE"  // over the output limit
	RE   Verdict = "RE"   // runtime error
	CE   Verdict = "CE"   // compile error
	JE   Verdict = "JE"   // a failure of the judge or of the problem, never of the submission
	Skip Verdict = "SKIP" // not run
)

// Rejected reports whether v blames the submission.
func (v Verdict) Rejected() bool {
	return v != AC && v != JE && v != Skip
}

// Failed reports whether v is a rejection or a JE.
func (v Verdict) Failed() bool {
	return v != AC && v != Skip
}

// OutOfTimeOrMemory reports whether v only says that an input was too large for a program.
func (v Verdict) OutOfTimeOrMemory() bool {
	return v == TLE || v == MLE
}

// Join writes verdicts with a separator between them, as in "WA or RE".
func Join(verdicts []Verdict, separator string) string {
	words := make([]string, len(verdicts))
	for i, v := range verdicts {
		words[i] = string(v)
	}
	return strings.Join(words, separator)
}
