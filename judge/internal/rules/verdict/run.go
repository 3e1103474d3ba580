package verdict

import (
	"slices"
	"time"
)

// Run is the result of one program on a problem's cases.
type Run struct {
	Problem    string
	Submission string
	Verdict    Verdict
	Message    string // the compiler's output for a CE, the cause for a JE outside any case
	Isolation  string
	Worker     string        // the `judge worker` that judged it, or ""
	TimeLimit  time.Duration // as applied, with the language's time factor
	Score      float64
	Groups     []GroupScore
	Cases      []Case
	// FailedInput is the input of the first rejected case, if that is visible and small, and no sub-case was found in it.
	FailedInput string
}

// Overall is JE if any case is, else the first failing case's verdict, else AC.
func Overall(cases []Case) Verdict {
	if Count(cases, JE) > 0 {
		return JE
	}
	if i := FirstRejected(cases); i >= 0 {
		return cases[i].Verdict
	}
	return AC
}

// FirstRejected returns the index of the first case that the submission failed, or -1.
func FirstRejected(cases []Case) int {
	return slices.IndexFunc(cases, func(c Case) bool { return c.Verdict.Rejected() })
}

// Count returns how many of the cases have the verdict v.
func Count(cases []Case, v Verdict) int {
	n := 0
	for _, c := range cases {
		if c.Verdict == v {
			n++
		}
	}
	return n
}

// Passed counts the accepted cases.
func (r Run) Passed() int { return Count(r.Cases, AC) }

// Peak returns the most CPU time and memory that any case used.
func (r Run) Peak() (cpu time.Duration, memory int64) {
	for _, c := range r.Cases {
		cpu, memory = max(cpu, c.CPU), max(memory, c.Memory)
	}
	return cpu, memory
}
