package check

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// The functions in this file examine eight bytes at once, for speed. A word is a uint64 that holds eight bytes, with
// the first in its lowest bits. To mark a byte is to set its top bit: markSpaces of "a b....." is 0x8000.
const (
	wordSize = 8
	ones     = 0x0101010101010101
	allMarks = 0x80 * ones
)

// spaceChars are the bytes for which isSpace holds.
const spaceChars = " \t\n\v\f\r"

func isSpace(b byte) bool {
	return b <= ' ' && (b == ' ' || b-'\t' <= '\r'-'\t')
}

func load(b []byte, i int) uint64 {
	return binary.LittleEndian.Uint64(b[i : i+wordSize : i+wordSize])
}

// markLetters marks the ASCII letters. Adding 0x80-x to a seven-bit byte sets its top bit exactly if the byte is at
// least x, and never carries into the next byte.
func markLetters(w uint64) uint64 {
	low := w&^allMarks | 0x20*ones
	return (low + (0x80-'a')*ones) &^ (low + (0x7f-'z')*ones) &^ w & allMarks
}

// markSpaces marks the bytes for which isSpace holds, by the same method as markLetters.
func markSpaces(w uint64) uint64 {
	low := w &^ allMarks
	notControl := ((0x80+'\t'-1)*ones - low) | (low + (0x7f-'\r')*ones)
	notBlank := (low ^ ' '*ones) + 0x7f*ones
	return ^(notControl&notBlank | w) & allMarks
}

// differingBits is x^y, without the case bit of letters if that is ignored.
func differingBits(x, y uint64, ignoreCase bool) uint64 {
	if ignoreCase {
		return (x ^ y) &^ (markLetters(x) >> 2)
	}
	return x ^ y
}

// firstByte is the index of the first byte of w that is not zero.
func firstByte(w uint64) int {
	return bits.TrailingZeros64(w) / 8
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

// commonPrefix is how many bytes at the start of a and b are the same.
func commonPrefix(a, b []byte, ignoreCase bool) int {
	n := min(len(a), len(b))
	if bytes.Equal(a[:n], b[:n]) {
		return n
	}
	i := 0
	for ; i+wordSize <= n; i += wordSize {
		if d := differingBits(load(a, i), load(b, i), ignoreCase); d != 0 {
			return i + firstByte(d)
		}
	}
	for i < n && differingBits(uint64(a[i]), uint64(b[i]), ignoreCase) == 0 {
		i++
	}
	return i
}
