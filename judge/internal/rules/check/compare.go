package check

import (
	"fmt"
	"io"
	"sync"
)

// Compare returns nil if got is accepted, and otherwise describes how it differs. It may stop reading early. An error
// means that a read failed.
//
// Unless r is [Rules.Verbatim], the caller must pass expected through text.Clean.
func (r Rules) Compare(expected, got io.Reader) (*Mismatch, error) {
	c := newComparer(r, expected, got)
	defer c.release()
	var mismatch *Mismatch
	if first := c.nextDifference(); first != noDifference {
		mismatch = c.describe(first)
	}
	if err := c.want.err; err != nil {
		return nil, fmt.Errorf("reading the expected output: %w", err)
	}
	if err := c.got.err; err != nil {
		return nil, fmt.Errorf("reading the output: %w", err)
	}
	return mismatch, nil
}

// A difference says why a comparer has stopped.
type difference int

const (
	noDifference    difference = iota
	spaceDifference            // at least one text is at white space that the other lacks
	tokenDifference            // the tokens differ, or one text has ended
)

// A comparer moves through the expected text, want, and the output, got, together. It compares one token at a time, but
// skips whole blocks where the texts are plainly the same.
type comparer struct {
	rules     Rules
	want, got source
	lastLine  int  // the line in want of the last token that was skipped
	midToken  bool // the current token is longer than maxPiece, and its start has been skipped
}

// comparers lets many tiny cases share buffers, instead of allocating new ones for each.
var comparers sync.Pool

func newComparer(r Rules, want, got io.Reader) *comparer {
	c, ok := comparers.Get().(*comparer)
	if !ok {
		c = &comparer{want: source{buf: make([]byte, bufferSize)}, got: source{buf: make([]byte, bufferSize)}}
	}
	c.rules, c.lastLine, c.midToken = r, 1, false
	c.want.reset(want)
	c.got.reset(got)
	return c
}

func (c *comparer) release() {
	c.want.reset(nil)
	c.got.reset(nil)
	comparers.Put(c)
}

// matchesBeforeBlocks is how many tokens in a row must be spelled the same before the comparer tries to skip blocks.
// Trying would be wasted on output whose numbers match only by value.
const matchesBeforeBlocks = 8

// nextDifference moves to the next place where the texts differ, or to their ends.
func (c *comparer) nextDifference() difference {
	for equalInARow := 0; ; {
		if !c.matchSpace() {
			return spaceDifference
		}
		if equalInARow == matchesBeforeBlocks {
			c.skipEqualBlocks()
			equalInARow = 0
		}
		switch {
		case c.want.ended() && c.got.ended():
			return noDifference
		case c.matchSpelling():
			equalInARow++
		case c.matchValue():
			equalInARow = 0
		default:
			return tokenDifference
		}
		c.lastLine = c.want.line
	}
}

// differsAt returns the index at which the next tokens first differ.
func (c *comparer) differsAt() int {
	return commonPrefix(c.want.piece(), c.got.piece(), c.rules.IgnoreCase)
}

// skipDifference moves past the difference at which nextDifference stopped.
func (c *comparer) skipDifference(d difference) {
	if d == spaceDifference {
		c.want.skipSpace(false)
		c.got.skipSpace(false)
		return
	}
	c.want.skipToken()
	c.got.skipToken()
	c.lastLine, c.midToken = c.want.line, false
}

// matchSpace skips the white space before the next tokens as far as it matches, and reports whether all of it did.
func (c *comparer) matchSpace() bool {
	switch c.rules.Mode {
	case Exact:
		c.skipEqualSpace()
		return !c.want.atSpace() && !c.got.atSpace()
	case Lines:
		for {
			c.want.skipSpace(true)
			c.got.skipSpace(true)
			if !c.want.atNewline() || !c.got.atNewline() {
				break
			}
			c.skipEqualSpace()
		}
		if !c.want.ended() && !c.got.ended() {
			return !c.want.atNewline() && !c.got.atNewline()
		}
	}
	c.want.skipSpace(false)
	c.got.skipSpace(false)
	return true
}

// skipEqualSpace skips white space for as long as both texts have the same bytes.
func (c *comparer) skipEqualSpace() {
	for n := maxPiece; n == maxPiece; {
		want, got := c.want.peek(maxPiece), c.got.peek(maxPiece)
		n = 0
		for n < len(want) && n < len(got) && want[n] == got[n] && isSpace(want[n]) {
			n++
		}
		c.want.skip(n)
		c.got.skip(n)
	}
}

// matchSpelling skips the next tokens if they are spelled the same. If not, it stops at the piece in which they differ.
// Tokens of several pieces are first given to matchValue, which needs them whole.
func (c *comparer) matchSpelling() bool {
	for {
		want, got := c.want.piece(), c.got.piece()
		if len(want) != len(got) || commonPrefix(want, got, c.rules.IgnoreCase) < len(want) {
			return false
		}
		if len(want) == maxPiece && c.matchValue() {
			return true
		}
		c.want.pos += len(want)
		c.got.pos += len(got)
		c.midToken = len(want) == maxPiece
		if !c.midToken {
			return true
		}
	}
}

// matchValue skips the next tokens if they are numbers within a tolerance.
func (c *comparer) matchValue() bool {
	abs, rel := c.rules.AbsTolerance, c.rules.RelTolerance
	if abs == nil && rel == nil || c.midToken {
		return false
	}
	want, got := c.want.token(), c.got.token()
	if !(tolerance{usable(abs), usable(rel)}).accepts(want, got) {
		return false
	}
	c.want.pos += len(want)
	c.got.pos += len(got)
	return true
}
