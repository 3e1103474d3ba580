package expr

import (
	"math"
	"math/bits"
)

// Apply computes x op y. On overflow it is not ok, and gives the nearest value that fits.
func Apply(op Op, x, y int64) (value int64, ok bool) {
	switch op {
	case Add:
		return clip(x+y, (x+y > x) == (y > 0), y < 0)
	case Sub:
		return clip(x-y, (x-y < x) == (y > 0), y > 0)
	case Mul:
		return multiply(x, y)
	case Div, Mod:
		return divide(op, x, y)
	case Pow:
		return power(x, y)
	case Min:
		return min(x, y), true
	case Max:
		return max(x, y), true
	case Abs:
		return clip(max(x, -x), x != math.MinInt64, false)
	case Differ:
		if x != y {
			return 1, true
		}
		return 0, true
	default:
		return 0, false
	}
}

// Clipped is x op y, or on overflow the nearest value that fits in an int64.
func Clipped(op Op, x, y int64) int64 {
	value, _ := Apply(op, x, y)
	return value
}

// clip returns value if it fits, and otherwise the end of the int64 range that the true result lies beyond.
func clip(value int64, fits, negative bool) (int64, bool) {
	switch {
	case fits:
		return value, true
	case negative:
		return math.MinInt64, false
	}
	return math.MaxInt64, false
}

// multiply computes all 128 bits of the product, which fits if its high half only repeats the sign of its low half.
func multiply(x, y int64) (int64, bool) {
	high, low := bits.Mul64(uint64(x), uint64(y))
	signedHigh := int64(high) - (x>>63)&y - (y>>63)&x
	return clip(int64(low), signedHigh == int64(low)>>63, (x < 0) != (y < 0))
}

func divide(op Op, x, y int64) (int64, bool) {
	if y == 0 {
		return 0, false
	}
	quotient, remainder := x/y, x%y
	if remainder != 0 && (remainder < 0) != (y < 0) {
		quotient, remainder = quotient-1, remainder+y
	}
	if op == Mod {
		return remainder, true
	}
	return clip(quotient, x != math.MinInt64 || y != -1, false)
}

func power(base, exponent int64) (int64, bool) {
	if exponent < 0 {
		return 0, false
	}
	if exponent > 64 {
		exponent = 64 + exponent%2 // any base but -1, 0 and 1 has overflowed by then
	}
	result := int64(1)
	for range exponent {
		product, ok := multiply(result, base)
		if !ok {
			return clip(0, false, base < 0 && exponent%2 == 1)
		}
		result = product
	}
	return result, true
}
