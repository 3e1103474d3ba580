package scan

import (
	"bytes"
	"iter"
	"regexp"
	"unicode/utf8"
)

// MaxNesting is how many open braces a scanner should keep track of.
const MaxNesting = 256

// Quote is the syntax of one kind of comment or literal.
type Quote struct {
	Open, Close string
	Comment     bool
	Escapes     bool // a backslash protects the next byte
	OneLine     bool // it ends at the end of its line, even without Close
	OneRune     bool // it holds one character or escape; otherwise Open is ordinary code
}

// SlashComments returns the comments that start with // and /*.
func SlashComments() []Quote {
	return []Quote{{Open: "//", Close: "\n", Comment: true, OneLine: true}, {Open: "/*", Close: "*/", Comment: true}}
}

// LongString is a literal between two marks, which may have escapes and span lines.
func LongString(mark string) Quote { return Quote{Open: mark, Close: mark, Escapes: true} }

// LineString is a literal between two marks on one line, which may have escapes.
func LineString(mark string) Quote {
	return Quote{Open: mark, Close: mark, Escapes: true, OneLine: true}
}

// Mask returns a copy of source in which comments and the insides of literals are spaces, so that a pattern matches
// only real code. For example, `f("ab") // c` becomes `f("  ")     `. Every byte and line break keeps its offset.
func Mask(source []byte, quotes []Quote) []byte {
	masked := bytes.Clone(source)
	for at := 0; at < len(source); at++ {
		for _, q := range quotes {
			if source[at] != q.Open[0] || !q.startsAt(source[at:]) {
				continue
			}
			start := at + len(q.Open)
			end, next := q.findEnd(source, start)
			if q.Comment {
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

func (q Quote) startsAt(rest []byte) bool {
	rest, ok := bytes.CutPrefix(rest, []byte(q.Open))
	if !ok || !q.OneRune {
		return ok
	}
	r, size := utf8.DecodeRune(rest)
	return r == '\\' || bytes.HasPrefix(rest[size:], []byte(q.Close))
}

// findEnd returns the offset at which the text that begins at start ends, and the offset at which code resumes.
func (q Quote) findEnd(source []byte, start int) (end, next int) {
	for at := start; at < len(source); at++ {
		switch {
		case q.Escapes && source[at] == '\\':
			at++
		case q.OneLine && source[at] == '\n':
			return at, at
		case bytes.HasPrefix(source[at:], []byte(q.Close)):
			return at, at + len(q.Close)
		}
	}
	return len(source), len(source)
}

// Matches finds pattern in masked, and yields the groups of each match as they are written in source. It finds one
// match at a time, so memory does not grow with their number. The pattern must not match the empty string.
func Matches(pattern *regexp.Regexp, source, masked []byte) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for {
			bounds := pattern.FindSubmatchIndex(masked)
			groups := make([]string, len(bounds)/2)
			for i := range groups {
				if start, end := bounds[2*i], bounds[2*i+1]; start >= 0 {
					groups[i] = string(source[start:end])
				}
			}
			if bounds == nil || !yield(groups) {
				return
			}
			source, masked = source[bounds[1]:], masked[bounds[1]:]
		}
	}
}
