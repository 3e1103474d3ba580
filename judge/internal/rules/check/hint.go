package check

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Statement is a problem's statement. It is asked only once an output is rejected, since reading it takes time.
type Statement interface {
	Leeway() Leeway
}

// Leeway is how far a statement lets an output differ from the expected one.
type Leeway struct {
	// Known means that there is a statement, and that it describes the output.
	Known          bool
	SeveralAnswers bool
	OneAnswer      bool // it says which of the possible answers is meant
	AnyLetterCase  bool
	// AbsError and RelError are 0 if they are not stated, and are the same if both are.
	AbsError, RelError float64
}

// A cause is a kind of difference that a setting can ignore.
type cause int

const (
	spacing cause = iota
	letterCase
	precision
	otherCause // no setting ignores it
)

// commonTolerance is the error that most problems with decimal answers allow.
const commonTolerance = 1e-6

// A hinter looks at each difference in turn, to say in the end why the output may be right all the same.
type hinter struct {
	leeway  Leeway
	several string // the hint that the output may be another right answer, or ""

	causes map[cause]bool
	within float64 // the least of the usual tolerances that accepts all the numbers that are close
	// short means that a close number has fewer digits than the expected one, and tolerant that a tolerance is set.
	short, tolerant bool
	// allowed holds the causes of the differences that the statement allows, and forbidden those of the others.
	allowed, forbidden map[cause]bool
}

// newHinter must be called at the first difference.
func (c *comparer) newHinter() *hinter {
	h := &hinter{causes: map[cause]bool{}, allowed: map[cause]bool{}, forbidden: map[cause]bool{}}
	h.tolerant = c.rules.AbsTolerance != nil || c.rules.RelTolerance != nil
	if c.rules.Statement != nil {
		h.leeway = c.rules.Statement.Leeway()
		h.several = c.hintAtSeveralAnswers(h.leeway)
	}
	return h
}

// add takes in the difference at which c has stopped.
func (h *hinter) add(c *comparer, d difference) {
	found, least := c.cause(d)
	h.causes[found], h.within = true, max(h.within, least)
	h.short = h.short || least > 0 && decimals(c.got.token()) < decimals(c.want.token())
	stated := tolerance{h.leeway.AbsError, h.leeway.RelError}
	switch {
	case found == letterCase && h.leeway.AnyLetterCase:
		h.allowed[letterCase] = true
	case d == tokenDifference && !c.midToken && stated != tolerance{} && stated.accepts(c.want.token(), c.got.token()):
		h.allowed[precision] = true
	default:
		h.forbidden[found] = true
	}
}

// isSettled reports whether it is certain that no one setting accepts the output.
func (h *hinter) isSettled() bool {
	return h.forbidden[otherCause] || len(h.forbidden) > 0 && len(h.causes) > 1 && h.leeway == Leeway{}
}

func (h *hinter) hint() string {
	only := func(c cause) bool { return h.causes[c] && len(h.causes) == 1 }
	stated := formatTolerance(cmp.Or(h.leeway.AbsError, h.leeway.RelError))
	switch hasError := stated != "0"; {
	case len(h.forbidden) == 0 && len(h.allowed) > 1:
		return "the statement allows this output; give --ignore-case and " + h.toleranceSetting()
	case len(h.forbidden) == 0 && h.allowed[precision]:
		return fmt.Sprintf("the statement allows an error of %s; %s accepts this output", stated, h.toleranceSetting())
	case len(h.forbidden) == 0 && h.allowed[letterCase]:
		return "the statement allows any letter case; --ignore-case (or ignore_case = true) accepts this output"
	case only(spacing):
		return `only white space differs; check = "tokens" ignores that`
	case only(letterCase):
		return "only letter case differs; ignore_case = true (or --ignore-case) ignores that"
	case hasError && h.forbidden[precision] && len(h.forbidden) == 1:
		return h.tooFar("the statement's " + stated)
	case only(precision) && h.within == 0:
		return "the numbers are equal but written differently; abs_tolerance = 0 (or -e 0) compares them by value"
	case only(precision) && h.short && h.tolerant:
		return h.tooFar("the tolerance")
	case only(precision) && h.short && h.within > commonTolerance:
		return fmt.Sprintf("the numbers are close; print more digits, or set a tolerance (-e %g) if the problem allows it", h.within)
	case only(precision):
		return fmt.Sprintf("the numbers are close; abs_tolerance and rel_tolerance of %[1]g (or -e %[1]g) accept them", h.within)
	case h.several != "":
		return h.several
	case h.allowed[precision]:
		return fmt.Sprintf("the statement allows an error of %s; %s hides some differences", stated, h.toleranceSetting())
	case h.allowed[letterCase]:
		return "the statement allows any letter case; --ignore-case hides some differences"
	}
	return ""
}

// tooFar is the hint for close numbers that are outside a limit, which the user should not be told to widen.
func (h *hinter) tooFar(limit string) string {
	hint := "the numbers are close, but not within " + limit
	if h.short {
		hint += "; print more digits"
	}
	return hint
}

// toleranceSetting names what allows the stated error and no more. The flag allows both kinds of error.
func (h *hinter) toleranceSetting() string {
	switch l := h.leeway; {
	case l.RelError == 0:
		return "abs_tolerance = " + formatTolerance(l.AbsError) + " (problem.toml)"
	case l.AbsError == 0:
		return "rel_tolerance = " + formatTolerance(l.RelError) + " (problem.toml)"
	}
	return "-e " + formatTolerance(h.leeway.AbsError)
}

// formatTolerance writes a number as people do: 1e-6, and not 1e-06.
func formatTolerance(t float64) string {
	if t == 0 {
		return "0"
	}
	return strings.Replace(strconv.FormatFloat(t, 'e', -1, 64), "e-0", "e-", 1)
}

// cause returns the cause of the difference at which c has stopped.
// For numbers that are close, it also returns the least of the usual tolerances that accepts them.
func (c *comparer) cause(d difference) (found cause, least float64) {
	want, got := c.want.token(), c.got.token()
	switch {
	case d == spaceDifference:
		return spacing, 0
	case c.midToken || len(want) == maxNumber:
		return otherCause, 0 // the token is too long to examine whole
	case len(want) == len(got) && commonPrefix(want, got, true) == len(want):
		return letterCase, 0
	}
	for _, t := range [...]float64{0, 1e-9, commonTolerance, 1e-4} {
		if (tolerance{t, t}).accepts(want, got) {
			return precision, t
		}
		if !bytes.ContainsAny(want, ".eE") && !bytes.ContainsAny(got, ".eE") {
			break // do not suggest a tolerance for integers that differ
		}
	}
	// A sample may show as few as two decimals. A number that differs only by that rounding is close too.
	if fewer := min(decimals(want), decimals(got)); fewer >= 2 && decimals(want) != decimals(got) {
		if unit := math.Pow10(-fewer); (tolerance{abs: unit / 2}).accepts(want, got) {
			return precision, unit
		}
	}
	return otherCause, 0
}

// decimals counts the places after the point that a number shows: 2 for 1.25, and -1 for 1.25e3.
func decimals(number []byte) int {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(string(number)), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	shift, _ := strconv.ParseInt(exponent, 10, 16) // 0 if there is none
	return len(fraction) - int(shift)
}
