package format

import (
	"math"
	"slices"
	"strconv"
)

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

// AppendNumber appends value divided by 10^places, with all its places.
func AppendNumber(out []byte, value int64, places int) []byte {
	if places == 0 {
		return strconv.AppendInt(out, value, 10)
	}
	digits := len(out) // the index of the first digit
	out = strconv.AppendInt(out, value, 10)
	if value < 0 {
		digits++
	}
	for len(out)-digits <= places {
		out = slices.Insert(out, digits, '0')
	}
	return slices.Insert(out, len(out)-places, '.')
}

// Format returns one of v's numbers as it is written in an input.
func (v *Var) Format(value int64) string { return string(AppendNumber(nil, value, v.Places)) }
