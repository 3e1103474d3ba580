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
	otherCause // no single setting ignores all the differences
)

// A hintFinder looks for a single cause of all the differences, in order to suggest the setting that ignores them.
type hintFinder struct {
	cause     cause
	tolerance float64 // the least that accepts all the numbers so far
}

func (h *hintFinder) add(c *comparer, d difference) {
	if h.cause == otherCause {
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

func (h *hintFinder) tokenCause(c *comparer) cause {
	want, got := c.want.piece(), c.got.piece()
	if c.midToken || len(want) == maxPiece {
		return otherCause // the token is too long to examine whole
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
			break // do not suggest a tolerance for integers that differ
		}
	}
	return otherCause
}

func (h *hintFinder) String() string {
	switch {
	case h.cause == spacing:
		return `only white space differs; check = "tokens" ignores that`
	case h.cause == letterCase:
		return "only letter case differs; ignore_case = true (or --ignore-case) ignores that"
	case h.cause == precision && h.tolerance == 0:
		return "the numbers are equal but written differently; abs_tolerance = 0 (or -e 0) compares them by value"
	case h.cause == precision:
		return fmt.Sprintf("the numbers are close; abs_tolerance and rel_tolerance of %[1]g (or -e %[1]g) accept them", h.tolerance)
	}
	return ""
}
