package check

import (
	"fmt"
	"io"
	"sync"
)

// Compare returns nil if got is accepted, and otherwise describes how it
// differs. It may stop reading early. An error is a failed read.
//
// Unless the mode is [Exact], the caller passes expected through text.Clean.
func (r Rules) Compare(expected, got io.Reader) (*Mismatch, error) {
	c := newComparer(r, expected, got)
	defer c.release()
	var mismatch *Mismatch
	if first := c.find(); first != noDifference {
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

// A difference is the kind of place at which a comparer has stopped.
type difference int

const (
	noDifference    difference = iota
	spaceDifference            // at least one text is at white space that the other lacks
	tokenDifference            // the tokens differ, or one text has ended
)

// A comparer walks two texts in step. It decides a token at a time, and skips
// by blocks through text that is plainly the same.
type comparer struct {
	rules     Rules
	want, got source
	tokens    int  // matched so far
	lastLine  int  // of the last token passed in want
	midToken  bool // a piece of the current token has been passed
}

// comparers saves a run of tiny cases from allocating buffers for each.
var comparers sync.Pool

func newComparer(r Rules, want, got io.Reader) *comparer {
	c, ok := comparers.Get().(*comparer)
	if !ok {
		c = &comparer{want: newSource(), got: newSource()}
	}
	c.rules, c.tokens, c.lastLine, c.midToken = r, 0, 1, false
	c.want.reset(want)
	c.got.reset(got)
	return c
}

func (c *comparer) release() {
	c.want.reset(nil)
	c.got.reset(nil)
	comparers.Put(c)
}

// streakBeforeBlocks is how many tokens in a row must be spelled the same
// before blocks are tried. Where numbers match only by value, blocks never do.
const streakBeforeBlocks = 8

// find moves to the next difference.
func (c *comparer) find() difference {
	for streak := 0; ; {
		if !c.matchSpace() {
			return spaceDifference
		}
		if streak == streakBeforeBlocks {
			c.passEqualBlocks()
			streak = 0
		}
		switch {
		case c.want.ended() && c.got.ended():
			return noDifference
		case c.matchSpelling():
			streak++
		case c.matchValue():
			streak = 0
		default:
			return tokenDifference
		}
		c.tokens++
		c.lastLine = c.want.line
	}
}

// passDifference moves beyond what find stopped at.
func (c *comparer) passDifference(d difference) {
	if d == spaceDifference {
		c.want.passSpace(false)
		c.got.passSpace(false)
		return
	}
	c.want.passToken()
	c.got.passToken()
	c.lastLine, c.midToken = c.want.line, false
}

// matchSpace passes the white space before the next tokens, as far as it matches.
func (c *comparer) matchSpace() bool {
	switch c.rules.Mode {
	case Exact:
		c.passEqualSpace()
		return !c.want.atSpace() && !c.got.atSpace()
	case Lines:
		for {
			c.want.passSpace(true)
			c.got.passSpace(true)
			if !c.want.atNewline() || !c.got.atNewline() {
				break
			}
			c.passEqualSpace()
		}
		if !c.want.ended() && !c.got.ended() {
			return !c.want.atNewline() && !c.got.atNewline()
		}
	}
	c.want.passSpace(false)
	c.got.passSpace(false)
	return true
}

func (c *comparer) passEqualSpace() {
	for n := maxPiece; n == maxPiece; {
		want, got := c.want.peek(maxPiece), c.got.peek(maxPiece)
		n = 0
		for n < len(want) && n < len(got) && want[n] == got[n] && isSpace(want[n]) {
			n++
		}
		c.want.pass(n)
		c.got.pass(n)
	}
}

// matchSpelling passes the next tokens if they are spelled the same. If not,
// it stops at the piece in which they differ.
func (c *comparer) matchSpelling() bool {
	for {
		want, got := c.want.piece(), c.got.piece()
		if len(want) != len(got) || commonPrefix(want, got, c.rules.IgnoreCase) < len(want) {
			return false
		}
		c.want.pos += len(want)
		c.got.pos += len(got)
		if c.midToken = len(want) == maxPiece; !c.midToken {
			return true
		}
	}
}

// matchValue passes the next tokens if they are numbers within a tolerance.
func (c *comparer) matchValue() bool {
	allowed, ok := c.rules.tolerance()
	if !ok || c.midToken {
		return false
	}
	want, got := c.want.piece(), c.got.piece()
	if !allowed.accepts(want, got) {
		return false
	}
	c.want.pos += len(want)
	c.got.pos += len(got)
	return true
}
