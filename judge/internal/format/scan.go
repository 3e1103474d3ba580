package format

import (
	"bytes"
	"math"
	"strconv"
)

// scanner hands out the words of an input, a line at a time.
type scanner struct {
	input   []byte
	pos     int
	line    int  // the one that pos is on, from 1
	started bool // a word has been taken from this line
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' }

// word takes the next word of the line, which is empty at its end.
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

// endLine moves to the next line, if only white space is left on this one.
func (s *scanner) endLine() bool {
	pos := s.pos
	for pos < len(s.input) && isSpace(s.input[pos]) {
		pos++
	}
	if pos < len(s.input) && s.input[pos] != '\n' || pos == len(s.input) && !s.started {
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

func (s *scanner) atEnd() bool { return len(bytes.TrimSpace(s.input[s.pos:])) == 0 }

// parseNumber reads a plain decimal with at most the given places, and multiplies it by 10^places.
// It refuses a plus sign, a needless leading zero and a negative zero.
func parseNumber(word []byte, places int) (value int64, ok bool) {
	digits, negative := word, word[0] == '-'
	if negative {
		digits = word[1:]
	}
	if len(digits) == 0 || digits[0] == '.' || len(digits) > 1 && digits[0] == '0' && digits[1] != '.' {
		return 0, false
	}
	var magnitude uint64
	point := false
	for i, b := range digits {
		if b == '.' && !point && i < len(digits)-1 && len(digits)-1-i <= places {
			point, places = true, places-(len(digits)-1-i)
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

// quote makes a word of the input short and harmless enough for a message.
func quote(word []byte) string {
	const longest = 40
	if len(word) > longest {
		return strconv.Quote(string(word[:longest])) + "..."
	}
	return strconv.Quote(string(word))
}
