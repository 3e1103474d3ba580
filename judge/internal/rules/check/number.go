package check

import (
	"bytes"
	"errors"
	"math"
	"strconv"
)

// A tolerance is how far a number may be from the expected one.
type tolerance struct{ abs, rel float64 }

// usable returns *x, or 0 if the tolerance is absent, negative or not finite.
func usable(x *float64) float64 {
	if x != nil && *x > 0 && *x <= math.MaxFloat64 {
		return *x
	}
	return 0
}

// accepts reports whether want and got are decimal numbers within t. The answer
// is exact: floating point decides only where rounding cannot matter.
func (t tolerance) accepts(want, got []byte) bool {
	x, wantIsNumber := approximate(want)
	y, gotIsNumber := approximate(got)
	if !wantIsNumber || !gotIsNumber {
		return false
	}
	distance, limit := math.Abs(x-y), max(t.abs, t.rel*math.Abs(x))
	// rounding bounds the floating-point error. If a number is infinite or NaN, so is rounding, and both tests below fail.
	rounding := 0x1p-50*(math.Abs(x)+math.Abs(y)+limit+distance) + 0x1p-1000*(1+t.rel)
	switch {
	case distance+rounding < limit:
		return true
	case distance-rounding > limit:
		return false
	default:
		return bytes.Equal(trimZeros(want), trimZeros(got)) || t.acceptsExactly(want, got)
	}
}

// acceptsExactly is accepts without rounding, which is slow.
func (t tolerance) acceptsExactly(want, got []byte) bool {
	x, y := newDecimal(string(want)), newDecimal(string(got))
	// Use the shortest decimal form of a tolerance, so that 1e-6 means a millionth and not the float64 nearest to it.
	exact := func(f float64) decimal { return newDecimal(strconv.FormatFloat(f, 'e', -1, 64)) }
	within := func(limit decimal) bool {
		return signOfSum(limit, x, y.negated()) >= 0 && signOfSum(limit, y, x.negated()) >= 0
	}
	return within(exact(t.abs)) || within(exact(t.rel).times(x.abs()))
}

// approximate reads digits with an optional sign, point and exponent: no nan, inf, hexadecimal or underscore.
// A number too large gives an infinity, and one too long gives NaN.
func approximate(token []byte) (x float64, isNumber bool) {
	// strconv can misplace the point in a number of more than 800 digits.
	const longestTrusted = 500
	if len(token) >= maxNumber {
		return 0, false
	}
	for _, b := range token {
		if (b < '0' || b > '9') && b != '.' && b != '-' && b != '+' && b != 'e' && b != 'E' {
			return 0, false
		}
	}
	x, err := strconv.ParseFloat(string(token), 64)
	if len(token) > longestTrusted {
		x = math.NaN()
	}
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

// trimZeros drops the zeros that end a fraction without an exponent: 1.50 becomes 1.5, and 2.0 becomes 2.
func trimZeros(number []byte) []byte {
	if bytes.IndexByte(number, '.') < 0 || bytes.ContainsAny(number, "eE") {
		return number
	}
	return bytes.TrimSuffix(bytes.TrimRight(number, "0"), []byte("."))
}
