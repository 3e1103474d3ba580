package check

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
)

// go-difflib takes quadratic time, so it is given only a window of lines around the first difference.
const (
	windowLines  = 40
	contextLines = 2
)

// A window is some lines of a text. Each keeps its newline.
type window struct {
	first int // the number of lines[0] in the text
	lines []string
	cut   bool // the text continues after lines
}

// windows returns the lines around the difference at which c has stopped.
func (c *comparer) windows() (want, got window) {
	wantBefore, want := c.split(&c.want)
	gotBefore, got := c.split(&c.got)
	// The texts match up to here, but their white space may differ. Both windows take their context from want, so that
	// the diff does not show that as a change.
	before := strings.SplitAfter(wantBefore, "\n")
	last := len(before) - 1
	context, wantStart := before[max(0, last-contextLines):last], before[last]
	gotStart := gotBefore[strings.LastIndexByte(gotBefore, '\n')+1:]
	if !c.rules.linesMatch(wantStart, gotStart) {
		gotStart = wantStart
	}
	want.prepend(context, wantStart)
	got.prepend(context, gotStart)
	return want, got
}

// split returns the buffered text of s up to the end of the last token that matched, and a window of what follows.
func (c *comparer) split(s *source) (before string, rest window) {
	ahead := s.peek(maxBlock)
	rest.cut = len(ahead) == maxBlock
	if rest.cut {
		if end := bytes.LastIndexByte(ahead, '\n'); end >= 0 {
			ahead = ahead[:end+1]
		}
	}
	history, whole := s.history()
	end := len(bytes.TrimRight(history, spaceChars))
	// Of the blank lines just before the difference, at most windowLines are kept.
	for bytes.Count(history[end:], []byte{'\n'}) > windowLines {
		end++
	}
	before, gap := string(history[:end]), string(history[end:])
	rest.first = s.line - strings.Count(gap, "\n")
	if !whole {
		before = ellipsis + before
	}

	remainder := gap + string(ahead)
	if c.rules.Mode != Exact {
		remainder = strings.TrimRight(remainder, spaceChars)
		if remainder != "" {
			remainder += "\n"
		}
	}
	limit := s.line - rest.first + windowLines // those blank lines, and a window's worth after them
	for line := range strings.Lines(remainder) {
		if len(rest.lines) == limit {
			rest.cut = true
			break
		}
		rest.lines = append(rest.lines, line)
	}
	return before, rest
}

// prepend adds whole lines before w, and start to the front of its first line.
func (w *window) prepend(context []string, start string) {
	if len(w.lines) > 0 {
		w.lines[0] = start + w.lines[0]
	} else if start != "" {
		w.lines = []string{start}
	}
	w.lines = slices.Concat(context, w.lines)
	w.first = max(1, w.first-len(context))
}

// withLineBreaksOf returns w with its tokens broken into lines as in model.
func (w window) withLineBreaksOf(model window) window {
	tokens := fields(strings.Join(w.lines, ""))
	w.lines = nil
	for _, line := range model.lines {
		if len(tokens) == 0 {
			break
		}
		n := min(len(fields(line)), len(tokens))
		w.lines = append(w.lines, strings.Join(tokens[:n], " ")+"\n")
		tokens = tokens[n:]
	}
	if len(tokens) > 0 && !model.cut {
		w.lines = append(w.lines, strings.Join(tokens, " ")+"\n")
	}
	return w
}

func fields(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(spaceChars, r) })
}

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
	n := commonPrefix(c.want.piece(), c.got.piece(), r.IgnoreCase)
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
