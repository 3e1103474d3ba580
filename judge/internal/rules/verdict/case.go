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

	// Reason is in the judge's own words, and never quotes the case or a program.
	Reason   string
	Evidence Evidence

	// SubCase is set when the failure was traced to one; Note says what was learnt otherwise.
	SubCase *SubCase
	Note    string
}

// Evidence is what a failure shows of the case, the submission's output or the checker's.
type Evidence struct {
	Message string
	Hint    string
	Diff    string
	Stderr  string
}

// SubCase is the part of a case that makes a program fail. Numbers count from 1.
type SubCase struct {
	Index    int
	Count    int   // 0 once concealed
	Inferred bool  // found without format.txt
	After    []int // the earlier sub-cases without which it passes
	Replay   *Replay
	SavedAs  string // the name of the case that now holds the replay
}

// Replay is a complete small case that was seen to fail.
type Replay struct {
	Input    string
	Expected string
	Got      string
	Evidence Evidence
}

// FailsAlone reports whether the sub-case fails with no other before it.
func (s *SubCase) FailsAlone() bool { return len(s.After) == 0 }

// Message says on one line why the case failed.
func (c Case) Message() string {
	parts := []string{c.Reason, c.Evidence.Message}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": ")
}

// Concealed returns what may be shown of c without --reveal. It names what
// stays rather than what goes, so that a new field starts out secret.
func (c Case) Concealed() Case {
	if !c.Hidden {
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
