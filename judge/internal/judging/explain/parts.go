package explain

import (
	"bytes"
	"context"
	"slices"
)

const (
	whiteSpace = " \t\r\n\v\f"
	unknown    = -1
)

// A span is the sub-cases from first to last, counting from 1. It is empty if last is before first.
type span struct{ first, last int }

// A selection is the sub-cases of a smaller file, in order.
type selection []span

func only(k int) span { return span{k, k} }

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

func (s selection) then(more ...span) selection { return slices.Concat(s, more) }

// parts is a text that is cut, between lines, into one part for each sub-case.
type parts struct {
	text   []byte
	starts []int // the offset of each line that counts, and last the text's length
	ends   []int // ends[k] is the number of lines in the first k parts, or unknown
	// locate works out an unknown ends[k]. It is nil when all are known.
	locate func(ctx context.Context, k int) (int, error)
}

// uncut returns a text of count parts, whose ends are still to be located.
func uncut(text []byte, count int) *parts {
	p := &parts{text: text, starts: append(lineStarts(text), len(text)), ends: slices.Repeat([]int{unknown}, count+1)}
	p.ends[0], p.ends[count] = 0, p.lines()
	return p
}

// cutBy returns a text whose parts have these numbers of lines, if that uses it up exactly.
// Blank lines count only if they must.
func cutBy(text []byte, lengths []int) (*parts, bool) {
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
	return &parts{text: text, starts: append(starts[:total], len(text)), ends: ends}, true
}

// lineStarts returns the offsets of the lines that are not blank. Blank lines go with the line
// above, or in a text that opens with one, with the line below: a program may count on them.
func lineStarts(text []byte) []int {
	var starts []int
	leading := leadingBlanks(text) > 0
	offset, lastEnd := 0, 0
	for line := range bytes.Lines(text) {
		start := offset
		if offset += len(line); isBlank(line) {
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

func (p *parts) lines() int { return len(p.starts) - 1 }

// between returns the lines from the first number up to the second, counting from 0.
func (p *parts) between(from, to int) []byte {
	return p.text[p.starts[from]:p.starts[to]]
}

func (p *parts) line(n int) []byte { return p.between(n, n+1) }

func (p *parts) end(ctx context.Context, k int) (int, error) {
	if p.ends[k] == unknown {
		end, err := p.locate(ctx, k)
		if err != nil {
			return 0, err
		}
		p.ends[k] = end
	}
	return p.ends[k], nil
}

// known returns the nearest parts before and after k whose ends are known.
func (p *parts) known(k int) (before, after int) {
	before, after = k-1, k+1
	for p.ends[before] == unknown {
		before--
	}
	for p.ends[after] == unknown {
		after++
	}
	return before, after
}

// appendTo appends the selected parts to file.
func (p *parts) appendTo(ctx context.Context, file []byte, picks selection) ([]byte, error) {
	for _, each := range picks {
		if each.last < each.first {
			continue
		}
		from, err := p.end(ctx, each.first-1)
		if err != nil {
			return nil, err
		}
		to, err := p.end(ctx, each.last)
		if err != nil {
			return nil, err
		}
		if to < from || to == from && p.locate != nil {
			return nil, errNoCuts
		}
		if len(file) > 0 && file[len(file)-1] != '\n' {
			file = append(file, '\n')
		}
		file = append(file, p.between(from, to)...)
	}
	return file, nil
}

// partAt returns the part that holds a line of the text, counting from 1. All ends must be known.
func (p *parts) partAt(line int) int {
	offset := 0
	for each := range bytes.Lines(p.text) {
		if line--; line == 0 {
			break
		}
		offset += len(each)
	}
	counted, _ := slices.BinarySearch(p.starts, offset)
	k, _ := slices.BinarySearch(p.ends, counted+1)
	return min(k, len(p.ends)-1)
}
