package check

import (
	"bytes"
	"errors"
	"math"
	"math/big"
	"strconv"
)

// maxExponentDigits bounds the work of comparing two numbers exactly.
const maxExponentDigits = 4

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
	x, wantIsNumber := parseDecimal(want)
	y, gotIsNumber := parseDecimal(got)
	if !wantIsNumber || !gotIsNumber {
		return false
	}
	distance, limit := math.Abs(x-y), max(t.abs, t.rel*math.Abs(x))
	// rounding bounds the floating-point error. After an overflow it is infinite or NaN, and both tests below fail.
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

// acceptsExactly is accepts in rational arithmetic, which is slow.
func (t tolerance) acceptsExactly(want, got []byte) bool {
	x, y := rational(string(want)), rational(string(got))
	distance := y.Abs(y.Sub(x, y))
	// Use the shortest decimal form of a tolerance, so that 1e-6 means a millionth and not the float64 nearest to it.
	exact := func(f float64) *big.Rat { return rational(strconv.FormatFloat(f, 'e', -1, 64)) }
	return distance.Cmp(exact(t.abs)) <= 0 || distance.Cmp(x.Mul(x.Abs(x), exact(t.rel))) <= 0
}

// rational converts text that parseDecimal accepts.
func rational(decimal string) *big.Rat {
	x, _ := new(big.Rat).SetString(decimal)
	return x
}

// parseDecimal reads digits with an optional sign, point and exponent: no nan,
// inf, hexadecimal or underscore. A number too large gives an infinity.
func parseDecimal(token []byte) (float64, bool) {
	if len(token) >= maxPiece {
		return 0, false
	}
	for i, b := range token {
		switch {
		case '0' <= b && b <= '9', b == '.', b == '-', b == '+':
		case (b == 'e' || b == 'E') && len(bytes.TrimLeft(token[i+1:], "+-")) <= maxExponentDigits:
		default:
			return 0, false
		}
	}
	x, err := strconv.ParseFloat(string(token), 64)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

// trimZeros drops the zeros that end a fraction without an exponent: 1.50 becomes 1.5, and 2.0 becomes 2.
func trimZeros(decimal []byte) []byte {
	if bytes.IndexByte(decimal, '.') < 0 || bytes.ContainsAny(decimal, "eE") {
		return decimal
	}
	return bytes.TrimSuffix(bytes.TrimRight(decimal, "0"), []byte("."))
}
