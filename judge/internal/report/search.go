package report

import (
	"cmp"
	"fmt"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// Saving says whether a failing input was stored as a case. At most one field is set.
type Saving struct {
	SavedAs string // the case that now holds it
	Command string // the command that would save it
}

// searchView shows the progress of a search among fresh inputs. It implements search.Progress.
type searchView struct{ terminal *Terminal }

// Searching shows what has been tried so far.
func (v searchView) Searching(tally search.Tally) { v.terminal.Progress("%s", describeTally(tally)) }

// Shrinking shows the size of the smallest failing input so far.
func (v searchView) Shrinking(found verdict.Verdict, bytes int) {
	v.terminal.Status(fmt.Sprintf("%s found; shrinking its input, now %s", found, countWithCommas(bytes, "byte")))
}

// findingBlock puts body, indented, under a line with the verdict and a heading.
func (t *Terminal) findingBlock(v verdict.Verdict, heading, body string) string {
	return fmt.Sprintf("\n  %s %s\n\n%s", t.badge(v, 3), t.paint(bold, t.readable(heading)), indent(blockIndent, body))
}

// counterexample shows all of c. Its message is left out if that is already the heading.
func (t *Terminal) counterexample(c verdict.Counterexample, heading string) string {
	if c.Evidence.Message == heading {
		c.Evidence.Message = ""
	}
	notes := map[verdict.Shrinking]string{
		verdict.PartlyShrunk: "this is the smallest failing input seen; a smaller one may exist",
		verdict.StateCarried: "it takes all these sub-cases to fail: state is carried over",
		verdict.Flaky:        "it did not fail again on replay, so a program gives different results from run to run",
	}
	return strings.Join(t.fieldsAboveDiff(c), "") + t.diff(c.Evidence.Diff) +
		t.field("stderr", t.readable(c.Evidence.Stderr), stderrLines) + t.field("hint", c.Evidence.Hint, 2) + t.field("note", notes[c.Shrinking], 1)
}

func (t *Terminal) savingLine(s Saving) string {
	switch {
	case s.SavedAs != "":
		return "\nsaved as " + text.Escape(s.SavedAs) + "\n"
	case s.Command != "":
		return "\nkeep it as a case: " + t.paint(cyan, text.Escape(s.Command)) + "\n"
	}
	return ""
}

// describeTally returns text like "1,200 sub-cases (largest N=8 Q=5); 0.3 s, seed 7".
func describeTally(tally search.Tally) string {
	noun, largest := "sub-case", cmp.Or(tally.Largest, countWithCommas(tally.LargestBytes, "byte"))
	if tally.Unsplit {
		noun = "input"
	}
	return fmt.Sprintf("%s (largest %s); %.1f s, seed %d", countWithCommas(tally.SubCases, noun), largest, tally.Elapsed.Seconds(), tally.Seed)
}
