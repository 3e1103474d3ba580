package check

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"cpjudge/judge/internal/base/text"
)

const (
	maxListedLines = 5
	// maxDifferences is how many differences are examined for Mismatch.Lines and Mismatch.Hint.
	maxDifferences = 10_000
	tokenWidth     = 40 // the most columns of a token that a message shows
	ellipsis       = "..."
)

// describe reports the difference at which c has stopped, then goes on to see
// where else the texts differ.
func (c *comparer) describe(d difference) *Mismatch {
	m := &Mismatch{Line: c.line(), Message: c.message(), Diff: c.diff()}
	h := c.newHinter()
	for seen := 0; d != noDifference && seen < maxDifferences; seen++ {
		m.addLine(c.line())
		h.add(c, d)
		if h.isSettled() && (m.More || c.want.ended()) {
			break
		}
		c.skipDifference(d)
		d = c.nextDifference()
	}
	m.Hint = h.hint()
	return m
}

func (m *Mismatch) addLine(line int) {
	switch n := len(m.Lines); {
	case n > 0 && line <= m.Lines[n-1]:
	case n == maxListedLines:
		m.More = true
	default:
		m.Lines = append(m.Lines, line)
	}
}

// line returns the expected line that the current difference belongs to. For extra output at the end, that is the last
// line that has a token.
func (c *comparer) line() int {
	if c.want.ended() && !c.midToken {
		return c.lastLine
	}
	return c.want.line
}

func (c *comparer) message() string {
	at := c.differsAt()
	want, got := c.show(&c.want, at), c.show(&c.got, at)
	switch {
	case want == "" && c.got.atSpace():
		return "the output should have ended; got " + got
	case want == "":
		return "the output should have ended; got the extra token " + got
	case got == "":
		return "output ended; expected " + want
	default:
		return fmt.Sprintf("line %d: expected %s, got %s", c.want.line, want, got)
	}
}

// show describes what comes next in s, for a message: "a space", a token, or "" at the end of the text. A long token is
// cut to the part around index at.
func (c *comparer) show(s *source, at int) string {
	token := s.peek(2 * maxPiece)
	if !c.midToken && s.atSpace() {
		switch token[0] {
		case ' ':
			return "a space"
		case '\n':
			return "a newline"
		default:
			return text.Escape(string(token[:1]))
		}
	}
	var skipped []byte
	if c.midToken {
		skipped, _ = s.history()
		skipped = skipped[bytes.LastIndexAny(skipped, spaceChars)+1:]
	}
	return excerptAround(string(skipped)+string(token[:tokenLength(token)]), len(skipped)+at, tokenWidth)
}

// excerptAround escapes s and cuts it to about width columns that include s[at].
func excerptAround(s string, at, width int) string {
	if len(s) <= width && columns(s) <= width {
		return text.Escape(s)
	}
	// A difference may lie inside a character.
	for back := 1; back < utf8.UTFMax && 0 < at && at < len(s) && !utf8.RuneStart(s[at]); back++ {
		at--
	}
	// Add a character on each side in turn, until no more fit.
	start, end := at, at
	for previous := -1; end-start > previous; {
		previous = end - start
		if _, size := utf8.DecodeRuneInString(s[end:]); columns(s[end:end+size]) <= width {
			width -= columns(s[end : end+size])
			end += size
		}
		if _, size := utf8.DecodeLastRuneInString(s[:start]); columns(s[start-size:start]) <= width {
			width -= columns(s[start-size : start])
			start -= size
		}
	}
	shown := text.Escape(s[start:end])
	if start > 0 {
		shown = ellipsis + shown
	}
	if end < len(s) {
		shown += ellipsis
	}
	return shown
}

// columns returns the width of s once it is escaped.
func columns(s string) int {
	return utf8.RuneCountInString(text.Escape(s))
}
