package layout

import (
	"bytes"
	"math"
)

// maxValues is how many single values a line may have. Only so many words of each line are looked at.
const maxValues = 10

// A word sums up a word of a text. If it could be a count, it is its value. Otherwise it is one of the constants below.
type word int32

const (
	otherNumber  word = -1 - iota // negative, huge or with a point
	paddedDigits                  // such as 0101, which is a string
	letters                       // anything that is not a number
)

func classify(text []byte) word {
	digits := bytes.TrimPrefix(text, []byte("-"))
	value, points := int64(0), 0
	for i, b := range digits {
		switch {
		case '0' <= b && b <= '9':
			value = min(value*10+int64(b-'0'), math.MaxInt32)
		case b == '.' && 0 < i && i < len(digits)-1:
			points++
		default:
			return letters
		}
	}
	switch {
	case len(digits) == 0 || points > 1:
		return letters
	case points == 0 && len(text) > 1 && text[0] == '0':
		return paddedDigits
	case points == 1 || len(digits) < len(text) || value == math.MaxInt32:
		return otherNumber
	}
	return word(value)
}

// A table is a text, indexed by its lines that are not blank.
type table struct {
	text  []byte
	lines []line
	words []word // the first maxValues of each line
}

type line struct {
	offset    int32 // of its first word in the text
	firstWord int32 // in table.words
	width     int32 // the number of its words
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }

// nextWord returns the bounds of the first word of text at or after from. They are equal if there is none.
func nextWord(text []byte, from int) (start, end int) {
	for from < len(text) && isSpace(text[from]) {
		from++
	}
	end = from
	for end < len(text) && !isSpace(text[end]) {
		end++
	}
	return from, end
}

func newTable(text []byte) *table {
	t := &table{text: text, lines: make([]line, 0, bytes.Count(text, []byte("\n"))+1)}
	t.words = make([]word, 0, min(maxValues*cap(t.lines), cap(t.lines)+bytes.Count(text, []byte(" "))))
	offset := 0
	for each := range bytes.Lines(text) {
		start, end := nextWord(each, 0)
		l := line{offset: int32(offset + start), firstWord: int32(len(t.words))}
		for ; start < end; start, end = nextWord(each, end) {
			if l.width < maxValues {
				t.words = append(t.words, classify(each[start:end]))
			}
			l.width++
		}
		if l.width > 0 {
			t.lines = append(t.lines, l)
		}
		offset += len(each)
	}
	return t
}

func (t *table) width(n int) int { return int(t.lines[n].width) }

// leading returns the first words of line n, up to maxValues of them.
func (t *table) leading(n int) []word {
	l := t.lines[n]
	return t.words[l.firstWord : l.firstWord+min(l.width, maxValues)]
}

// firstText returns the text of the first word of line n.
func (t *table) firstText(n int) []byte {
	start, end := nextWord(t.text, int(t.lines[n].offset))
	return t.text[start:end]
}

// count returns the value of line n if that is a single word that could be a count, and otherwise -1.
func (t *table) count(n int) int {
	if n >= len(t.lines) || t.width(n) != 1 {
		return -1
	}
	return max(-1, int(t.leading(n)[0]))
}

// line returns line n without the space around it.
func (t *table) line(n int) []byte {
	text, _, _ := bytes.Cut(t.text[t.lines[n].offset:], []byte("\n"))
	return bytes.TrimSpace(text)
}

// countAllLines returns the number of lines in text, with the blank ones, since an answer may be an empty line.
func countAllLines(text []byte) int {
	if IsBlank(text) {
		return 0
	}
	return bytes.Count(bytes.TrimSuffix(text, []byte("\n")), []byte("\n")) + 1
}
