// Package protocol knows how testlib and Kattis programs are called, and what their exit statuses mean.
package protocol

import (
	"fmt"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/rules/verdict"
)

// Protocol is the convention that a problem's checker, interactor and validator follow.
type Protocol string

// The protocols.
const (
	Testlib Protocol = "testlib"
	Kattis  Protocol = "kattis"
)

// FeedbackFile is where, in Files.Feedback, a Kattis program leaves its message.
const FeedbackFile = "judgemessage.txt"

// Exit statuses with a meaning of their own.
const (
	kattisAccept  = 42
	kattisReject  = 43
	testlibFail   = 3
	testlibPoints = 7
)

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

// ValidatorArgs returns the arguments of a validator for an input in group, which may be "".
func (p Protocol) ValidatorArgs(group string) []string {
	if p == Testlib && group != "" {
		return []string{"--group", group}
	}
	return nil
}

// Valid reports whether a validator's exit status accepts the input.
func (p Protocol) Valid(status int) bool {
	if p == Kattis {
		return status == kattisAccept
	}
	return status == 0
}

// Verdict returns the verdict that a checker or an interactor gave by its exit: AC or WA. If the tool itself failed, the
// verdict is JE, and fault says what it did wrong.
func (p Protocol) Verdict(status int, stderr string) (v verdict.Verdict, fault string) {
	switch {
	case p == Testlib:
		return testlibVerdict(status, stderr)
	case status == kattisAccept:
		return verdict.AC, ""
	case status == kattisReject:
		return verdict.WA, ""
	}
	return verdict.JE, fmt.Sprintf("exited with status %d; under the kattis protocol it must exit 42 to accept or 43 to reject", status)
}

// testlibVerdict needs the message as well as the status. A crash exits like a rejection (1 for a Python exception, 2
// for a Go panic), and a partial score may exit with any status.
func testlibVerdict(status int, stderr string) (verdict.Verdict, string) {
	switch prefix := testlibPrefix(stderr, isTestlibRejection(status)); {
	case prefix == "partially correct":
		return verdict.WA, ""
	case prefix == "FAIL" || status == testlibFail:
		return verdict.JE, "reported a fault in the jury's own input or answer"
	case prefix == "points" && status == testlibPoints:
		return verdict.JE, "gave points, but a case can only pass or fail; make it accept or reject"
	case status == 0 && (prefix == "" || prefix == "ok" || prefix == "points"):
		return verdict.AC, ""
	case status == 0:
		return verdict.JE, "rejected in words but exited 0; under the testlib protocol it must exit 1 to reject"
	case prefix != "" && isTestlibRejection(status):
		return verdict.WA, ""
	}
	return verdict.JE, fmt.Sprintf(`crashed with exit status %d; under the testlib protocol it rejects by printing "wrong answer" to stderr and exiting 1`, status)
}

// isTestlibRejection reports whether status is one of testlib's for a wrong answer, a presentation error, extra output
// or an unexpected end of file.
func isTestlibRejection(status int) bool {
	return status == 1 || status == 2 || status == 4 || status == 5 || status == 8
}

// testlibPrefix returns the first of testlib's result words that starts a line of stderr, or "". It stops at a stack
// trace, whose text may quote the submission. If the status is a rejection, a line like "ok so far" is not a result.
func testlibPrefix(stderr string, rejecting bool) string {
	prefixes := []string{"wrong answer", "wrong output format", "unexpected eof", "partially correct", "FAIL"}
	if !rejecting {
		prefixes = append(prefixes, "ok", "points")
	}
	for line := range strings.Lines(stderr) {
		for _, crash := range []string{"Traceback (", "panic:", "Exception in thread"} {
			if strings.HasPrefix(line, crash) {
				return ""
			}
		}
		for _, prefix := range prefixes {
			if rest, ok := strings.CutPrefix(line, prefix); ok && (rest == "" || strings.ContainsRune(" :,.\r\n", rune(rest[0]))) {
				return prefix
			}
		}
	}
	return ""
}
