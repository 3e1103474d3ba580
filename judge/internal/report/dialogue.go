package report

import (
	"fmt"

	"cpjudge/judge/internal/rules/verdict"
)

const dialogueLines = 10

// dialogueField shows the end of a dialogue in at most maxLines lines, or nothing if none was recorded.
func (t *Terminal) dialogueField(d verdict.Dialogue, maxLines int) string {
	return t.field("dialogue", dialogueEnd(d, maxLines), maxLines)
}

// dialogueEnd returns at most maxLines lines. If some are left out, the first says how many.
func dialogueEnd(d verdict.Dialogue, maxLines int) string {
	if d.Earlier == 0 && height(d.Lines) <= maxLines {
		return d.Lines
	}
	d = d.Last(maxLines - 1)
	return fmt.Sprintf("... (%s)\n%s", Count(d.Earlier, "earlier line"), d.Lines)
}
