// Package protocol knows how testlib and Kattis programs are called, and what their exit statuses mean.
package protocol

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"cpjudge/judge/internal/rules/verdict"
)

// Protocol is the convention that a problem's checker, interactor and validator follow.
type Protocol string

// The protocols.
const (
	Testlib Protocol = "testlib"
	Kattis  Protocol = "kattis"
)

// Exit statuses of the kattis protocol.
const (
	kattisAccept = 42
	kattisReject = 43
)

// DefaultTimeLimit is for one call of a tool, unless its protocol or its problem says otherwise.
const DefaultTimeLimit = 10 * time.Second

// TimeLimit returns the time for one call of a checker, an interactor or a validator, if the problem sets none.
func (p Protocol) TimeLimit() time.Duration {
	if p == Kattis {
		return time.Minute // the specification's typical validation_time
	}
	return DefaultTimeLimit
}

// Files are the paths that a checker or interactor is given.
type Files struct {
	Input    string
	Answer   string
	Output   string // the submission's output, or what a testlib interactor writes for the checker
	Feedback string // an empty folder
}

// Args returns the arguments of a checker or an interactor.
func (p Protocol) Args(files Files, extra []string) []string {
	if p == Kattis {
		return append([]string{files.Input, files.Answer, files.Feedback + string(filepath.Separator)}, extra...)
	}
	return append([]string{files.Input, files.Output, files.Answer}, extra...)
}

// MessageFile returns the name of the file in Files.Feedback where a checker or an interactor
// leaves its message, or "" if it has none. extra is as for Args.
func (p Protocol) MessageFile(extra []string, usage Usage) string {
	if p == Kattis {
		return "judgemessage.txt"
	}
	// Apart from its two flags, testlib.h takes the first extra argument for the name of a report file.
	for len(extra) >= 2 && slices.Contains([]string{groupFlag, testsetFlag}, extra[0]) {
		extra = extra[2:]
	}
	if !usage.Library || len(extra) == 0 || extra[0] != filepath.Base(extra[0]) {
		return ""
	}
	return extra[0]
}

// Valid reports whether a validator's exit status accepts the input.
func (p Protocol) Valid(status int) bool {
	if p == Kattis {
		return status == kattisAccept
	}
	return status == 0
}

// Decision is what a checker or an interactor meant by the way it exited.
type Decision struct {
	Verdict verdict.Verdict // AC, WA, or JE if the tool itself failed
	Fault   string          // for a JE, what the tool did wrong
	Words   string          // the part of a line of stderr that gives the result, if there is one
}

// Decide reads the exit status and the stderr of a checker or an interactor.
func (p Protocol) Decide(status int, stderr string, usage Usage) Decision {
	switch {
	case p == Testlib:
		return decideTestlib(status, stderr, usage)
	case status == kattisAccept:
		return Decision{Verdict: verdict.AC}
	case status == kattisReject:
		return Decision{Verdict: verdict.WA}
	}
	return failed(fmt.Sprintf("exited with status %d; under the kattis protocol it must exit 42 to accept or 43 to reject", status), "")
}

func failed(fault, words string) Decision {
	return Decision{Verdict: verdict.JE, Fault: fault, Words: words}
}
