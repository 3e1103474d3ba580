package check

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// This file works on eight bytes at once. A word holds them with the first
// byte lowest. A set of marks is a word with the top bit of some bytes set.
const (
	wordSize = 8
	ones     = 0x0101010101010101
	allMarks = 0x80 * ones
)

// spaceChars are the bytes for which isSpace holds.
const spaceChars = " \t\n\v\f\r"

func isSpace(b byte) bool {
	return b == ' ' || b-'\t' <= '\r'-'\t'
}

func load(b []byte, i int) uint64 {
	return binary.LittleEndian.Uint64(b[i : i+wordSize : i+wordSize])
}

// markRange marks the bytes from lo to hi, which are both ASCII. Adding 0x80-x
// to a seven-bit byte sets its top bit just when it is at least x.
func markRange(w, lo, hi uint64) uint64 {
	low := w &^ allMarks
	return (low + (0x80-lo)*ones) &^ (low + (0x7f-hi)*ones) &^ w & allMarks
}

// markSpaces joins two uses of markRange, in fewer steps.
func markSpaces(w uint64) uint64 {
	low := w &^ allMarks
	notControl := ((0x80+'\t'-1)*ones - low) | (low + (0x7f-'\r')*ones)
	notBlank := (low ^ ' '*ones) + 0x7f*ones
	return ^(notControl&notBlank | w) & allMarks
}

// fill sets every bit of the marked bytes.
func fill(marks uint64) uint64 {
	return marks >> 7 * 0xff
}

// firstByte is the index of the first byte of w that is not zero.
func firstByte(w uint64) int {
	return bits.TrailingZeros64(w) / 8
}

// countMarks adds the marks up in the top byte of a product.
func countMarks(marks uint64) int {
	return int(marks >> 7 * ones >> 56)
}

// tokenLength is how many bytes of b come before its first white space.
func tokenLength(b []byte) int {
	i := 0
	for ; i+wordSize <= len(b); i += wordSize {
		if spaces := markSpaces(load(b, i)); spaces != 0 {
			return i + firstByte(spaces)
		}
	}
	for i < len(b) && !isSpace(b[i]) {
		i++
	}
	return i
}

// countTokens counts the tokens of b, which starts with one and ends with
// white space.
func countTokens(b []byte) int {
	count, i := 0, 0
	var before uint64 // marks the first byte if white space precedes it
	for ; i+wordSize <= len(b); i += wordSize {
		spaces := markSpaces(load(b, i))
		count += countMarks(spaces &^ (spaces<<8 | before))
		before = spaces >> 56
	}
	for i = max(i, 1); i < len(b); i++ {
		if isSpace(b[i]) && !isSpace(b[i-1]) {
			count++
		}
	}
	return count
}

// commonPrefix is how many bytes at the start of a and b are the same.
func commonPrefix(a, b []byte, ignoreCase bool) int {
	n := min(len(a), len(b))
	if bytes.Equal(a[:n], b[:n]) {
		return n
	}
	difference := func(x, y uint64) uint64 {
		if ignoreCase {
			// Only the case bit of a letter may differ.
			return (x ^ y) &^ (markRange(x|0x20*ones, 'a', 'z') >> 2)
		}
		return x ^ y
	}
	i := 0
	for ; i+wordSize <= n; i += wordSize {
		if d := difference(load(a, i), load(b, i)); d != 0 {
			return i + firstByte(d)
		}
	}
	for i < n && difference(uint64(a[i]), uint64(b[i])) == 0 {
		i++
	}
	return i
}
