package solve

import (
	"math"

	"cpjudge/judge/internal/format/expr"
)

// Range is the integers from Lo to Hi, inclusive. An end at the limit of int64 counts as unbounded.
type Range struct{ Lo, Hi int64 }

// Point is the range of one value.
func Point(n int64) Range { return Range{n, n} }

// AtLeast is the range from n up.
func AtLeast(n int64) Range { return Range{n, math.MaxInt64} }

// AtMost is the range from n down.
func AtMost(n int64) Range { return Range{math.MinInt64, n} }

func unbounded() Range { return AtLeast(math.MinInt64) }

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

// NearestPart is the values of r that are in o, or if there are none, the one that is closest to o.
func (r Range) NearestPart(o Range) Range { return Range{r.Nearest(o.Lo), r.Nearest(o.Hi)} }

// Intersect is the values in both r and o.
func (r Range) Intersect(o Range) Range { return Range{max(r.Lo, o.Lo), min(r.Hi, o.Hi)} }

// Hull is the smallest range that contains both r and o.
func (r Range) Hull(o Range) Range {
	switch {
	case r.Empty():
		return o
	case o.Empty():
		return r
	}
	return Range{min(r.Lo, o.Lo), max(r.Hi, o.Hi)}
}

// Plus contains every sum of a value of r and a value of o. An unbounded end stays unbounded.
func (r Range) Plus(o Range) Range {
	sum := unbounded()
	if r.Lo != math.MinInt64 && o.Lo != math.MinInt64 {
		sum.Lo = expr.Clipped(expr.Add, r.Lo, o.Lo)
	}
	if r.Hi != math.MaxInt64 && o.Hi != math.MaxInt64 {
		sum.Hi = expr.Clipped(expr.Add, r.Hi, o.Hi)
	}
	return sum
}

// Times contains every product of a value of r and a value of o.
func (r Range) Times(o Range) Range {
	product, _ := corners(expr.Mul, r, o)
	return product
}

// Minus contains every difference of a value of r and a value of o.
func (r Range) Minus(o Range) Range { return r.Plus(o.negated()) }

func (r Range) negated() Range {
	negated := unbounded()
	if r.Hi != math.MaxInt64 {
		negated.Lo = expr.Clipped(expr.Sub, 0, r.Hi)
	}
	if r.Lo != math.MinInt64 {
		negated.Hi = -r.Lo
	}
	return negated
}

func (r Range) abs() Range {
	return r.Intersect(AtLeast(0)).Hull(r.negated().Intersect(AtLeast(0)))
}

// unequalTo is what is left of r if it must differ from a value in other. Only an end of r can be dropped.
func (r Range) unequalTo(other Range) Range {
	switch {
	case r.Single() && other == r:
		return emptyRange()
	case other == Point(r.Lo):
		r.Lo++
	case other == Point(r.Hi):
		r.Hi--
	}
	return r
}

func emptyRange() Range { return Range{1, 0} }

// corners applies op to the ends of x and y, which gives its whole range if op is monotonic in each operand.
func corners(op expr.Op, x, y Range) (result Range, fits bool) {
	if x.Empty() || y.Empty() {
		return emptyRange(), true
	}
	a, aOK := expr.Apply(op, x.Lo, y.Lo)
	b, bOK := expr.Apply(op, x.Lo, y.Hi)
	c, cOK := expr.Apply(op, x.Hi, y.Lo)
	d, dOK := expr.Apply(op, x.Hi, y.Hi)
	return Range{min(a, b, c, d), max(a, b, c, d)}, aOK && bOK && cOK && dOK
}

// resultRange contains every result of op on values of x and y. fits is false if any may overflow or divide by zero.
func resultRange(op expr.Op, x, y Range) (result Range, fits bool) {
	switch op {
	case expr.SumOf:
		return x.Times(y), true
	case expr.UpTo:
		return Range{0, max(0, x.Hi)}, true
	case expr.UpToCount:
		return Range{0, int64(min(x.Width(), math.MaxInt64-1)) + 1}, true
	case expr.OneOf:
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
		if x.Intersect(y).Empty() {
			return Point(1), true
		}
		return Range{0, 1}, true
	case expr.Div:
		below, belowOK := corners(op, x, y.Intersect(AtMost(-1)))
		above, aboveOK := corners(op, x, y.Intersect(AtLeast(1)))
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

// factor contains every x for which x*y is in product for some y.
func factor(product, y Range) Range {
	if product.Has(0) && y.Has(0) {
		return unbounded()
	}
	return quotient(product, y.Intersect(AtLeast(1))).Hull(quotient(product.negated(), y.negated().Intersect(AtLeast(1))))
}

// quotient is factor for a positive y.
func quotient(product, y Range) Range {
	if y.Empty() {
		return emptyRange()
	}
	x := unbounded()
	if product.Lo != math.MinInt64 {
		x.Lo = min(CeilDiv(product.Lo, y.Lo), CeilDiv(product.Lo, y.Hi))
	}
	if product.Hi != math.MaxInt64 {
		x.Hi = max(expr.Clipped(expr.Div, product.Hi, y.Lo), expr.Clipped(expr.Div, product.Hi, y.Hi))
	}
	return x
}

// CeilDiv is x divided by a positive y, rounded up.
func CeilDiv(x, y int64) int64 {
	if x%y > 0 {
		return x/y + 1
	}
	return x / y
}
