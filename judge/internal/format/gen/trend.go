package gen

import (
	"math"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// trend is the way in which rules between neighbours push a sequence. Values that were picked with no regard to it
// would reach the end of their range within a few steps, and then have to stay there.
type trend int8

const (
	falling trend = iota - 1
	level
	rising
)

// order says that a rule keeps one element from being much above another.
type order struct{ lower, higher *format.Element }

// findTrends finds the sequences that rules push up or down: those on a cycle of orders that leads from an element
// to its neighbour, as L and R are in L_i <= R_i < L_{i+1}.
func (g *Generator) findTrends(rules []*format.IndexedRule) {
	var orders []order
	for _, r := range rules {
		if len(r.Elements) != 2 || !r.IsPlacedBy(r.Elements[1]) || len(r.Letters) == 0 {
			continue
		}
		for _, o := range [...]order{{r.Elements[0], r.Elements[1]}, {r.Elements[1], r.Elements[0]}} {
			if g.keepsInOrder(r, o) {
				orders = append(orders, o)
			}
		}
	}
	for _, o := range orders {
		above := g.reachable(orders, o.higher, func(o order) (from, to *format.Element) { return o.lower, o.higher })
		below := g.reachable(orders, o.lower, func(o order) (from, to *format.Element) { return o.higher, o.lower })
		for _, sequence := range above {
			if slices.Contains(below, sequence) {
				sequence.follow(o)
			}
		}
	}
}

// keepsInOrder tries r with one element in the middle of a wide range, and reports whether that leaves the other
// much more room above than below.
func (g *Generator) keepsInOrder(r *format.IndexedRule, o order) bool {
	const middle, top, muchMore = 1 << 24, 1 << 30, 64
	solver := g.initial.Clone()
	solver.Set(o.lower.Slot, solve.Point(middle))
	solver.Set(o.higher.Slot, solve.Range{Lo: 0, Hi: top})
	for _, letter := range r.Letters {
		solver.Set(letter, solve.Point(1))
	}
	if !solver.ApplyAll([]*solve.Constraint{solve.NewConstraint(r.Origin, r.Comparison)}) {
		return false
	}
	left := solver.Slot(o.higher.Slot)
	return left.Lo > middle/2 && (middle-left.Lo)*muchMore < left.Hi-middle
}

// reachable lists the sequence of start, and those that orders lead to from it in the direction that ends gives.
func (g *Generator) reachable(orders []order, start *format.Element, ends func(order) (from, to *format.Element)) []*sequenceInfo {
	found := []*sequenceInfo{g.sequenceOf(start)}
	for i := 0; i < len(found); i++ {
		for _, o := range orders {
			from, to := ends(o)
			if g.sequenceOf(from) == found[i] && !slices.Contains(found, g.sequenceOf(to)) {
				found = append(found, g.sequenceOf(to))
			}
		}
	}
	return found
}

// follow sets the trend that o gives, if its elements are a fixed distance apart.
func (s *sequenceInfo) follow(o order) {
	lower, higher := o.lower.Subscripts, o.higher.Subscripts
	for i := range min(len(lower), len(higher)) {
		lowerBase, from := lower[i].Offset.CutConstant()
		higherBase, to := higher[i].Offset.CutConstant()
		from, to = from+o.lower.Var.FirstPosition(lower[i].Axis), to+o.higher.Var.FirstPosition(higher[i].Axis)
		if lowerBase.Key() != higherBase.Key() || lower[i].Letter != higher[i].Letter || from == to {
			continue
		}
		direction := trend(min(1, max(-1, to-from)))
		if i == len(lower)-1 {
			s.trend, s.neighbourDistance = direction, int(min(max(to-from, from-to, 1), valueLimit))
		} else {
			s.rowTrend = direction
		}
	}
}

// sortByTrend puts values in the order that t asks for, if any.
func sortByTrend(values []int64, t trend) {
	if t != level {
		slices.Sort(values)
	}
	if t == falling {
		slices.Reverse(values)
	}
}

// stepStyle is a way to spend the room that a rising or falling sequence has.
type stepStyle uint8

const (
	randomSteps stepStyle = iota
	equalSteps
	smallestSteps
	fewLeaps
)

// draw chooses how far a value goes beyond the least that it must. room is what the values that are
// left, this one included, have between them.
func (s stepStyle) draw(r *random, room uint64, left int) uint64 {
	const leaps = 4
	n := uint64(left)
	switch s {
	case equalSteps:
		return room / n
	case smallestSteps:
		return 0
	case fewLeaps:
		if r.upTo(n-1) >= leaps {
			return 0
		}
		return r.upTo(room / 2)
	}
	// The mean is room/n. Rounding at random keeps that true when there is less room than there are values.
	return (r.upTo(2*min(room, math.MaxInt64/2)) + r.upTo(n-1)) / n
}

// beyond is the value that lies a step from the end of a range at which t starts, or else its other end.
func (t trend) beyond(r solve.Range, step uint64) int64 {
	if t == falling {
		return r.Hi - int64(min(step, r.Width()))
	}
	return r.Lo + int64(min(step, r.Width()))
}

// share is the part of a range that row number row of rows may reach, if t is the trend from row to row.
func (t trend) share(r solve.Range, row, rows int) solve.Range {
	end := t.beyond(r, r.Width()/uint64(rows)*uint64(row+1))
	switch {
	case t == rising && row < rows-1:
		r.Hi = end
	case t == falling && row < rows-1:
		r.Lo = end
	}
	return r
}
