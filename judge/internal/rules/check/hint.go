package check

import (
	"bytes"
	"fmt"
)

// A cause is a kind of difference that a setting can ignore.
type cause int

const (
	noCauseYet cause = iota
	spacing
	letterCase
	precision
	otherCause
)

// A hinter looks for one cause behind all the differences that it sees.
type hinter struct {
	cause     cause
	tolerance float64 // that the numbers seen would need
}

func (h *hinter) see(c *comparer, d difference) {
	if h.hopeless() {
		return
	}
	found := spacing
	if d == tokenDifference {
		found = h.tokenCause(c)
	}
	if h.cause != noCauseYet && h.cause != found {
		found = otherCause
	}
	h.cause = found
}

func (h *hinter) hopeless() bool {
	return h.cause == otherCause
}

func (h *hinter) tokenCause(c *comparer) cause {
	want, got := c.want.piece(), c.got.piece()
	if c.midToken || len(want) == maxPiece {
		return otherCause // not all of the token is in view
	}
	if len(want) == len(got) && commonPrefix(want, got, true) == len(want) {
		return letterCase
	}
	for _, t := range [...]float64{0, 1e-9, 1e-6, 1e-4} {
		if (tolerance{t, t}).accepts(want, got) {
			h.tolerance = max(h.tolerance, t)
			return precision
		}
		if !bytes.ContainsAny(want, ".eE") && !bytes.ContainsAny(got, ".eE") {
			break // an integer that is nearly right is just wrong
		}
	}
	return otherCause
}

func (h *hinter) String() string {
	switch {
	case h.cause == spacing:
		return `only white space differs; check = "tokens" ignores that`
	case h.cause == letterCase:
		return "only letter case differs; ignore_case = true (or --ignore-case) ignores that"
	case h.cause == precision && h.tolerance == 0:
		return "the numbers are equal but written differently; abs_tolerance = 0 (or -e 0) compares them by value"
	case h.cause == precision:
		return fmt.Sprintf("the numbers are close; abs_tolerance and rel_tolerance of %[1]g (or -e %[1]g) accept them", h.tolerance)
	default:
		return ""
	}
}
