package gen

import (
	"cmp"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// picker proposes single values for vars. It looks only at their present ranges, so a rule may still reject a value.
type picker struct {
	*state
	optimistic bool  // as in strategy
	atBounds   bool  // aim at the upper bound of every value, as the first sub-case does under Request.Max
	magnitude  int64 // Request.Magnitude, as changed by the strategy
}

// use sets the strategy for the next try at a sub-case, which may be the first in its file.
func (p *picker) use(s strategy, firstSubCase bool) {
	p.optimistic = s.optimistic
	p.atBounds = p.request.Max && firstSubCase && s.optimistic
	p.magnitude = cmp.Or(s.smallMagnitude, expr.Clipped(expr.Mul, p.request.Magnitude, 1<<s.magnitudeDoublings))
}

// window is the part of v's present range to draw from. For a size, or with no cap on magnitude, that is all of it.
func (p *picker) window(v *format.Var) solve.Range {
	now, magnitude := p.solver.Slot(v.Slot), p.magnitude
	if magnitude <= 0 || p.vars[v.Slot].size {
		return now
	}
	for range v.Places {
		magnitude = expr.Clipped(expr.Mul, magnitude, 10)
	}
	near := solve.Point(p.initial.Slot(v.Slot).Nearest(0)).Plus(solve.Range{Lo: -magnitude, Hi: magnitude})
	return solve.Range{Lo: now.Nearest(near.Lo), Hi: now.Nearest(near.Hi)}
}

func (p *picker) pick(v *format.Var) int64 { return p.pickFrom(v, p.window(v)) }

func (p *picker) pickFrom(v *format.Var, window solve.Range) int64 {
	if p.request.Max && (p.vars[v.Slot].size || p.atBounds && v.Scalar() || p.random.oneIn(3)) {
		return window.Hi
	}
	r := &p.random
	r.lastValue = r.edgeCase(window, r.lastValue)
	return r.lastValue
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
	p.use(strategy{optimistic: true}, true)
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
	p.atBounds = false // the next sub-case is not the first
	return out
}
