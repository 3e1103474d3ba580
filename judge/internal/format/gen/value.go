package gen

import (
	"cmp"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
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

// target is a slot to be fixed, and the values that it must not take.
type target struct {
	load  *expr.Expr
	taken map[int64]bool
}

// fix calls fixTarget on v's slot.
func (d *valueDrawer) fix(v *format.Var, want int64, rules []*solve.Constraint) bool {
	return d.fixTarget(target{d.vars[v.Slot].load, d.taken[v.Slot]}, want, rules)
}

// fixTarget sets a slot to want, or if the rules do not allow that or it is taken, to the nearest allowed value on
// one side of want. It is false if none was found.
func (d *valueDrawer) fixTarget(t target, want int64, rules []*solve.Constraint) bool {
	const maxRanges = 400
	now := d.solver.Slot(t.load.Slot)
	want = now.Nearest(want)
	if len(rules) == 0 && t.taken == nil {
		d.solver.Set(t.load.Slot, solve.Point(want))
		return true
	}
	if d.fixAt(t, want, rules) {
		return true
	}
	negative := want < 0
	for _, up := range [...]bool{negative, !negative} { // towards zero first, which stays within the caps
		side := solve.Range{Lo: now.Lo, Hi: want}
		if up {
			side = solve.Range{Lo: want, Hi: now.Hi}
		}
		d.rangesLeft = maxRanges
		if d.fixEnd(t, side, up, rules) {
			return true
		}
	}
	return false
}

func (d *valueDrawer) fixAt(t target, value int64, rules []*solve.Constraint) bool {
	return !t.taken[value] && d.solver.Try(t.load, solve.Point(value), rules)
}

// fixEnd fixes t at the lowest allowed value within a range if up is set, and otherwise at the highest.
// It tries that end and then each half of the rest, so that the solver can rule out many values at once.
func (d *valueDrawer) fixEnd(t target, within solve.Range, up bool, rules []*solve.Constraint) bool {
	mark := d.solver.Mark()
	d.rangesLeft--
	if d.rangesLeft < 0 || !d.solver.Try(t.load, within, rules) {
		return false
	}
	r := d.solver.Slot(t.load.Slot)
	middle := r.Lo + int64(r.Width()/2)
	end, near, far := r.Hi, solve.Range{Lo: middle + 1, Hi: r.Hi - 1}, solve.Range{Lo: r.Lo, Hi: middle}
	if up {
		end, near, far = r.Lo, solve.Range{Lo: r.Lo + 1, Hi: middle}, solve.Range{Lo: middle + 1, Hi: r.Hi}
	}
	if d.fixAt(t, end, rules) || !r.Single() && (d.fixEnd(t, near, up, rules) || d.fixEnd(t, far, up, rules)) {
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

// picker proposes single values for vars. It looks only at their present ranges, so a rule may still reject a value.
type picker struct {
	*state
	optimistic bool  // as in strategy
	atBounds   bool  // aim at the upper bound of every value, as the first sub-case does under Request.Max
	magnitude  int64 // Request.Magnitude, as changed by the strategy
	lastValue  int64 // the last value that it drew, which later values sometimes nearly repeat

	keepsStyle   bool // as in strategy
	firstSubCase bool
}

// use sets the strategy for the next try at a sub-case, which may be the first in its file.
func (p *picker) use(s strategy, firstSubCase bool) {
	p.optimistic, p.keepsStyle, p.firstSubCase = s.optimistic, s.keepsStyle, firstSubCase
	p.atBounds = p.request.Max && firstSubCase && s.optimistic
	p.magnitude = cmp.Or(s.smallMagnitude, expr.Clipped(expr.Mul, p.request.Magnitude, 1<<s.magnitudeDoublings))
}

// window is the part of v's present range to draw from. For a size, or with no cap on magnitude, that is all of it.
func (p *picker) window(v *format.Var) solve.Range {
	now, info := p.solver.Slot(v.Slot), &p.vars[v.Slot]
	if p.magnitude <= 0 || info.size || info.position && p.request.Style.FullPositions {
		return now
	}
	return now.NearestPart(p.within(v, p.magnitude))
}

// within returns the values that are at most magnitude from v's allowed value nearest zero.
func (g *Generator) within(v *format.Var, magnitude int64) solve.Range {
	for range v.Places {
		magnitude = expr.Clipped(expr.Mul, magnitude, 10)
	}
	return solve.Point(g.initial.Slot(v.Slot).Nearest(0)).Plus(solve.Range{Lo: -magnitude, Hi: magnitude})
}

func (p *picker) pick(v *format.Var) int64 { return p.pickFrom(v, p.window(v)) }

func (p *picker) pickFrom(v *format.Var, window solve.Range) int64 {
	if values := p.valuesFor(v); values != Varied {
		return p.pickStyled(v, window, values)
	}
	if p.request.Max && (p.vars[v.Slot].size || p.atBounds && v.Scalar() || p.random.oneIn(3)) {
		return window.Hi
	}
	if members := membersIn(v, window); len(members) > 0 {
		return choose(&p.random, members...)
	}
	p.lastValue = p.random.edgeCase(window, p.lastValue)
	return p.lastValue
}

// membersIn returns those of v's Members that are in r. A value drawn from all of r would mostly fall in a gap.
func membersIn(v *format.Var, r solve.Range) []int64 {
	if v.Members == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.Members), func(value int64) bool { return !r.Has(value) })
}

// field is a number that depends on no other, and the byte that follows it in the input.
type field struct {
	v         *format.Var
	window    solve.Range
	separator byte
}

// independentFields lists the fields of a sub-case that has only such numbers, and is nil for any other sub-case.
// Solutions answer these sub-cases fastest, so they get a path with no solver, which keeps up with a stress test.
func (p *picker) independentFields() []field {
	if len(p.undecided) > 0 {
		return nil
	}
	p.use(p.strategies[0], true)
	var fields []field
	for _, b := range p.spec.Blocks {
		if b.Count != nil {
			return nil
		}
		for _, v := range b.Vars {
			if !v.Scalar() || v.Kind == format.String {
				return nil
			}
			fields = append(fields, field{v, p.window(v), ' '})
		}
		fields[len(fields)-1].separator = '\n'
	}
	return fields
}

// appendFields picks a value for each field, and appends the sub-case that they make.
func (p *picker) appendFields(out []byte, fields []field) []byte {
	for i := range fields {
		f := &fields[i]
		value := p.pickFrom(f.v, f.window)
		p.current.Slots[f.v.Slot] = value
		out = append(format.AppendNumber(out, value, f.v.Places), f.separator)
	}
	p.atBounds, p.firstSubCase = false, false // the next sub-case is not the first
	return out
}
