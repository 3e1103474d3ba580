package check

import (
	"bytes"
	"slices"
	"strings"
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
	limit := s.line - rest.first + windowLines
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
