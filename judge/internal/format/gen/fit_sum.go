package gen

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// trackSum prepares s.choice to keep the sum of a sequence within its limits. It is false if no values can do that.
func (f *fitter) trackSum(s *sequence, sum *accumulator, longest int) bool {
	if f.forward(longest, false) < longest { // this finds the least that a rising sequence can add up to
		return false
	}
	c, limit := &s.choice, f.solver.Slot(sum.Slot).Hi
	c.sum, c.toCome = sum, make([]solve.Range, len(s.ranges)+1)
	for i, r := range slices.Backward(s.ranges) {
		c.toCome[i] = c.toCome[i+1].Plus(r)
	}
	if share := limit / int64(max(1, len(s.plan))); share > 0 {
		c.window = c.window.NearestPart(solve.AtMost(expr.Clipped(expr.Mul, share, 2))) // as in sharedWindow
	}
	if c.toCome[0].Lo > limit {
		f.limitLength(s.length(), countWithinBudget(s.ranges, limit, s.trend))
		return false
	}
	return true
}

// countWithinBudget counts the cells, from the low end of a trend, whose least values add up to no more than budget.
func countWithinBudget(ranges []solve.Range, budget int64, t trend) int {
	for n := range ranges {
		i := n
		if t == falling {
			i = len(ranges) - 1 - n
		}
		budget = expr.Clipped(expr.Sub, budget, ranges[i].Lo)
		if budget < 0 {
			return n
		}
	}
	return len(ranges)
}

// withinSum moves want so that the cells after this one can still bring the sequence's sum within its limits.
func (f *fitter) withinSum(s *sequence, index int, want int64) int64 {
	c := &s.choice
	if c.sum == nil {
		return want
	}
	spare := f.solver.Slot(c.sum.Slot).Minus(solve.Point(c.soFar))
	fits := spare.Minus(c.toCome[index+1])
	own, left := c.toCome[index], int64(len(s.ranges)-index)
	switch s.trend { // moving this cell along the trend moves all the later ones as far
	case rising:
		fits.Hi = min(fits.Hi, expr.Clipped(expr.Add, own.Lo-c.toCome[index+1].Lo, expr.Clipped(expr.Sub, spare.Hi, own.Lo)/left))
	case falling:
		fits.Lo = max(fits.Lo, expr.Clipped(expr.Sub, own.Hi-c.toCome[index+1].Hi, expr.Clipped(expr.Sub, own.Hi, spare.Lo)/left))
	}
	return fits.Nearest(want)
}
