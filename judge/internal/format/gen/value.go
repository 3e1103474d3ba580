package gen

import (
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// noCopy, in place of the index of an earlier row or element to copy, asks for a new one.
const noCopy = -1

// valueDrawer fixes a var at a value that the rules allow, and adds that value to the current sub-case.
type valueDrawer struct {
	*state
	text  textMaker
	taken []map[int64]bool // by slot: the values so far, for a distinct var that rules may push off its plan
}

func newValueDrawer(s *state) *valueDrawer {
	text := textMaker{state: s, styles: make([]textStyle, len(s.vars))}
	return &valueDrawer{state: s, text: text, taken: make([]map[int64]bool, len(s.vars))}
}

// fix sets v's slot to want, or if the rules do not allow that, to a value near it. It is false if none was found.
func (d *valueDrawer) fix(v *format.Var, want int64, rules []*solve.Constraint) bool {
	want = d.solver.Slot(v.Slot).Nearest(want)
	if len(rules) == 0 && d.taken[v.Slot] == nil {
		d.solver.Set(v.Slot, solve.Point(want))
		return true
	}
	search := search{solver: d.solver, load: d.vars[v.Slot].load, rules: rules, taken: d.taken[v.Slot]}
	return search.fixNear(want)
}

// add appends the value that v is fixed at. For a string that is a length, and it may repeat element copyOf.
func (d *valueDrawer) add(v *format.Var, copyOf int) bool {
	value := d.solver.Slot(v.Slot).Lo
	if v.Kind == format.String {
		text := d.text.draw(v, int(value), copyOf)
		d.current.Add(v, value, text)
		return text != nil
	}
	if taken := d.taken[v.Slot]; taken != nil {
		taken[value] = true
	}
	d.current.Add(v, value, nil)
	return true
}

// search looks for a value of one slot that the rules allow and that is not taken.
type search struct {
	solver     *solve.Solver
	load       *expr.Expr // reads the slot
	rules      []*solve.Constraint
	taken      map[int64]bool
	rangesLeft int // how many more ranges fixEnd may look at
}

// fixNear fixes the slot at want, which is in its range, or else at the nearest allowed value on one side of want.
func (s *search) fixNear(want int64) bool {
	const maxRanges = 400
	now := s.solver.Slot(s.load.Slot)
	if s.fixAt(want) {
		return true
	}
	negative := want < 0
	for _, up := range [...]bool{negative, !negative} { // towards zero first, which stays within the caps
		side := solve.Range{Lo: now.Lo, Hi: want}
		if up {
			side = solve.Range{Lo: want, Hi: now.Hi}
		}
		s.rangesLeft = maxRanges
		if s.fixEnd(side, up) {
			return true
		}
	}
	return false
}

func (s *search) fixAt(value int64) bool {
	return !s.taken[value] && s.solver.Try(s.load, solve.Point(value), s.rules)
}

// fixEnd fixes the slot at the lowest allowed value within a range if up is set, and otherwise at the highest.
// It tries that end and then each half of the rest, so that the solver can rule out many values at once.
func (s *search) fixEnd(within solve.Range, up bool) bool {
	mark := s.solver.Mark()
	s.rangesLeft--
	if s.rangesLeft < 0 || !s.solver.Try(s.load, within, s.rules) {
		return false
	}
	r := s.solver.Slot(s.load.Slot)
	middle := r.Lo + int64(r.Width()/2)
	end, near, far := r.Hi, solve.Range{Lo: middle + 1, Hi: r.Hi - 1}, solve.Range{Lo: r.Lo, Hi: middle}
	if up {
		end, near, far = r.Lo, solve.Range{Lo: r.Lo + 1, Hi: middle}, solve.Range{Lo: middle + 1, Hi: r.Hi}
	}
	if s.fixAt(end) || !r.Single() && (s.fixEnd(near, up) || s.fixEnd(far, up)) {
		return true
	}
	s.solver.Undo(mark)
	return false
}
