package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
)

func (r Rules) linesMatch(want, got string) bool {
	_, _, same := r.compareLines(want, got)
	return same
}

// compareLines reports whether two lines match. If not, it returns the index in each at which they first differ.
func (r Rules) compareLines(want, got string) (wantAt, gotAt int, same bool) {
	if want == got {
		return 0, 0, true
	}
	c := newComparer(r, strings.NewReader(want), strings.NewReader(got))
	defer c.release()
	if c.nextDifference() == noDifference {
		return 0, 0, true
	}
	n := c.differsAt()
	return int(c.want.offset) + c.want.pos + n, int(c.got.offset) + c.got.pos + n, false
}

// Two of the tags that difflib gives its operations.
const opEqual, opReplace = 'e', 'r'

// An alignment pairs the lines of two windows.
type alignment struct {
	want, got window
	matcher   *difflib.SequenceMatcher
	changes   int // lines without a partner
}

// align returns the alignment that has the fewest changes. It prefers to pair line k with line k. Among many lines of
// YES and NO, difflib alone finds runs that match by chance. It then shows a wrong answer as a line that has moved, or
// fills the diff with other lines before it gets there.
func (r Rules) align(want, got window) alignment {
	candidates := []alignment{r.alignLineForLine(want, got)}
	if shifted := r.alignShifted(want, got); shifted.reachesFirstDifference() {
		candidates = append(candidates, shifted)
	}
	if r.Mode != Lines && r.Mode != Exact { // blank lines do not matter, so they need not be shown as changes
		candidates = append(candidates, r.alignLineForLine(want.withoutBlankLines(), got.withoutBlankLines()))
	}
	return slices.MinFunc(candidates, func(a, b alignment) int { return a.changes - b.changes })
}

// alignLineForLine lets line k of got match only line k of want, by giving each matching pair a key of its own.
func (r Rules) alignLineForLine(want, got window) alignment {
	wantKeys, gotKeys := make([]string, len(want.lines)), make([]string, len(got.lines))
	for i, line := range want.lines {
		wantKeys[i] = strconv.Itoa(i)
		if i < len(got.lines) && r.linesMatch(line.text, got.lines[i].text) {
			gotKeys[i] = wantKeys[i]
		}
	}
	return newAlignment(want, got, wantKeys, gotKeys)
}

// alignShifted allows for missing and extra lines. difflib can only test keys for equality, so the key of a line of got
// is an expected line that it matches under the rules.
func (r Rules) alignShifted(want, got window) alignment {
	wantKeys, gotKeys := want.texts(), got.texts()
	candidates := slices.Compact(slices.Sorted(slices.Values(wantKeys)))
	for j, line := range gotKeys {
		if _, found := slices.BinarySearch(candidates, line); found {
			continue
		}
		matches := func(candidate string) bool { return r.linesMatch(candidate, line) }
		if i := slices.IndexFunc(candidates, matches); i >= 0 {
			gotKeys[j] = candidates[i]
		}
	}
	return newAlignment(want, got, wantKeys, gotKeys)
}

func newAlignment(want, got window, wantKeys, gotKeys []string) alignment {
	a := alignment{want: want, got: got, changes: len(wantKeys) + len(gotKeys)}
	a.matcher = difflib.NewMatcherWithJunk(wantKeys, gotKeys, false, nil)
	for _, match := range a.matcher.GetMatchingBlocks() {
		a.changes -= 2 * match.Size
	}
	return a
}

// hunks returns the changes with their context. A change at the very end may exist only because the two windows were
// cut at different places, so it is left out or, if it holds the first difference, shortened.
func (a alignment) hunks() [][]difflib.OpCode {
	hunks := a.matcher.GetGroupedOpCodes(contextLines)
	if len(hunks) == 0 || !a.want.cut && !a.got.cut {
		return hunks
	}
	last := hunks[len(hunks)-1]
	op := &last[len(last)-1]
	wantNeeded, gotNeeded := linesToFirstDifference(a.want.lines[op.I1:op.I2]), linesToFirstDifference(a.got.lines[op.J1:op.J2])
	switch {
	case op.Tag == opEqual:
	case op.Tag == opReplace && wantNeeded+gotNeeded > 0:
		n := min(op.I2-op.I1, op.J2-op.J1)
		op.I2, op.J2 = op.I1+max(n, wantNeeded), op.J1+max(n, gotNeeded)
	case len(last) > 2:
		hunks[len(hunks)-1] = last[:len(last)-1]
	case len(hunks) > 1:
		hunks = hunks[:len(hunks)-1]
	}
	return hunks
}

// reachesFirstDifference reports whether a diff has room for the line of each text that holds the first difference.
func (a alignment) reachesFirstDifference() bool {
	hunks := a.hunks()
	return len(hunks) > 0 && slices.ContainsFunc(fit(hunks[0], firstHunkHeight), func(op difflib.OpCode) bool {
		return op.I2 >= linesToFirstDifference(a.want.lines) && op.J2 >= linesToFirstDifference(a.got.lines)
	})
}

// linesToFirstDifference counts the lines up to and including the one that holds the first difference, if any does.
func linesToFirstDifference(lines []line) int {
	return slices.IndexFunc(lines, func(l line) bool { return l.differsAt >= 0 }) + 1
}
