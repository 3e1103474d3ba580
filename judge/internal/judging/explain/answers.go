package explain

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"unicode"
)

// answerLengths returns the number of lines in each answer, if the common forms
// of answer that cut text into exactly count of them agree. It returns one list or none.
func answerLengths(text []byte, count int) [][]int {
	lines := uncut(text, count)
	var found [][]int
	for _, length := range []func(*parts, int) int{wordThenNumbers, countThenLines, countThenList} {
		var lengths []int
		at := 0
		for at < lines.lines() {
			n := length(lines, at)
			if n == 0 {
				break
			}
			lengths, at = append(lengths, n), at+n
		}
		if at == lines.lines() && len(lengths) == count {
			found = append(found, lengths)
		}
	}
	if found = slices.CompactFunc(found, slices.Equal); len(found) > 1 {
		return nil
	}
	return found
}

// Each form returns the length of the answer that begins at a line, or 0 if none does.

// wordThenNumbers is "NO", or "YES" and some lines of numbers.
func wordThenNumbers(lines *parts, at int) int {
	isWord := func(line int) bool { return unicode.IsLetter(rune(bytes.TrimLeft(lines.line(line), whiteSpace)[0])) }
	if !isWord(at) {
		return 0
	}
	end := at + 1
	for end < lines.lines() && !isWord(end) {
		end++
	}
	return end - at
}

// countThenLines is "-1", or K and K lines.
func countThenLines(lines *parts, at int) int {
	count, err := strconv.ParseInt(string(bytes.TrimSpace(lines.line(at))), 10, 31)
	if err != nil {
		return 0
	}
	return 1 + max(0, int(count))
}

// countThenList is "-1", or K and a line of K values.
func countThenList(lines *parts, at int) int {
	length := countThenLines(lines, at)
	switch {
	case length <= 1:
		return length
	case at+1 < lines.lines() && len(bytes.Fields(lines.line(at+1))) == length-1:
		return 2
	}
	return 0
}

func label() *regexp.Regexp {
	return regexp.MustCompile(`(?im)^(?:case|test|test case|scenario) #?\d+`)
}

func isLabelled(answers []byte, count int) bool {
	return label().Match(answers[:min(len(answers), 64)]) &&
		len(label().FindAllIndex(answers, -1)) == count && bytes.Equal(renumbered(answers), answers)
}

// renumbered returns answers with their labels counting from 1.
func renumbered(answers []byte) []byte {
	number := int64(0)
	return label().ReplaceAllFunc(answers, func(old []byte) []byte {
		number++
		return strconv.AppendInt(slices.Clone(bytes.TrimRight(old, "0123456789")), number, 10)
	})
}
