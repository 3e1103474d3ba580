package verdict

import (
	"slices"
	"strings"
	"time"
)

// Case is the result of one program on one case.
type Case struct {
	Name    string
	Hidden  bool
	Group   string
	Verdict Verdict
	CPU     time.Duration
	Wall    time.Duration
	Memory  int64 // peak, in bytes

	// Reason is in the judge's own words. It never quotes the case or a program, so it is safe to show.
	Reason   string
	Evidence Evidence

	// SubCase is set if the failure was traced to one. If not, Note may say why.
	SubCase *SubCase
	Note    string
}

// Evidence is the part of a failure's description that may quote the case, the submission or the checker.
type Evidence struct {
	Message string
	Hint    string
	Diff    string
	Stderr  string
	// Dialogue is of a second run, in an interactive problem.
	Dialogue Dialogue
	// Diagnosis is what the program's debug build found, as in "a.cpp:8: signed integer overflow: ...".
	Diagnosis string
}

// SubCase is the part of a case that makes a program fail. Numbers count from 1.
type SubCase struct {
	Index    int
	Count    int   // how many the case has; 0 once concealed
	Inferred bool  // found without format.txt
	After    []int // the earlier sub-cases without which it passes
	// Counterexample is a small file of this sub-case and those in After.
	Counterexample *Counterexample
	SavedAs        string // the name of the case under which the counterexample was stored
}

// FailsAlone reports whether the sub-case fails with no other before it.
func (s *SubCase) FailsAlone() bool { return len(s.After) == 0 }

// Message says on one line why the case failed.
func (c Case) Message() string {
	parts := []string{c.Reason, c.Evidence.Message}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": ")
}

// Disclosure decides what the user may see of a case. The zero Disclosure conceals hidden cases.
type Disclosure struct {
	Reveal bool // the user gave --reveal
}

// Conceals reports whether the data of a case, which is hidden or not, must stay out of all output.
func (d Disclosure) Conceals(hidden bool) bool { return hidden && !d.Reveal }

// Apply returns what may be shown of c. It lists the fields that stay rather
// than those that go, so that a new field is secret until it is added here.
func (d Disclosure) Apply(c Case) Case {
	if !d.Conceals(c.Hidden) {
		return c
	}
	shown := Case{
		Name: c.Name, Hidden: true, Group: c.Group, Verdict: c.Verdict,
		CPU: c.CPU, Wall: c.Wall, Memory: c.Memory,
		Reason: c.Reason, Note: c.Note,
	}
	if sub := c.SubCase; sub != nil {
		shown.SubCase = &SubCase{Index: sub.Index, Inferred: sub.Inferred, After: sub.After, SavedAs: sub.SavedAs}
	}
	return shown
}
