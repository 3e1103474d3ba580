package check

import (
	"encoding/binary"
	"math/bits"
)

// squeeze writes to dst the start of src with its white space in a normal
// form: each run becomes one space or, with keepLines, just its newlines if it
// has any. It returns how many bytes it wrote, and how many of src gave them.
//
// src starts with a token, and its last two words may be left unread. dst has
// a word of spare capacity.
func squeeze(dst, src []byte, keepLines bool) (written, read int) {
	if len(src) < wordSize {
		return 0, 0
	}
	var drop, carry uint64
	next := markSpaces(load(src, 0))
	for ; written < len(dst) && read+2*wordSize <= len(src); read += wordSize {
		w, spaces := load(src, read), next
		next = markSpaces(load(src, read+wordSize))
		drop = spaces & (spaces>>8 | next<<56) // all but the last of each run
		if keepLines {
			// Adding one at a newline carries through, and so clears, the rest
			// of its run.
			newlines := markRange(w, '\n', '\n')
			var beforeNewline uint64
			beforeNewline, carry = bits.Add64(fill(spaces), newlines>>7, carry)
			spaces &^= newlines
			drop = spaces & (drop | ^beforeNewline)
		}
		w ^= (w ^ ' '*ones) & fill(spaces)
		if drop != 0 {
			w = remove(w, drop)
		}
		binary.LittleEndian.PutUint64(dst[written:written+wordSize], w)
		written += wordSize - countMarks(drop)
	}
	// Give back the bytes of the last word that did not fit.
	for ; written > len(dst); drop <<= 8 {
		read--
		if drop>>63 == 0 {
			written--
		}
	}
	return written, read
}

// remove closes up w over its marked bytes. Each other byte moves down by the
// number of marks before it, one binary digit of that number at a time. Output
// is too irregular for a branch here to be predicted.
func remove(w, marks uint64) uint64 {
	kept := ^fill(marks)
	w &= kept
	distance := marks >> 7 * ones & kept

	moving := distance & ones * 0xff
	w, distance = moveDown(w, moving, 1), moveDown(distance, moving, 1)
	moving = distance >> 1 & ones * 0xff
	w, distance = moveDown(w, moving, 2), moveDown(distance, moving, 2)
	moving = distance >> 2 & ones * 0xff
	return moveDown(w, moving, 4)
}

func moveDown(w, moving uint64, places uint) uint64 {
	return w&^moving | w&moving>>(8*places)
}
