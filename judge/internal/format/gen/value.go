package gen

import (
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// noCopy, in place of the index of an earlier row or element to copy, asks for a new one.
const noCopy = -1

// valueDrawer fixes a var at a value that the rules allow, and adds that value to the current sub-case.
type valueDrawer struct {
	*state
	text       textMaker
	taken      []map[int64]bool // by slot: the values so far, for a distinct var that rules may push off its plan
	rangesLeft int              // how many more ranges fixEnd may look at
}

// fix sets v's slot to want, or if the rules do not allow that or it is taken, to the nearest allowed value on one
// side of want. It is false if none was found.
func (d *valueDrawer) fix(v *format.Var, want int64, rules []*solve.Constraint) bool {
	const maxRanges = 400
	now := d.solver.Slot(v.Slot)
	want = now.Nearest(want)
	if len(rules) == 0 && d.taken[v.Slot] == nil {
		d.solver.Set(v.Slot, solve.Point(want))
		return true
	}
	if d.fixAt(v, want, rules) {
		return true
	}
	negative := want < 0
	for _, up := range [...]bool{negative, !negative} { // towards zero first, which stays within the caps
		side := solve.Range{Lo: now.Lo, Hi: want}
		if up {
			side = solve.Range{Lo: want, Hi: now.Hi}
		}
		d.rangesLeft = maxRanges
		if d.fixEnd(v, side, up, rules) {
			return true
		}
	}
	return false
}

func (d *valueDrawer) fixAt(v *format.Var, value int64, rules []*solve.Constraint) bool {
	return !d.taken[v.Slot][value] && d.solver.Try(d.vars[v.Slot].load, solve.Point(value), rules)
}

// fixEnd fixes v at the lowest allowed value within a range if up is set, and otherwise at the highest.
// It tries that end and then each half of the rest, so that the solver can rule out many values at once.
func (d *valueDrawer) fixEnd(v *format.Var, within solve.Range, up bool, rules []*solve.Constraint) bool {
	mark := d.solver.Mark()
	d.rangesLeft--
	if d.rangesLeft < 0 || !d.solver.Try(d.vars[v.Slot].load, within, rules) {
		return false
	}
	r := d.solver.Slot(v.Slot)
	middle := r.Lo + int64(r.Width()/2)
	end, near, far := r.Hi, solve.Range{Lo: middle + 1, Hi: r.Hi - 1}, solve.Range{Lo: r.Lo, Hi: middle}
	if up {
		end, near, far = r.Lo, solve.Range{Lo: r.Lo + 1, Hi: middle}, solve.Range{Lo: middle + 1, Hi: r.Hi}
	}
	if d.fixAt(v, end, rules) || !r.Single() && (d.fixEnd(v, near, up, rules) || d.fixEnd(v, far, up, rules)) {
		return true
	}
	d.solver.Undo(mark)
	return false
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
