package grade

import (
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/rules/verdict"
)

// A class's results are all held in memory, so these bound what one submission adds.
const (
	detailedFailures = 5
	stderrEnd        = 1 << 10 // bytes kept of each end of stderr
	maxReplay        = 16 << 10
)

// lighten leaves the first few failures their diff and some of their stderr, and the others their message.
func lighten(cases []verdict.Case) {
	failures := 0
	for i := range cases {
		c := &cases[i]
		if !c.Verdict.Failed() {
			continue
		}
		if failures++; failures > detailedFailures {
			c.Evidence.Diff, c.Evidence.Stderr = "", ""
		}
		c.Evidence.Stderr = clip(c.Evidence.Stderr)
		if c.SubCase != nil && c.SubCase.Counterexample != nil {
			c.SubCase.Counterexample = lightReplay(*c.SubCase.Counterexample)
		}
	}
}

// lightReplay is nil for a large replay, since a part of an input would show no failure.
func lightReplay(r verdict.Counterexample) *verdict.Counterexample {
	if len(r.Input)+len(r.Expected)+len(r.Got) > maxReplay {
		return nil
	}
	r.Evidence.Stderr = clip(r.Evidence.Stderr)
	return &r
}

// clip escapes stderr and drops its middle. Its own result passes through unchanged, also by way of JSON.
func clip(stderr string) string {
	const gap = "\n...\n"
	stderr = text.EscapeLines(stderr)
	if len(stderr) <= 2*stderrEnd+len(gap) {
		return stderr
	}
	return strings.ToValidUTF8(stderr[:stderrEnd]+gap+stderr[len(stderr)-stderrEnd:], "")
}
