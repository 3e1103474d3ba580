package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
)

// The size of a diff: lines in all, and columns of a text's line.
const (
	diffHeight = 14
	diffWidth  = 80
)

// diff draws the surroundings of the difference at which c has stopped.
func (c *comparer) diff() string {
	a := c.rules.align(c.windows())
	lines := []string{"--- expected", "+++ got"}
	for _, hunk := range a.hunks() {
		room := diffHeight - len(lines) - 2 // less the hunk's header and an ellipsis
		shown := fit(hunk, room)
		if slices.ContainsFunc(shown, func(op difflib.OpCode) bool { return op.Tag != 'e' }) {
			lines = append(lines, a.header(shown))
			for _, op := range shown {
				lines = append(lines, c.rules.draw(a.want.lines[op.I1:op.I2], a.got.lines[op.J1:op.J2], op.Tag)...)
			}
		}
		if !slices.Equal(shown, hunk) {
			lines = append(lines, ellipsis)
			break
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// fit cuts a hunk to room lines. A replacement keeps some of each side.
func fit(hunk []difflib.OpCode, room int) []difflib.OpCode {
	for k, op := range hunk {
		old, fresh := op.I2-op.I1, op.J2-op.J1
		height := old + fresh
		if op.Tag == 'e' {
			height = old
		}
		if height <= room {
			room -= height
			continue
		}
		if op.Tag == 'e' || room < 2 {
			return hunk[:k]
		}
		old = min(old, max(room/2, room-fresh))
		op.I2, op.J2 = op.I1+old, op.J1+min(fresh, room-old)
		return append(hunk[:k:k], op)
	}
	return hunk
}

func (a alignment) header(hunk []difflib.OpCode) string {
	first, last := hunk[0], hunk[len(hunk)-1]
	return fmt.Sprintf("@@ -%s +%s @@", a.want.span(first.I1, last.I2), a.got.span(first.J1, last.J2))
}

// span writes lines[from:to] as a unified diff does, with the text's own numbers.
func (w window) span(from, to int) string {
	switch n := to - from; n {
	case 0:
		return fmt.Sprintf("%d,0", w.first+from-1)
	case 1:
		return fmt.Sprint(w.first + from)
	default:
		return fmt.Sprintf("%d,%d", w.first+from, n)
	}
}

// draw returns the diff's lines for one of difflib's operations.
func (r Rules) draw(want, got []string, tag byte) []string {
	var removed, added []string
	if tag == 'e' {
		for _, line := range want {
			removed = append(removed, " "+r.drawLine(line, 0))
		}
		return removed
	}
	for i := range max(len(want), len(got)) {
		var parting lineComparison
		if i < len(want) && i < len(got) {
			parting = r.compareLines(want[i], got[i])
		}
		if i < len(want) {
			removed = append(removed, "-"+r.drawLine(want[i], parting.wantAt))
		}
		if i < len(got) {
			added = append(added, "+"+r.drawLine(got[i], parting.gotAt))
		}
	}
	return append(removed, added...)
}

// drawLine shows the part of a line around line[at]. Where white space at its
// end matters, that is made visible.
func (r Rules) drawLine(line string, at int) string {
	line, hasNewline := strings.CutSuffix(line, "\n")
	if r.Mode != Exact {
		line = strings.TrimRight(line, spaceChars)
		return around(line, min(at, len(line)), diffWidth)
	}
	shown := around(line, min(at, len(line)), diffWidth)
	if start, ok := strings.CutSuffix(shown, " "); ok {
		shown = start + `\x20`
	}
	if !hasNewline && !strings.HasSuffix(shown, ellipsis) {
		shown += " (no newline)"
	}
	return shown
}
