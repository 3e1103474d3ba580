package solve

import (
	"math"

	"cpjudge/judge/internal/format/expr"
)

// Range is the integers from Lo to Hi.
type Range struct{ Lo, Hi int64 }

// Point is the range of one value.
func Point(n int64) Range { return Range{n, n} }

// AtLeast is the range from n up.
func AtLeast(n int64) Range { return Range{n, math.MaxInt64} }

// AtMost is the range from n down.
func AtMost(n int64) Range { return Range{math.MinInt64, n} }

// All is every 64-bit integer.
func All() Range { return AtLeast(math.MinInt64) }

// Empty reports whether r has no values.
func (r Range) Empty() bool { return r.Lo > r.Hi }

// Single reports whether r has exactly one value.
func (r Range) Single() bool { return r.Lo == r.Hi }

// Has reports whether n is in r.
func (r Range) Has(n int64) bool { return r.Lo <= n && n <= r.Hi }

// Width is Hi - Lo, which need not fit in an int64.
func (r Range) Width() uint64 { return uint64(r.Hi - r.Lo) }

// Nearest is the value in r that is closest to n.
func (r Range) Nearest(n int64) int64 { return min(max(n, r.Lo), r.Hi) }

// Meet is the values in both r and o.
func (r Range) Meet(o Range) Range { return Range{max(r.Lo, o.Lo), min(r.Hi, o.Hi)} }

// Hull is the least range that holds both r and o.
func (r Range) Hull(o Range) Range {
	switch {
	case r.Empty():
		return o
	case o.Empty():
		return r
	}
	return Range{min(r.Lo, o.Lo), max(r.Hi, o.Hi)}
}

// Plus holds every sum of a value of r and one of o. An end that is unbounded stays so.
func (r Range) Plus(o Range) Range {
	sum := All()
	if r.Lo != math.MinInt64 && o.Lo != math.MinInt64 {
		sum.Lo = expr.Clipped(expr.Add, r.Lo, o.Lo)
	}
	if r.Hi != math.MaxInt64 && o.Hi != math.MaxInt64 {
		sum.Hi = expr.Clipped(expr.Add, r.Hi, o.Hi)
	}
	return sum
}

// Times holds every product of a value of r and one of o.
func (r Range) Times(o Range) Range {
	product, _ := corners(expr.Mul, r, o)
	return product
}

func (r Range) minus(o Range) Range { return r.Plus(o.negated()) }

func (r Range) negated() Range {
	negated := All()
	if r.Hi != math.MaxInt64 {
		negated.Lo = expr.Clipped(expr.Sub, 0, r.Hi)
	}
	if r.Lo != math.MinInt64 {
		negated.Hi = -r.Lo
	}
	return negated
}

func (r Range) abs() Range {
	return r.Meet(AtLeast(0)).Hull(r.negated().Meet(AtLeast(0)))
}

// without drops n if it is an end of r.
func (r Range) without(n int64) Range {
	switch {
	case r == Point(n):
		return none()
	case r.Lo == n:
		r.Lo++
	case r.Hi == n:
		r.Hi--
	}
	return r
}

func none() Range { return Range{1, 0} }

// corners is the range of an operation that is monotonic in each operand, and whether it surely fits.
func corners(op expr.Op, x, y Range) (result Range, safe bool) {
	if x.Empty() || y.Empty() {
		return none(), true
	}
	a, aOK := expr.Apply(op, x.Lo, y.Lo)
	b, bOK := expr.Apply(op, x.Lo, y.Hi)
	c, cOK := expr.Apply(op, x.Hi, y.Lo)
	d, dOK := expr.Apply(op, x.Hi, y.Hi)
	return Range{min(a, b, c, d), max(a, b, c, d)}, aOK && bOK && cOK && dOK
}

// apply holds every result of op on values of x and y, and reports whether all can be computed.
func apply(op expr.Op, x, y Range) (result Range, safe bool) {
	switch op {
	case expr.Times:
		return x.Times(y), true
	case expr.UpTo:
		return Range{0, max(0, x.Hi)}, true
	case expr.Span:
		return Range{0, int64(min(x.Width(), math.MaxInt64-1)) + 1}, true
	case expr.Some:
		return x, true
	}
	if x.Single() && y.Single() {
		value, ok := expr.Apply(op, x.Lo, y.Lo)
		return Point(value), ok
	}
	switch op {
	case expr.Abs:
		return x.abs(), x.Lo != math.MinInt64
	case expr.Differ:
		if x.Meet(y).Empty() {
			return Point(1), true
		}
		return Range{0, 1}, true
	case expr.Div:
		below, belowOK := corners(op, x, y.Meet(AtMost(-1)))
		above, aboveOK := corners(op, x, y.Meet(AtLeast(1)))
		return below.Hull(above), belowOK && aboveOK && !y.Has(0)
	case expr.Mod:
		return Range{min(-1, y.Lo) + 1, max(1, y.Hi) - 1}, !y.Has(0)
	case expr.Pow:
		if x.Lo < 0 || y.Lo < 0 {
			largest, ok := expr.Apply(op, max(1, x.abs().Hi), max(0, y.Hi))
			return Range{-largest, largest}, ok && y.Lo >= 0
		}
	}
	return corners(op, x, y)
}

// factor holds every x for which x*y is in product for some y.
func factor(product, y Range) Range {
	if product.Has(0) && y.Has(0) {
		return All()
	}
	return quotient(product, y.Meet(AtLeast(1))).Hull(quotient(product.negated(), y.negated().Meet(AtLeast(1))))
}

// quotient is factor for a positive y.
func quotient(product, y Range) Range {
	if y.Empty() {
		return none()
	}
	x := All()
	if product.Lo != math.MinInt64 {
		x.Lo = min(CeilDiv(product.Lo, y.Lo), CeilDiv(product.Lo, y.Hi))
	}
	if product.Hi != math.MaxInt64 {
		x.Hi = max(expr.Clipped(expr.Div, product.Hi, y.Lo), expr.Clipped(expr.Div, product.Hi, y.Hi))
	}
	return x
}

// CeilDiv is x over a positive y, rounded up.
func CeilDiv(x, y int64) int64 {
	if x%y > 0 {
		return x/y + 1
	}
	return x / y
}
