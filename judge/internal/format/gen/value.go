package gen

import (
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// searchBudget is how many ranges one search for a possible value may look at.
const searchBudget = 400

// window is the part of v's range to draw from.
func (r *run) window(v *format.Var) solve.Range {
	now := r.solver.Slot(v.Slot)
	reach := r.Magnitude
	switch {
	case r.caution >= 4 && r.caution%2 == 1:
		reach = int64(r.caution / 4) // small values meet most constraints more easily
	case r.caution >= 8: // but the cap itself may be what stands in the way
		reach = expr.Clipped(expr.Mul, reach, 1<<(2*r.caution/3-4))
	}
	if reach <= 0 || r.vars[v.Slot].size {
		return now
	}
	for range v.Places {
		reach = expr.Clipped(expr.Mul, reach, 10)
	}
	near := solve.Point(r.start.Slot(v.Slot).Nearest(0)).Plus(solve.Range{Lo: -reach, Hi: reach})
	return solve.Range{Lo: now.Nearest(near.Lo), Hi: now.Nearest(near.Hi)}
}

// pick draws one value for v.
func (r *run) pick(v *format.Var) int64 { return r.pickFrom(v, r.window(v)) }

func (r *run) pickFrom(v *format.Var, window solve.Range) int64 {
	if r.Max && (r.vars[v.Slot].size || r.made == 0 && r.caution == 0 && v.Scalar() || r.oneIn(3)) {
		return window.Hi
	}
	r.previous = r.edgy(window, r.previous)
	return r.previous
}

// settleOn fixes v at the value wanted, or failing that at the nearest below or above that the rules allow.
func (r *run) settleOn(v *format.Var, want int64, rules []*solve.Constraint) bool {
	now := r.solver.Slot(v.Slot)
	want = now.Nearest(want)
	if len(rules) == 0 && r.taken[v.Slot] == nil {
		r.solver.Set(v.Slot, solve.Point(want))
		return true
	}
	s := search{run: r, v: v, rules: rules}
	if s.fix(want) {
		return true
	}
	up := want < 0 // towards zero first, which keeps within the caps
	for range 2 {
		side := solve.Range{Lo: now.Lo, Hi: want}
		if up {
			side = solve.Range{Lo: want, Hi: now.Hi}
		}
		if s.budget = searchBudget; s.nearest(side, up) {
			return true
		}
		up = !up
	}
	return false
}

// search looks for a value of v that the rules allow.
type search struct {
	*run
	v      *format.Var
	rules  []*solve.Constraint
	budget int
}

func (s *search) fix(value int64) bool {
	return !s.taken[s.v.Slot][value] && s.solver.Try(s.vars[s.v.Slot].load, solve.Point(value), s.rules)
}

// nearest fixes the lowest possible value in within, or the highest unless up. It halves the
// range, so that the solver can rule out many values at once.
func (s *search) nearest(within solve.Range, up bool) bool {
	mark := s.solver.Mark()
	if s.budget--; s.budget < 0 || !s.solver.Try(s.vars[s.v.Slot].load, within, s.rules) {
		return false
	}
	left := s.solver.Slot(s.v.Slot)
	end := left.Hi
	if up {
		end = left.Lo
	}
	if s.fix(end) {
		return true
	}
	if !left.Single() {
		near, far := halves(left, up)
		if s.nearest(near, up) || s.nearest(far, up) {
			return true
		}
	}
	s.solver.Undo(mark)
	return false
}

// halves splits r, less the end that was tried, into the half next to that end and the other.
func halves(r solve.Range, up bool) (near, far solve.Range) {
	middle := r.Lo + int64(r.Width()/2)
	if up {
		return solve.Range{Lo: r.Lo + 1, Hi: middle}, solve.Range{Lo: middle + 1, Hi: r.Hi}
	}
	return solve.Range{Lo: middle + 1, Hi: r.Hi - 1}, solve.Range{Lo: r.Lo, Hi: middle}
}

// add appends the value that v is fixed at; a string copies its element like, if that is not -1.
func (r *run) add(v *format.Var, like int) bool {
	value := r.solver.Slot(v.Slot).Lo
	if v.Kind == format.String {
		text := r.drawText(v, int(value), like)
		r.current.Add(v, value, text)
		return text != nil
	}
	if taken := r.taken[v.Slot]; taken != nil {
		taken[value] = true
	}
	r.current.Add(v, value, nil)
	return true
}
