package layout

import (
	"bytes"
	"math"
	"slices"
	"strconv"
)

// cutByLines returns the offsets at which parts with these numbers of lines start and end, or nil unless they use
// the text up. It first tries without counting blank lines, and then with them, since an answer may be an empty line.
func cutByLines(text []byte, lengths []int) []int {
	total := 0
	for _, length := range lengths {
		if length < 0 {
			return nil
		}
		total += length
	}
	starts := LineStarts(text)
	if len(starts) != total {
		starts = starts[:0]
		offset := 0
		for line := range bytes.Lines(text) {
			starts, offset = append(starts, offset), offset+len(line)
		}
		if len(starts) < total || len(starts) > total && !IsBlank(text[starts[total]:]) {
			return nil
		}
	}
	starts = append(starts[:total], len(text))
	ends, line := make([]int, 1, 1+len(lengths)), 0
	for _, length := range lengths {
		line += length
		ends = append(ends, starts[line])
	}
	return ends
}

// LineStarts returns the offsets of the lines that are not blank. A program may expect the blank ones, so they
// are kept, as part of the line above them. If the text opens with a blank line, they are part of the line below.
func LineStarts(text []byte) []int { return firstLineStarts(text, math.MaxInt) }

// firstLineStarts is LineStarts for at most n lines.
func firstLineStarts(text []byte, n int) []int {
	starts := make([]int, 0, min(n, 1+bytes.Count(text, []byte("\n"))))
	leading := leadingBlanks(text) > 0
	offset, lastEnd := 0, 0
	for line := range bytes.Lines(text) {
		start := offset
		offset += len(line)
		if len(starts) == n {
			break
		}
		if IsBlank(line) {
			continue
		}
		if leading {
			start = lastEnd
		}
		starts, lastEnd = append(starts, start), offset
	}
	return starts
}

// LineCount returns the number of lines that are not blank.
func LineCount(text []byte) int {
	count := 0
	for line := range bytes.Lines(text) {
		if !IsBlank(line) {
			count++
		}
	}
	return count
}

// LinesEnd returns the offset at which the first n lines that are not blank end. It is within the text for any n.
func LinesEnd(text []byte, n int) int {
	n = max(0, n)
	if starts := firstLineStarts(text, n+1); n < len(starts) {
		return starts[n]
	}
	return len(text)
}

// Tail returns the last n lines of text that are not blank, or as many as it has.
func Tail(text []byte, n int) []byte { return text[LinesEnd(text, LineCount(text)-n):] }

// SameWords reports whether two texts differ only in their spaces and the case of their letters.
func SameWords(a, b []byte) bool {
	return slices.EqualFunc(bytes.Fields(a), bytes.Fields(b), bytes.EqualFold)
}

// BodyStart returns the offset just past the first line that is not blank, which is where an input has its T.
func BodyStart(input []byte) int {
	start := leadingBlanks(input)
	if end := bytes.IndexByte(input[start:], '\n'); end >= 0 {
		return start + end + 1
	}
	return len(input)
}

// SubCases returns the number on an input's first line if it could be a count of sub-cases, and otherwise 0.
func SubCases(input []byte) int {
	body := BodyStart(input)
	count, err := strconv.Atoi(string(bytes.TrimSpace(input[:body])))
	if err != nil || count < 1 || count > LineCount(input[body:]) {
		return 0
	}
	return count
}

// leadingBlanks returns the length of the blank lines that text opens with.
func leadingBlanks(text []byte) int {
	start, _ := nextWord(text, 0)
	return bytes.LastIndexByte(text[:start], '\n') + 1
}

// IsBlank reports whether text has no word.
func IsBlank(text []byte) bool {
	return !slices.ContainsFunc(text, func(b byte) bool { return !isSpace(b) })
}
