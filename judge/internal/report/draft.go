package report

import (
	"fmt"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/search"
)

// ShowDraft prints a drafted format.txt, and on stderr what is unsure about it.
func (t *Terminal) ShowDraft(d *harness.Draft) {
	t.print(text.EscapeLines(d.Text))
	for _, doubt := range d.Doubts {
		t.Note("%s", doubt)
	}
	switch {
	case d.Statement == "":
		t.Note("no statement was read, so the bounds are about those of the cases\nfor the true ones, give --statement FILE, or %s", d.HowToWiden())
	case !d.FromStatement:
		t.Note("no constraint was found in %s, so the bounds are about those of the cases", d.Statement)
	}
}

// UsingDraft says that the inputs come from d. If d is nil, it says nothing.
func (t *Terminal) UsingDraft(d *harness.Draft) {
	if d == nil {
		return
	}
	sources := "the cases"
	if d.FromStatement {
		sources += " and " + d.Statement
	}
	t.Note("no format yet, so inputs are guessed from %s; `%s` shows the draft", sources, d.Command())
}

// draftCaution warns that a failing input from d may be no bug, after a blank line. It lists d's doubts,
// since a sentence that was not understood is the likeliest reason. It is "" if d is nil.
func (t *Terminal) draftCaution(d *harness.Draft) string {
	if d == nil {
		return ""
	}
	const maxDoubts = 3
	return "\n" + t.paint(yellow, "this input is guessed, so check that the statement allows it") + "\n" +
		t.field("unsure", strings.Join(d.Doubts, "\n"), maxDoubts) +
		t.readable("if it is not valid, "+d.HowToCorrect()) + "\n"
}

// draftLimits says what a search among inputs from d, which found nothing, has left untried. It is "" if d is nil.
func draftLimits(d *harness.Draft, tally search.Tally) string {
	if d == nil {
		return ""
	}
	limits := "the inputs were guessed, so some valid ones may have been left out\n"
	if !d.FromStatement {
		limits = "the inputs were guessed from the cases alone, and stayed about their size\nto reach the true bounds, " + d.HowToWiden() + "\n"
	}
	if tally.Unjudged > 0 {
		cause, _, _ := strings.Cut(tally.WhyUnjudged.Error(), "\n")
		limits += fmt.Sprintf("skipped %s of %d, which may not be valid; on one, %s\n",
			Count(tally.Unjudged, "input"), tally.Unjudged+tally.Judged, cause)
	}
	return limits
}
