package solve

import (
	"math"
	"slices"

	"cpjudge/judge/internal/format/expr"
)

// Range returns a range that contains every value that e can take.
func (s *Solver) Range(e *expr.Expr) Range {
	switch e.Op {
	case expr.Const:
		return Point(e.Value)
	case expr.Slot:
		r := s.slots[e.Slot].Range
		s.sawRange = s.sawRange || !r.Single()
		return r
	}
	x, y := s.operands(e)
	result, fits := resultRange(e.Op, x, y)
	s.sawRange, s.mayOverflow = s.sawRange || e.Op.GivesRange(), s.mayOverflow || !fits
	return result
}

func (s *Solver) operands(e *expr.Expr) (x, y Range) {
	if e.Y != nil {
		y = s.Range(e.Y)
	}
	return s.Range(e.X), y
}

// narrow drops values from e's slots that would put e outside want. It is false if e cannot be in want.
func (s *Solver) narrow(e *expr.Expr, want Range) bool { return s.narrowFrom(e, s.Range(e), want) }

// narrowFrom is narrow for a caller that already knows e's present range.
func (s *Solver) narrowFrom(e *expr.Expr, now, want Range) bool {
	z := now.Intersect(want)
	switch {
	case z.Empty():
		return false
	case z == now:
		return true
	case e.Op == expr.Slot:
		return s.narrowSlot(e.Slot, z)
	}
	s.Steps++
	x, y := s.operands(e)
	toX, toY := invert(e.Op, z, x, y)
	return s.narrowFrom(e.X, x, toX) && (e.Y == nil || s.narrowFrom(e.Y, y, toY))
}

func (s *Solver) narrowSlot(slot int, want Range) bool {
	now := s.slots[slot]
	z := now.Intersect(want)
	switch {
	case z.Empty():
		return false
	case z == now.Range || s.narrowable != nil && !slices.Contains(s.narrowable, slot):
		return true
	case now.frozen:
		return false
	}
	s.Set(slot, z)
	return true
}

// invert works backwards: if the result of op is in z, it returns ranges that the operands x and y must be in.
func invert(op expr.Op, z, x, y Range) (toX, toY Range) {
	switch op {
	case expr.Add:
		return z.Minus(y), z.Minus(x)
	case expr.Sub:
		return z.Plus(y), x.Minus(z)
	case expr.Mul:
		return factor(z, y), factor(z, x)
	case expr.Div:
		if y.Lo > 0 {
			return z.Times(y).Plus(Range{0, y.Hi - 1}), y
		}
	case expr.Mod:
		if y.Lo > 0 && y.Single() {
			return withRemainder(x, y.Lo, z), y
		}
	case expr.Min:
		return minOperand(z, y), minOperand(z, x)
	case expr.Max:
		return minOperand(z.negated(), y.negated()).negated(), minOperand(z.negated(), x.negated()).negated()
	case expr.Abs:
		return x.Intersect(z).Hull(x.Intersect(z.negated())), y
	case expr.Differ:
		if z.Lo == 1 {
			return x.unequalTo(y), y.unequalTo(x)
		}
		return y, x
	case expr.SumOf:
		return summands(z, x, y)
	case expr.UpTo:
		return AtLeast(z.Lo), y
	}
	return x, y
}

// minOperand is the range of one operand of a min, given the range z of the result and that of the other operand.
func minOperand(z, other Range) Range {
	if other.Lo > z.Hi {
		return z
	}
	return AtLeast(z.Lo)
}

// withRemainder moves the bounded ends of x inwards until their remainders are as wanted.
func withRemainder(x Range, divisor int64, want Range) Range {
	mod := func(n int64) int64 { return expr.Clipped(expr.Mod, n, divisor) }
	if r := mod(x.Lo); x.Lo != math.MinInt64 && !want.Has(r) {
		x.Lo = expr.Clipped(expr.Add, x.Lo, mod(want.Lo-r))
	}
	if r := mod(x.Hi); x.Hi != math.MaxInt64 && !want.Has(r) {
		x.Hi = expr.Clipped(expr.Sub, x.Hi, mod(r-want.Hi))
	}
	return x
}

// summands narrows the number of terms in a sum and the range of each. A sum of 10 has at most 5 terms of 2 or more.
func summands(sum, count, each Range) (toCount, toEach Range) {
	toCount, toEach = count, each
	if each.Lo > 0 && sum.Hi != math.MaxInt64 {
		toCount.Hi = sum.Hi / each.Lo
	}
	if each.Hi > 0 && sum.Lo > 0 {
		toCount.Lo = CeilDiv(sum.Lo, each.Hi)
	}
	if count.Lo > 0 {
		toEach = sum.Minus(count.Minus(Point(1)).Times(each))
	}
	return toCount, toEach
}
