package report

import (
	"fmt"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/rules/verdict"
)

// Keeping is what became of a failing input.
type Keeping struct {
	SavedAs string // the case that now holds it
	Command string // or else the command that would save it
}

// huntView shows the progress of a search among fresh inputs.
type huntView struct{ terminal *Terminal }

// Searching shows what has been tried so far.
func (v huntView) Searching(tally stress.Tally) { v.terminal.Progress("%s", tried(tally)) }

// Shrinking shows the size of the smallest failing input so far.
func (v huntView) Shrinking(found verdict.Verdict, bytes int) {
	v.terminal.Status(fmt.Sprintf("%s found; shrinking its input, now %s", found, manyOf(bytes, "byte")))
}

// brief leaves out the message, which the heading gives.
func brief(evidence verdict.Evidence) verdict.Evidence {
	evidence.Message = ""
	return evidence
}

// findingBlock sets a body under its verdict and cause.
func (t *Terminal) findingBlock(v verdict.Verdict, cause, body string) string {
	return fmt.Sprintf("\n  %s %s\n\n%s", t.badge(v, 3), t.paint(bold, t.readable(cause)), indent(blockIndent, body))
}

// afterword is what is known of a failure besides its input and outputs. c may be nil.
func (t *Terminal) afterword(evidence verdict.Evidence, c *stress.Counterexample) string {
	note := ""
	switch {
	case c == nil:
	case c.Flaky:
		note = "it did not fail again on replay, so a program gives different results from run to run"
	case c.Carried:
		note = "it takes all these sub-cases to fail: state is carried over"
	case !c.Minimal:
		note = "this is the smallest failing input seen; a smaller one may exist"
	}
	return t.field("stderr", t.readable(evidence.Stderr), stderrLines) + t.field("hint", evidence.Hint, 2) + t.field("note", note, 1)
}

func (t *Terminal) keeping(k Keeping) string {
	switch {
	case k.SavedAs != "":
		return "\nsaved as " + text.Escape(k.SavedAs) + "\n"
	case k.Command != "":
		return "\nkeep it as a case: " + t.paint(cyan, text.Escape(k.Command)) + "\n"
	}
	return ""
}

// tried reads "1,200 sub-cases (largest N=8 Q=5); 0.3 s, seed 7".
func tried(tally stress.Tally) string {
	noun, largest := "sub-case", tally.Largest
	if tally.Unsplit {
		noun = "input"
	}
	if largest == "" {
		largest = manyOf(tally.LargestBytes, "byte")
	}
	return fmt.Sprintf("%s (largest %s); %.1f s, seed %d", manyOf(tally.SubCases, noun), largest, tally.Elapsed.Seconds(), tally.Seed)
}
