package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// findRoles marks the vars that a Style treats differently: the X and N of X <= N, and the L and R of L <= R.
func (g *Generator) findRoles() {
	for _, rule := range g.spec.Rules {
		if rule.Relation != expr.AtMost && rule.Relation != expr.Less {
			continue
		}
		lower, higher := g.spec.VarsIn(rule.Left.Slots()), g.spec.VarsIn(rule.Right.Slots())
		if len(lower) != 1 || len(higher) != 1 {
			continue
		}
		switch low, high := lower[0], higher[0]; {
		case high.Scalar() && high.Slot < low.Slot:
			g.vars[high.Slot].limitsOthers = true
			if g.initial.Slot(high.Slot).Hi <= valueLimit {
				g.vars[low.Slot].position, g.vars[high.Slot].position = true, true
			}
		case low.Slot < high.Slot && low.Scalar() == high.Scalar() && !g.vars[high.Slot].size:
			g.vars[low.Slot].rangeEnd = high
		}
	}
	for _, v := range slices.Backward(g.spec.Vars) {
		if info := &g.vars[v.Slot]; info.rangeEnd != nil && g.vars[info.rangeEnd.Slot].position {
			info.position = true
			g.markQueryRange(v, info.rangeEnd)
		}
	}
}

func (g *Generator) markQueryRange(start, end *format.Var) {
	isAskedAbout := func(v *format.Var) bool { return v.Block != start.Block && (!v.Scalar() || v.Kind == format.String) }
	if slices.ContainsFunc(g.spec.Vars, isAskedAbout) {
		g.vars[start.Slot].queryRange, g.vars[end.Slot].queryRange = true, true
	}
}

// orderRanges swaps the planned ends of each range in b that is the wrong way round. Otherwise its end would be
// raised to its start, and half of all random ranges would have one element.
func (p *planner) orderRanges(b *format.Block) {
	isFreeColumn := func(v *format.Var) bool {
		return v != nil && v.Block == b && v.Len == nil && !p.vars[v.Slot].hasProperty() && p.picker.valuesFor(v) == Random
	}
	for _, v := range b.Vars {
		end := p.vars[v.Slot].rangeEnd
		if !isFreeColumn(v) || !isFreeColumn(end) || len(p.planned[v.Slot]) != len(p.planned[end.Slot]) {
			continue
		}
		starts, ends := p.planned[v.Slot], p.planned[end.Slot]
		for i := range starts {
			starts[i], ends[i] = min(starts[i], ends[i]), max(starts[i], ends[i])
		}
	}
}
