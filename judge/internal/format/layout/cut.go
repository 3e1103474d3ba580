package layout

import (
	"bytes"
	"slices"
	"strconv"
)

// Unknown stands in a cut's Ends for an end that has not been found yet.
const Unknown = -1

// Cut is an input or an expected output that is cut, between lines, into one part for each sub-case.
type Cut struct {
	Text      []byte
	Ends      []int // the offset at which the first part starts, and then that at which each ends
	Certainty Certainty
	// FindEnd finds an unknown end when that is first needed. It is nil if all were known from the start.
	FindEnd func(k int) int
}

// Certainty says how much evidence there is for a cut before any program is run.
type Certainty int

// The degrees of certainty, from the least.
const (
	Possible Certainty = iota // it may fit by chance, or another fits nearly as well
	Certain                   // it fits too well for chance, and no other comes close
	Marked                    // it is certain, and the text itself shows where each part begins, as YES and NO do
	Given                     // a format says so, or there is only one sub-case
)

// Uncut returns a cut of text into count parts from the offset start on, of which only the last has a known end.
// The caller must set FindEnd.
func Uncut(text []byte, start, count int) Cut {
	ends := slices.Repeat([]int{Unknown}, count+1)
	ends[0], ends[count] = start, len(text)
	return Cut{Text: text, Ends: ends}
}

// End returns the offset at which part k ends.
func (c Cut) End(k int) int {
	if c.Ends[k] == Unknown {
		c.Ends[k] = c.FindEnd(k)
	}
	return c.Ends[k]
}

// Join appends the parts with these numbers, counting from 1, to file. It needs no end between consecutive ones.
func (c Cut) Join(file []byte, numbers []int) []byte {
	for len(numbers) > 0 {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+run {
			run++
		}
		if len(file) > 0 && file[len(file)-1] != '\n' {
			file = append(file, '\n')
		}
		from := c.End(numbers[0] - 1)
		to := max(from, c.End(numbers[run-1])) // ends that were found one by one may contradict each other
		file, numbers = append(file, c.Text[from:to]...), numbers[run:]
	}
	return file
}

// Input returns a complete input file of the sub-cases with these numbers.
func (c Cut) Input(numbers []int) []byte { return c.Join(CountLine(len(numbers)), numbers) }

// Prefix returns an input file of the first k sub-cases, without finding their end. If that is unknown, it leaves
// all the later lines in place, since a program that is told T = k ignores them.
func (c Cut) Prefix(k int) []byte {
	end := c.Ends[k]
	if end == Unknown {
		end = len(c.Text)
	}
	return append(CountLine(k), c.Text[c.Ends[0]:end]...)
}

// PartAt returns the number of the part that holds a line. Both count from 1, and blank lines count too.
// All ends must be known.
func (c Cut) PartAt(line int) int {
	rest := c.Text
	for range line - 1 {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	k, _ := slices.BinarySearch(c.Ends, len(c.Text)-len(rest)+1)
	return min(k, len(c.Ends)-1)
}

// CountLine returns the first line of an input that has count sub-cases.
func CountLine(count int) []byte { return []byte(strconv.Itoa(count) + "\n") }
