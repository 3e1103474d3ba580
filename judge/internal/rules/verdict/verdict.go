// Package verdict holds the results of judging as plain data, and the rules that sum them up.
package verdict

// A Verdict is the judgement on one case or one run.
type Verdict string

// JE is the judge's or the problem's own failure, and Skip a case not run.
// The others are the submission's.
const (
	AC   Verdict = "AC"
	WA   Verdict = "WA"
	TLE  Verdict = "TLE"
	MLE  Verdict = "MLE"
	OLE  Verdict = "OLE"
	RE   Verdict = "RE"
	CE   Verdict = "CE"
	JE   Verdict = "JE"
	Skip Verdict = "SKIP"
)

// Rejected reports whether v blames the submission.
func (v Verdict) Rejected() bool {
	return v != AC && v != JE && v != Skip
}

// Failed reports whether v is a rejection or a JE.
func (v Verdict) Failed() bool {
	return v != AC && v != Skip
}
