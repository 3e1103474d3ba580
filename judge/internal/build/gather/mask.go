package gather

import (
	"bytes"
	"unicode/utf8"
)

// quote is a kind of comment or literal.
type quote struct {
	open, close string
	comment     bool
	escapes     bool // a backslash protects the next byte
	oneLine     bool
	oneRune     bool // anything longer is not a literal, but a lifetime in Rust
}

func slashComments() []quote {
	return []quote{{open: "//", close: "\n", comment: true, oneLine: true}, {open: "/*", close: "*/", comment: true}}
}

// longString is a literal between two marks, with escapes.
func longString(mark string) quote { return quote{open: mark, close: mark, escapes: true} }

// lineString is a longString that cannot pass the end of its line.
func lineString(mark string) quote {
	return quote{open: mark, close: mark, escapes: true, oneLine: true}
}

// mask returns source with comments and the insides of literals turned to
// spaces. Offsets and lines stay, so a literal can be read from the original.
func mask(source []byte, quotes []quote) []byte {
	masked := bytes.Clone(source)
	for at := 0; at < len(source); at++ {
		for _, q := range quotes {
			if source[at] != q.open[0] || !q.opens(source[at:]) {
				continue
			}
			start := at + len(q.open)
			end, next := q.extent(source, start)
			if q.comment {
				start, end = at, next
			}
			for i := start; i < end; i++ {
				if masked[i] != '\n' {
					masked[i] = ' '
				}
			}
			at = next - 1
			break
		}
	}
	return masked
}

func (q quote) opens(rest []byte) bool {
	rest, ok := bytes.CutPrefix(rest, []byte(q.open))
	if !ok || !q.oneRune {
		return ok
	}
	r, size := utf8.DecodeRune(rest)
	return r == '\\' || bytes.HasPrefix(rest[size:], []byte(q.close))
}

// extent returns where the inside that begins at start ends, and where the code resumes.
func (q quote) extent(source []byte, start int) (end, next int) {
	for at := start; at < len(source); at++ {
		switch {
		case q.escapes && source[at] == '\\':
			at++
		case q.oneLine && source[at] == '\n':
			return at, at
		case bytes.HasPrefix(source[at:], []byte(q.close)):
			return at, at + len(q.close)
		}
	}
	return len(source), len(source)
}
