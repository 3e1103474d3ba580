package request

import (
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/rules/verdict"
)

// A whole class's results are held in memory, so these bound what one submission adds.
const (
	detailedFailures  = 5
	stderrEnd         = 1 << 10 // bytes in each of the two parts of stderr that are kept
	maxPartialLine    = stderrEnd / 4
	maxCounterexample = 16 << 10
)

// trimEvidence leaves the first few failures their diff and some of their stderr, and the others only their message.
func trimEvidence(cases []verdict.Case) {
	failures := 0
	for i := range cases {
		c := &cases[i]
		if !c.Verdict.Failed() {
			continue
		}
		failures++
		if failures > detailedFailures {
			c.Evidence.Diff, c.Evidence.Stderr = "", ""
		}
		c.Evidence.Stderr = TrimStderr(c.Evidence.Stderr)
		if c.SubCase != nil && c.SubCase.Counterexample != nil {
			c.SubCase.Counterexample = trimCounterexample(*c.SubCase.Counterexample)
		}
	}
}

// trimCounterexample drops a large one altogether, since a part of an input would not fail.
func trimCounterexample(c verdict.Counterexample) *verdict.Counterexample {
	if len(c.Input)+len(c.Expected)+len(c.Got) > maxCounterexample {
		return nil
	}
	c.Evidence.Stderr = TrimStderr(c.Evidence.Stderr)
	return &c
}

// TrimStderr escapes stderr, and keeps its start and the part around any crash, or else its end. Neither trimming the
// result again nor storing it as JSON changes it, so a resumed result looks like a fresh one.
func TrimStderr(stderr string) string {
	const gap = "\n...\n"
	stderr = text.EscapeLines(stderr)
	if len(stderr) <= 2*stderrEnd+len(gap) {
		return stderr
	}
	start := min(language.CrashOffset(stderr)-maxPartialLine, len(stderr)-stderrEnd)
	if start <= stderrEnd {
		return strings.ToValidUTF8(toLastLineEnd(stderr[:2*stderrEnd])+gap, "")
	}
	return strings.ToValidUTF8(toLastLineEnd(stderr[:stderrEnd])+gap+fromFirstLineStart(stderr[start:start+stderrEnd]), "")
}

// toLastLineEnd drops the part of a line at the end of s, unless it is long. A piece of a
// path would say nothing, and a student's page could not recognize it as one to leave out.
func toLastLineEnd(s string) string {
	if end := strings.LastIndexByte(s, '\n'); end >= len(s)-maxPartialLine {
		return s[:end]
	}
	return s
}

// fromFirstLineStart is toLastLineEnd for the start of s.
func fromFirstLineStart(s string) string {
	return s[strings.IndexByte(s[:maxPartialLine], '\n')+1:]
}
