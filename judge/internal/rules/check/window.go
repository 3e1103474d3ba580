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

// A window is some lines of a text, as the text has them.
type window struct {
	first int // the number of the line at which the window starts
	lines []line
	cut   bool // the text continues after lines
}

type line struct {
	number    int
	text      string // with its newline
	differsAt int    // the index in text of the first difference between the two texts, or -1
}

func wholeLine(number int, text string) line { return line{number, text, -1} }

// A surrounding is the text around the end of the last token that matched.
type surrounding struct {
	number    int      // of the line that holds that token
	earlier   []string // the last few lines before that one
	start     string   // that line, up to the end of the token
	startCut  bool     // the beginning of start is no longer in the buffer
	rest      string
	restCut   bool
	differsAt int // an index in rest
}

// windows returns the lines around the difference at which c has stopped.
func (c *comparer) windows() (wantLines, gotLines window) {
	at := c.differsAt()
	want, got := c.surrounding(&c.want, at), c.surrounding(&c.got, at)
	if (want.startCut || got.startCut) && min(len(want.start), len(got.start)) > diffWidth {
		want.start, got.start = c.rules.cutAtSameToken(want.start, got.start)
	}
	if c.rules.linesMatch(want.start, got.start) {
		// The earlier lines are only context. If they are broken differently, that is no fault, so it is not shown.
		n := c.rules.matchingLastLines(want.earlier, got.earlier)
		want.earlier, got.earlier = want.earlier[len(want.earlier)-n:], got.earlier[len(got.earlier)-n:]
	}
	return c.rules.window(want), c.rules.window(got)
}

// surrounding returns the buffered text around the position of s, whose next token differs at the given index.
func (c *comparer) surrounding(s *source, at int) surrounding {
	ahead := s.peek(maxBlock)
	restCut := len(ahead) == maxBlock
	if end := bytes.LastIndexByte(ahead, '\n'); restCut && end >= 0 {
		ahead = ahead[:end+1]
	}
	history, whole := s.history()
	end := len(bytes.TrimRight(history, spaceChars))
	// Of the blank lines just before the difference, at most windowLines are kept.
	for bytes.Count(history[end:], []byte{'\n'}) > windowLines {
		end++
	}
	before, gap := string(history[:end]), string(history[end:])
	if !whole {
		before = ellipsis + before
	}
	lines := strings.SplitAfter(before, "\n")
	last := len(lines) - 1
	return surrounding{
		number:  s.line - strings.Count(gap, "\n"),
		earlier: lines[max(0, last-contextLines):last],
		start:   lines[last], startCut: !whole && last == 0,
		rest: gap + string(ahead), restCut: restCut,
		differsAt: len(gap) + at,
	}
}

// cutAtSameToken shortens the ends of two long lines to the same tokens. The buffers keep equally many bytes, which are
// not equally many tokens where the texts are spaced differently.
func (r Rules) cutAtSameToken(want, got string) (string, string) {
	if r.linesMatch(want, got) {
		return want, got
	}
	wantTokens, gotTokens := tokenStarts(want), tokenStarts(got)
	n := min(len(wantTokens), len(gotTokens)) - 1 // the first token may be only a part
	if n < 1 {
		return want, got
	}
	return ellipsis + " " + want[wantTokens[len(wantTokens)-n]:], ellipsis + " " + got[gotTokens[len(gotTokens)-n]:]
}

func tokenStarts(s string) (starts []int) {
	for i := range len(s) {
		if !isSpace(s[i]) && (i == 0 || isSpace(s[i-1])) {
			starts = append(starts, i)
		}
	}
	return starts
}

// matchingLastLines counts the lines at the ends of want and got that match.
func (r Rules) matchingLastLines(want, got []string) int {
	n := 0
	for n < min(len(want), len(got)) && r.linesMatch(want[len(want)-1-n], got[len(got)-1-n]) {
		n++
	}
	return n
}

// window breaks s into lines.
func (r Rules) window(s surrounding) window {
	before := strings.Join(s.earlier, "") + s.start
	all, differsAt := before+s.rest, len(before)+s.differsAt
	if r.Mode != Exact {
		all = strings.TrimRight(all, spaceChars)
		if all != "" {
			all += "\n"
		}
	}
	w := window{first: s.number - len(s.earlier), cut: s.restCut}
	limit := strings.Count(all[:min(differsAt, len(all))], "\n") + windowLines
	for text := range strings.Lines(all) {
		if len(w.lines) == limit {
			w.cut = true
			break
		}
		l := wholeLine(w.first+len(w.lines), text)
		if 0 <= differsAt && differsAt < len(text) {
			l.differsAt = differsAt
		}
		differsAt -= len(text)
		w.lines = append(w.lines, l)
	}
	return w
}

func (w window) withoutBlankLines() window {
	w.lines = slices.DeleteFunc(slices.Clone(w.lines), func(l line) bool { return strings.Trim(l.text, spaceChars) == "" })
	return w
}

func (w window) texts() []string {
	texts := make([]string, len(w.lines))
	for i, l := range w.lines {
		texts[i] = l.text
	}
	return texts
}
