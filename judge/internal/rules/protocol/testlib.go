package protocol

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/rules/verdict"
)

// Exit statuses of testlib.h, besides those of isRejection.
const (
	testlibOK     = 0
	testlibFail   = 3
	testlibPoints = 7
	// A partial score n exits with status n, or with this much more if the tool is built for TESTSYS.
	testsysPartialBase = 50
)

// isRejection reports whether status is one of testlib's for a wrong answer, a presentation error,
// extra output or an unexpected end of file.
func isRejection(status int) bool { return slices.Contains([]int{1, 2, 4, 5, 8}, status) }

// rejectionWords are what testlib.h prints before its message when it exits with such a status.
func rejectionWords() []string {
	return []string{"wrong answer", "wrong output format", "unexpected eof"}
}

// reportNotice is all that testlib.h prints if it has written its message to a report file.
const reportNotice = "See file to check exit message"

const (
	juryFault   = "reported a fault in the jury's own input or answer"
	pointsFault = "gave points, but a case can only pass or fail; make it accept or reject"
)

// decideTestlib needs the words on stderr as well as the status. A crash may exit like a rejection
// (1 for a Python exception, 2 for a Go panic), and a partial score may exit with any status, even 0.
func decideTestlib(status int, stderr string, usage Usage) Decision {
	if usage.Library && strings.HasSuffix(stderr, "\n") { // testlib.h always ends its result with a newline
		if decision, ok := readLibraryResult(status, stderr, usage); ok {
			return decision
		}
	}
	return readOwnResult(status, stderr)
}

// readLibraryResult is for a tool that ends through testlib.h, which prints the words that go with its status.
// All other text is the tool's log or a quotation of the submission, and means nothing.
func readLibraryResult(status int, stderr string, usage Usage) (decision Decision, ok bool) {
	reported := WroteReport(stderr)
	found := func(d Decision, words ...string) (Decision, bool) {
		d.Words = findAnywhere(stderr, words...)
		return d, d.Words != "" || reported
	}
	switch partial := findPartialScore(status, stderr); {
	case partial != "":
		return Decision{Verdict: verdict.WA, Words: partial}, true
	case reported && usage.GivesPartial:
		return failed("wrote its result to a report file, where a partial score looks like any other result; remove checker_args", ""), true
	case isRejection(status):
		return found(Decision{Verdict: verdict.WA}, rejectionWords()...)
	case status == testlibFail:
		return found(failed(juryFault, ""), "FAIL")
	case status == testlibOK && (reported || findAnywhere(stderr, "ok") != ""):
		return Decision{Verdict: verdict.AC}, true
	case status == testlibPoints, status == testlibOK: // some old releases exit with 0 after giving points
		return found(failed(pointsFault, ""), "points")
	}
	return Decision{}, false
}

// findAnywhere returns the last line that holds one of the words and a space, from that word on; or else "".
func findAnywhere(stderr string, words ...string) (found string) {
	for line := range strings.Lines(stderr) {
		start := len(line)
		for _, word := range words {
			if i := strings.Index(line, word+" "); i >= 0 {
				start = min(start, i)
			}
		}
		found = cmp.Or(strings.TrimSpace(line[start:]), found)
	}
	return found
}

// findPartialScore is findAnywhere for the partial score that goes with status.
func findPartialScore(status int, stderr string) string {
	const form = "partially correct (%d)"
	return findAnywhere(stderr, fmt.Sprintf(form, status), fmt.Sprintf(form, status-testsysPartialBase))
}

// readOwnResult is for a tool that prints its result by itself, in any language.
// It may have crashed, or have forgotten to exit after it rejected.
func readOwnResult(status int, stderr string) Decision {
	log := newOwnLog(stderr, status)
	partial := log.find("partially correct")
	if !log.crashed {
		partial = cmp.Or(partial, findPartialScore(status, stderr))
	}
	rejection, fail, points := log.find(rejectionWords()...), log.find("FAIL"), log.find("points")
	switch {
	case rejection != "" && isRejection(status):
		return Decision{Verdict: verdict.WA, Words: rejection}
	case partial != "" && fail == "":
		return Decision{Verdict: verdict.WA, Words: partial}
	case fail != "" || status == testlibFail:
		return failed(juryFault, fail)
	case points != "" && status == testlibPoints:
		return failed(pointsFault, points)
	case rejection != "" && status == testlibOK:
		return failed("rejected in words but exited 0; under the testlib protocol it must exit 1 to reject", rejection)
	case status == testlibOK:
		return Decision{Verdict: verdict.AC}
	}
	return failed(fmt.Sprintf(`crashed with exit status %d; under the testlib protocol it rejects by printing "wrong answer" to stderr and exiting 1`, status), "")
}

// stackTrace is the pattern of the start of a trace of Python, Go or Java. Inside a line, it takes a frame to be sure of one.
const stackTrace = `(?m)^(Traceback \(|panic:|goroutine \d+ |Exception in thread)` +
	`|Traceback \(most recent call last\):\r?\n  File |Exception in thread ".*\n\tat `

// ownLog is the stderr of a tool that prints its result by itself.
type ownLog struct {
	lines   []string // those before any stack trace, whose text may quote the submission
	crashed bool
	status  int
}

func newOwnLog(stderr string, status int) ownLog {
	log := ownLog{status: status}
	if trace := regexp.MustCompile(stackTrace).FindStringIndex(stderr); trace != nil {
		stderr, log.crashed = stderr[:trace[0]], true
	}
	log.lines = strings.Split(strings.TrimRight(stderr, "\r\n"), "\n")
	return log
}

// find returns the first line whose result is one of the words, from that word on; or else "".
func (l ownLog) find(words ...string) string {
	for i, line := range l.lines {
		for _, word := range words {
			lead, rest, found := strings.Cut(line, word)
			wordEnds := rest == "" || strings.ContainsAny(rest[:1], " :,.\r")
			if found && wordEnds && l.mayPrecedeResult(lead, word, i == len(l.lines)-1) {
				return strings.TrimSpace(word + rest)
			}
		}
	}
	return ""
}

// mayPrecedeResult reports whether word is still a result when lead comes before it on its line.
// A tool that logs something with no newline, such as "5 ", puts its result in the middle of a line.
func (l ownLog) mayPrecedeResult(lead, word string, lastLine bool) bool {
	switch {
	case lead == "":
		return true
	case l.crashed, word == "FAIL" && l.status == testlibOK: // FAIL is also a common answer, which a log may repeat
		return false
	case !strings.ContainsFunc(lead, unicode.IsLetter):
		return true
	}
	// After other words it may be part of a sentence, such as "no wrong answer so far", so the status must agree.
	return lastLine && l.status != testlibOK && !strings.HasPrefix(lead, "FAIL")
}

// RefusesArgs reports whether a tool's stderr shows that testlib.h would not take its arguments.
func RefusesArgs(stderr string) bool {
	return strings.Contains(stderr, "Program must be run with the following arguments") ||
		strings.Contains(stderr, "Can not write to the result file")
}

// WroteReport reports whether a tool's stderr shows that testlib.h took an argument for the name of a report file.
func WroteReport(stderr string) bool {
	return strings.HasSuffix(strings.TrimSpace(stderr), reportNotice)
}
