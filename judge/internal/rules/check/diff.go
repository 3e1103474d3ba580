package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
)

// The most lines that a diff has, and the most columns that it shows of each line of a text.
const (
	diffHeight = 14
	diffWidth  = 80
)

// firstHunkHeight is what the diff's two headings, a hunk's header and an ellipsis leave.
const firstHunkHeight = diffHeight - 4

// diff returns a unified diff of the lines around the difference at which c has stopped.
func (c *comparer) diff() string {
	a := c.rules.align(c.windows())
	var lines []string
	for _, hunk := range a.hunks() {
		shown := fit(hunk, firstHunkHeight-len(lines))
		if slices.ContainsFunc(shown, func(op difflib.OpCode) bool { return op.Tag != opEqual }) {
			first, last := shown[0], shown[len(shown)-1]
			lines = append(lines, fmt.Sprintf("@@ -%s +%s @@", a.want.span(first.I1, last.I2), a.got.span(first.J1, last.J2)))
			for _, op := range shown {
				lines = append(lines, c.rules.draw(a.want.lines[op.I1:op.I2], a.got.lines[op.J1:op.J2], op.Tag)...)
			}
		}
		if !slices.Equal(shown, hunk) {
			lines = append(lines, ellipsis)
			break
		}
	}
	return "--- expected\n+++ got\n" + strings.Join(lines, "\n") + "\n"
}

// fit shortens a hunk to room lines. Where it cuts a replacement, it keeps some lines of both texts.
func fit(hunk []difflib.OpCode, room int) []difflib.OpCode {
	for k, op := range hunk {
		wantLines, gotLines := op.I2-op.I1, op.J2-op.J1
		height := wantLines + gotLines
		if op.Tag == opEqual {
			height = wantLines
		}
		if height <= room {
			room -= height
			continue
		}
		if op.Tag == opEqual || room < 2 {
			return hunk[:k]
		}
		wantLines = min(wantLines, max(room/2, room-gotLines))
		op.I2, op.J2 = op.I1+wantLines, op.J1+min(gotLines, room-wantLines)
		return append(hunk[:k:k], op)
	}
	return hunk
}

// span formats the range lines[from:to] for the header of a hunk, with the line numbers of the whole text.
func (w window) span(from, to int) string {
	switch to {
	case 0:
		return fmt.Sprintf("%d,0", w.first-1)
	case from:
		return fmt.Sprintf("%d,0", w.lines[to-1].number)
	case from + 1:
		return fmt.Sprint(w.lines[from].number)
	default:
		return fmt.Sprintf("%d,%d", w.lines[from].number, w.lines[to-1].number-w.lines[from].number+1)
	}
}

// draw returns the diff's lines for one of difflib's operations.
func (r Rules) draw(want, got []line, tag byte) []string {
	var removed, added []string
	if tag == opEqual {
		for _, line := range want {
			removed = append(removed, " "+r.drawLine(line, 0))
		}
		return removed
	}
	for i := range max(len(want), len(got)) {
		var wantAt, gotAt int
		if i < len(want) && i < len(got) {
			wantAt, gotAt, _ = r.compareLines(want[i].text, got[i].text)
		}
		if i < len(want) {
			removed = append(removed, "-"+r.drawLine(want[i], wantAt))
		}
		if i < len(got) {
			added = append(added, "+"+r.drawLine(got[i], gotAt))
		}
	}
	return append(removed, added...)
}

// drawLine shows the part of a line around the first difference of the texts or, in any other line, around index at.
// In Exact mode it also shows a final space or a missing newline.
func (r Rules) drawLine(l line, at int) string {
	if l.differsAt >= 0 {
		at = l.differsAt
	}
	line, hasNewline := strings.CutSuffix(l.text, "\n")
	if r.Mode != Exact {
		line = strings.TrimRight(line, spaceChars)
		return excerptAround(line, min(at, len(line)), diffWidth)
	}
	shown := excerptAround(line, min(at, len(line)), diffWidth)
	if start, ok := strings.CutSuffix(shown, " "); ok {
		shown = start + `\x20`
	}
	if !hasNewline && !strings.HasSuffix(shown, ellipsis) {
		shown += " (no newline)"
	}
	return shown
}
