package explain

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strconv"

	"cpjudge/judge/internal/format/layout"
)

const unknown = -1 // in cutText.ends

// A span is the sub-cases from first to last, counting from 1. It is empty if last is before first.
type span struct{ first, last int }

// A selection lists the sub-cases to put in a smaller file, in order: {{1, 3}, {7, 7}} is 1, 2, 3 and 7.
type selection []span

func only(k int) selection { return selection{{k, k}} }

func (s selection) count() (n int) {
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
type cutText struct {
	text []byte
	ends []int // the offset at which the first part starts, and then that at which each ends, or unknown
	// findEnd works out an unknown end by running a program. It is nil if all ends were known from the start.
	// If it cannot tell, it makes the search give up.
	findEnd func(ctx context.Context, k int) int
	trust   trust
}

// trust says how much evidence there is for a cut before any program is run.
type trust int

const (
	possible trust = iota // a program must bear it out
	certain               // it stands unless a program speaks against it
	marked                // the text itself shows where each part begins
	given                 // format.txt or the statement says so
)

// uncut returns a text of count parts from the offset start on, whose ends are unknown except that of the last.
func uncut(text []byte, start, count int) *cutText {
	c := &cutText{text: text, ends: slices.Repeat([]int{unknown}, count+1)}
	c.ends[0], c.ends[count] = start, len(text)
	return c
}

func (c *cutText) isProbed() bool { return c.findEnd != nil }

// end returns ends[k], after finding it if it is unknown.
func (c *cutText) end(ctx context.Context, k int) int {
	if c.ends[k] == unknown {
		c.ends[k] = c.findEnd(ctx, k)
	}
	return c.ends[k]
}

// partAt returns the number of the part that holds a line, counting from 1. All ends must be known.
func (c *cutText) partAt(line int) int {
	rest := c.text
	for range line - 1 {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	k, _ := slices.BinarySearch(c.ends, len(c.text)-len(rest)+1)
	return min(k, len(c.ends)-1)
}

// input returns a complete input file of the selected sub-cases.
func (s *search) input(ctx context.Context, selected selection) []byte {
	return s.appendParts(ctx, countLine(selected.count()), s.inputs, selected)
}

// prefix returns an input file of the first k sub-cases. Unlike input, it never needs to probe: if their end is
// not known, it leaves all the later lines in place, since a program that is told T = k ignores them.
func (s *search) prefix(k int) []byte {
	end := s.inputs.ends[k]
	if end == unknown {
		end = len(s.inputs.text)
	}
	return append(countLine(k), s.inputs.text[s.inputs.ends[0]:end]...)
}

// answer returns the expected output of the selected sub-cases.
func (s *search) answer(ctx context.Context, selected selection) []byte {
	if s.answers == nil {
		return nil
	}
	return s.relabel(s.appendParts(ctx, nil, s.answers, selected))
}

// appendParts appends the selected parts of c to file.
func (s *search) appendParts(ctx context.Context, file []byte, c *cutText, selected selection) []byte {
	for _, each := range selected {
		if each.last < each.first || s.err != nil {
			continue
		}
		from, to := c.end(ctx, each.first-1), c.end(ctx, each.last)
		if to < from || to == from && c == s.inputs { // probing has given ends that contradict each other
			s.giveUp(errInputCut)
			return nil
		}
		if len(file) > 0 && file[len(file)-1] != '\n' {
			file = append(file, '\n')
		}
		file = append(file, c.text[from:to]...)
	}
	return file
}

// countLine returns the first line of an input file that has count sub-cases.
func countLine(count int) []byte { return []byte(strconv.Itoa(count) + "\n") }

func lineCount(text []byte) int { return len(layout.LineStarts(text)) }

func sameWords(a, b []byte) bool {
	return slices.EqualFunc(bytes.Fields(a), bytes.Fields(b), bytes.Equal)
}

// findLabel returns a pattern for labels such as "Case #7", if the answers have them and they count from 1 to count.
func findLabel(answers []byte, count int) *regexp.Regexp {
	label := regexp.MustCompile(`(?im)^(?:case|test|test case|scenario) #?\d+`)
	start := answers[:min(len(answers), 64)] // looking here first saves searching a long text that has no labels
	if label.Match(start) && len(label.FindAllIndex(answers, -1)) == count && bytes.Equal(renumbered(label, answers), answers) {
		return label
	}
	return nil
}

// relabel makes the labels in an output count from 1, if this case's answers have labels.
func (e *explainer) relabel(output []byte) []byte {
	if e.label == nil {
		return output
	}
	return renumbered(e.label, output)
}

func renumbered(label *regexp.Regexp, answers []byte) []byte {
	number := int64(0)
	return label.ReplaceAllFunc(answers, func(old []byte) []byte {
		number++
		return strconv.AppendInt(slices.Clone(bytes.TrimRight(old, "0123456789")), number, 10)
	})
}
