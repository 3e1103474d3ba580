package check

import (
	"slices"
	"strconv"

	"github.com/pmezard/go-difflib/difflib"
)

// Two of the tags that difflib gives its operations.
const opEqual, opReplace = 'e', 'r'

// An alignment pairs the lines of two windows.
type alignment struct {
	want, got window
	matcher   *difflib.SequenceMatcher
	changes   int // lines without a partner
}

// align returns the alignment that has the fewest changes. It prefers to pair line k with line k. Among many lines of
// YES and NO, difflib alone finds runs that match by chance, and shows a wrong answer as a line that has moved.
func (r Rules) align(want, got window) alignment {
	best := r.alignLineForLine(want, got)
	if shifted := r.alignShifted(want, got); shifted.changes < best.changes {
		best = shifted
	}
	if r.Mode != Lines && r.Mode != Exact {
		// Line breaks do not matter in this mode. Show the output with those of want, if that saves several changes.
		if again := r.alignLineForLine(want, got.withLineBreaksOf(want)); again.changes+1 < best.changes {
			best = again
		}
	}
	return best
}

// alignLineForLine lets line k of got match only line k of want, by giving each matching pair a key of its own.
func (r Rules) alignLineForLine(want, got window) alignment {
	wantKeys, gotKeys := make([]string, len(want.lines)), make([]string, len(got.lines))
	for i, line := range want.lines {
		wantKeys[i] = strconv.Itoa(i)
		if i < len(got.lines) && r.linesMatch(line, got.lines[i]) {
			gotKeys[i] = wantKeys[i]
		}
	}
	return newAlignment(want, got, wantKeys, gotKeys)
}

// alignShifted allows for missing and extra lines. difflib can only test keys for equality, so the key of a line of got
// is an expected line that it matches under the rules.
func (r Rules) alignShifted(want, got window) alignment {
	gotKeys := slices.Clone(got.lines)
	candidates := slices.Compact(slices.Sorted(slices.Values(want.lines)))
	for j, line := range got.lines {
		if _, found := slices.BinarySearch(candidates, line); found {
			continue
		}
		matches := func(candidate string) bool { return r.linesMatch(candidate, line) }
		if i := slices.IndexFunc(candidates, matches); i >= 0 {
			gotKeys[j] = candidates[i]
		}
	}
	return newAlignment(want, got, want.lines, gotKeys)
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
// cut at different places, so it is left out or, if there is no other, shortened.
func (a alignment) hunks() [][]difflib.OpCode {
	hunks := a.matcher.GetGroupedOpCodes(contextLines)
	if len(hunks) == 0 || !a.want.cut && !a.got.cut {
		return hunks
	}
	last := hunks[len(hunks)-1]
	switch op := &last[len(last)-1]; {
	case op.Tag == opEqual:
	case op.Tag == opReplace && a.changes == op.I2-op.I1+op.J2-op.J1: // the only change
		n := min(op.I2-op.I1, op.J2-op.J1)
		op.I2, op.J2 = op.I1+n, op.J1+n
	case len(last) > 2:
		hunks[len(hunks)-1] = last[:len(last)-1]
	case len(hunks) > 1:
		hunks = hunks[:len(hunks)-1]
	}
	return hunks
}
