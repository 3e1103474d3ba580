package explain

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"unicode"
)

// answerLengths guesses from an expected output alone how many lines each of its count answers has. It tries three
// common forms of answer, each a function that returns the length of the answer at a line, or 0 if none begins there.
// It returns one list of lengths, or none if no form fits or if two fit differently.
func answerLengths(text []byte, count int) [][]int {
	lines := uncut(text, count)
	var found [][]int
	for _, length := range []func(*cutText, int) int{wordThenNumbers, countThenLines, countThenList} {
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
	return ifAllEqual(found)
}

// ifAllEqual returns the first of some guesses if they are all the same, and otherwise none.
func ifAllEqual(guesses [][]int) [][]int {
	guesses = slices.CompactFunc(guesses, slices.Equal)
	if len(guesses) > 1 {
		return nil
	}
	return guesses
}

// wordThenNumbers is the form "NO", or "YES" and some lines of numbers.
func wordThenNumbers(lines *cutText, at int) int {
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

// countThenLines is the form "-1", or a number K and then K lines.
func countThenLines(lines *cutText, at int) int {
	count, err := strconv.ParseInt(string(bytes.TrimSpace(lines.line(at))), 10, 31)
	if err != nil {
		return 0
	}
	return 1 + max(0, int(count))
}

// countThenList is the form "-1", or a number K and then one line of K values.
func countThenList(lines *cutText, at int) int {
	length := countThenLines(lines, at)
	switch {
	case length <= 1:
		return length
	case at+1 < lines.lines() && len(bytes.Fields(lines.line(at+1))) == length-1:
		return 2
	}
	return 0
}

// label returns a pattern for the start of an answer such as "Case #7: 42", up to the end of its number.
func label() *regexp.Regexp {
	return regexp.MustCompile(`(?im)^(?:case|test|test case|scenario) #?\d+`)
}

// isLabelled reports whether the answers carry labels that count from 1 to count.
func isLabelled(answers []byte, count int) bool {
	start := answers[:min(len(answers), 64)] // looking here first saves searching a long text that has no labels
	return label().Match(start) && len(label().FindAllIndex(answers, -1)) == count && bytes.Equal(renumbered(answers), answers)
}

// renumbered returns answers with their labels counting from 1.
func renumbered(answers []byte) []byte {
	number := int64(0)
	return label().ReplaceAllFunc(answers, func(old []byte) []byte {
		number++
		return strconv.AppendInt(slices.Clone(bytes.TrimRight(old, "0123456789")), number, 10)
	})
}
