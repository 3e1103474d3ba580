package explain

import (
	"bytes"
	"context"
	"slices"
)

const (
	whiteSpace = " \t\r\n\v\f"
	unknown    = -1 // in cutText.ends
)

// A span is the sub-cases from first to last, counting from 1. It is empty if last is before first.
type span struct{ first, last int }

// A selection lists the sub-cases to put in a smaller file, in order: {{1, 3}, {7, 7}} is 1, 2, 3 and 7.
type selection []span

func only(k int) selection { return selection{{k, k}} }

func (s selection) count() int {
	n := 0
	for _, each := range s {
		n += max(0, each.last-each.first+1)
	}
	return n
}

func (s selection) numbers() []int {
	var numbers []int
	for _, each := range s {
		for k := each.first; k <= each.last; k++ {
			numbers = append(numbers, k)
		}
	}
	return numbers
}

// A cutText is an input or an expected output that is cut, between lines, into one part for each sub-case.
// For "2\n7 8\n1\n9\n" in two parts of two lines, starts is [0 2 6 8 10] and ends is [0 2 4].
type cutText struct {
	text   []byte
	starts []int // the offset of each line, and then the text's length; see lineStarts for blank lines
	ends   []int // ends[k] is the number of lines in the first k parts, or unknown
	// findEnd works out an unknown ends[k] by running a program. It is nil if all ends were known from the start.
	// If it cannot tell, it makes the search give up, and returns a line that is in the text but means nothing.
	findEnd func(ctx context.Context, k int) int
}

// uncut returns a text of count parts whose ends are all unknown, except that of the last.
func uncut(text []byte, count int) *cutText {
	c := &cutText{text: text, starts: append(lineStarts(text), len(text)), ends: slices.Repeat([]int{unknown}, count+1)}
	c.ends[0], c.ends[count] = 0, c.lines()
	return c
}

// cutBy cuts text into parts with these numbers of lines, and reports whether that uses it up exactly.
// It first tries without counting blank lines, and then with them, since an answer may be an empty line.
func cutBy(text []byte, lengths []int) (*cutText, bool) {
	ends := make([]int, 1, len(lengths)+1)
	for _, length := range lengths {
		if length < 0 {
			return nil, false
		}
		ends = append(ends, ends[len(ends)-1]+length)
	}
	total := ends[len(lengths)]
	starts := lineStarts(text)
	if len(starts) != total {
		starts = starts[:0]
		offset := 0
		for line := range bytes.Lines(text) {
			starts = append(starts, offset)
			offset += len(line)
		}
		if len(starts) < total || len(starts) > total && !isBlank(text[starts[total]:]) {
			return nil, false
		}
	}
	return &cutText{text: text, starts: append(starts[:total], len(text)), ends: ends}, true
}

// lineStarts returns the offsets of the lines that are not blank. A program may expect the blank ones, so they
// are kept, as part of the line above them. If the text opens with a blank line, they are part of the line below.
func lineStarts(text []byte) []int {
	var starts []int
	leading := leadingBlanks(text) > 0
	offset, lastEnd := 0, 0
	for line := range bytes.Lines(text) {
		start := offset
		offset += len(line)
		if isBlank(line) {
			continue
		}
		if leading {
			start = lastEnd
		}
		starts, lastEnd = append(starts, start), offset
	}
	return starts
}

// leadingBlanks returns the length of the blank lines that text opens with.
func leadingBlanks(text []byte) int {
	return bytes.LastIndexByte(text[:len(text)-len(bytes.TrimLeft(text, whiteSpace))], '\n') + 1
}

func isBlank(text []byte) bool { return len(bytes.TrimLeft(text, whiteSpace)) == 0 }

// isProbed reports whether the ends of the parts are found by running a program.
func (c *cutText) isProbed() bool { return c.findEnd != nil }

func (c *cutText) lines() int { return len(c.starts) - 1 }

// between returns the lines with numbers in [from, to), counting from 0.
func (c *cutText) between(from, to int) []byte { return c.text[c.starts[from]:c.starts[to]] }

func (c *cutText) line(n int) []byte { return c.between(n, n+1) }

// end returns ends[k], after finding it if it is unknown.
func (c *cutText) end(ctx context.Context, k int) int {
	if c.ends[k] == unknown {
		c.ends[k] = c.findEnd(ctx, k)
	}
	return c.ends[k]
}

// nearestKnown returns the nearest parts before and after k whose ends are known.
func (c *cutText) nearestKnown(k int) (before, after int) {
	before, after = k-1, k+1
	for c.ends[before] == unknown {
		before--
	}
	for c.ends[after] == unknown {
		after++
	}
	return before, after
}

// partAt returns the number of the part that holds a line. Here lines count from 1 and include the blank ones,
// as they do in the result of a check. All ends must be known.
func (c *cutText) partAt(line int) int {
	offset := 0
	for each := range bytes.Lines(c.text) {
		line--
		if line == 0 {
			break
		}
		offset += len(each)
	}
	counted, _ := slices.BinarySearch(c.starts, offset)
	k, _ := slices.BinarySearch(c.ends, counted+1)
	return min(k, len(c.ends)-1)
}
