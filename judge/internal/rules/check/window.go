package check

import (
	"bytes"
	"slices"
	"strings"
)

// go-difflib is quadratic, so it sees only a window around the first difference.
const (
	windowLines  = 40
	contextLines = 2
)

// A window is some lines of a text. Each keeps its newline.
type window struct {
	first int // the number of lines[0] in the text
	lines []string
	cut   bool // the text goes on
}

// windows returns the lines around the difference at which c has stopped.
func (c *comparer) windows() (want, got window) {
	wantPassed, want := c.split(&c.want)
	gotPassed, got := c.split(&c.got)
	// The passed texts match, but may be laid out differently. Taking the
	// context of both from want keeps that out of the diff.
	passed := strings.SplitAfter(wantPassed, "\n")
	last := len(passed) - 1
	context, wantStart := passed[max(0, last-contextLines):last], passed[last]
	gotStart := gotPassed[strings.LastIndexByte(gotPassed, '\n')+1:]
	if !c.rules.compareLines(wantStart, gotStart).same {
		gotStart = wantStart
	}
	want.prepend(context, wantStart)
	got.prepend(context, gotStart)
	return want, got
}

// split divides the text in view at the end of the last token that matched.
func (c *comparer) split(s *source) (passed string, rest window) {
	ahead := s.peek(maxBlock)
	if rest.cut = len(ahead) == maxBlock; rest.cut {
		if end := bytes.LastIndexByte(ahead, '\n'); end >= 0 {
			ahead = ahead[:end+1]
		}
	}
	history, whole := s.history()
	end := len(bytes.TrimRight(history, spaceChars))
	for bytes.Count(history[end:], []byte{'\n'}) > windowLines {
		end++
	}
	passed, gap := string(history[:end]), string(history[end:])
	rest.first = s.line - strings.Count(gap, "\n")
	if !whole {
		passed = ellipsis + passed
	}

	remainder := gap + string(ahead)
	if c.rules.Mode != Exact {
		if remainder = strings.TrimRight(remainder, spaceChars); remainder != "" {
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
	return passed, rest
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

// laidOutLike returns w with its tokens broken into lines as in model.
func (w window) laidOutLike(model window) window {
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

// A lineComparison says whether two lines match, and if not, where they part.
type lineComparison struct {
	same          bool
	wantAt, gotAt int
}

func (r Rules) compareLines(want, got string) lineComparison {
	if want == got {
		return lineComparison{same: true}
	}
	c := newComparer(r, strings.NewReader(want), strings.NewReader(got))
	defer c.release()
	if c.find() == noDifference {
		return lineComparison{same: true}
	}
	n := commonPrefix(c.want.piece(), c.got.piece(), r.IgnoreCase)
	return lineComparison{
		wantAt: int(c.want.offset) + c.want.pos + n,
		gotAt:  int(c.got.offset) + c.got.pos + n,
	}
}
