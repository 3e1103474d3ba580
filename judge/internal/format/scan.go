package format

import (
	"math"
	"strconv"
)

// scanner reads the words of an input. It moves to the next line only when told to.
type scanner struct {
	input   []byte
	pos     int
	line    int  // the one that pos is on, from 1
	started bool // a word has been taken from this line
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' }

// word takes the next word of the line. At the end of the line, the word is empty.
func (s *scanner) word() []byte {
	input, start := s.input, s.pos
	for start < len(input) && isSpace(input[start]) {
		start++
	}
	end := start
	for end < len(input) && (input[end] > ' ' || !isSpace(input[end]) && input[end] != '\n') {
		end++
	}
	s.pos, s.started = end, s.started || end > start
	return input[start:end:end]
}

// endLine moves to the next line, if only white space is left on this one, and reports whether it did.
func (s *scanner) endLine() bool {
	pos := s.pos
	for pos < len(s.input) && isSpace(s.input[pos]) {
		pos++
	}
	moreOnLine := pos < len(s.input) && s.input[pos] != '\n'
	noLineLeft := pos == len(s.input) && !s.started
	if moreOnLine || noLineLeft {
		return false
	}
	s.pos, s.started = min(pos+1, len(s.input)), false
	s.line++
	return true
}

func (s *scanner) skipBlankLines() {
	for !s.started && s.endLine() {
		continue
	}
}

// parseNumber reads a plain decimal with at most the given places, and multiplies it by 10^places.
// It refuses a plus sign, a needless leading zero and a negative zero.
func parseNumber(word []byte, places int) (value int64, ok bool) {
	digits, negative := word, word[0] == '-'
	if negative {
		digits = word[1:]
	}
	leadingZero := len(digits) > 1 && digits[0] == '0' && digits[1] != '.'
	if len(digits) == 0 || digits[0] == '.' || leadingZero {
		return 0, false
	}
	var magnitude uint64
	point := false
	for i, b := range digits {
		if after := len(digits) - 1 - i; b == '.' && !point && 0 < after && after <= places {
			point, places = true, places-after
			continue
		}
		if b < '0' || b > '9' || magnitude > math.MaxInt64/10 {
			return 0, false
		}
		magnitude = magnitude*10 + uint64(b-'0')
	}
	for range places {
		if magnitude > math.MaxInt64/10 {
			return 0, false
		}
		magnitude *= 10
	}
	if negative {
		return -int64(magnitude), magnitude > 0 && magnitude <= 1<<63
	}
	return int64(magnitude), magnitude <= math.MaxInt64
}

// quote prepares a word of the input for a message: it shortens a long one and escapes control characters.
func quote(word []byte) string {
	const longest = 40
	if len(word) > longest {
		return strconv.Quote(string(word[:longest])) + "..."
	}
	return strconv.Quote(string(word))
}
