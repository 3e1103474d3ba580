package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// aim is how the fitter chooses among the values that the cells of a strand can take.
type aim struct {
	manner manner
	done   int            // how many cells are fixed, which is the index in the plan of the next
	taken  map[int64]bool // the values that it must avoid
	window solve.Range    // the values that it prefers

	stride  stride        // for byStrides
	limits  []solve.Range // for byStrides: the ranges before any cell was fixed
	sharing int           // for byStrides: how many strands share the room
	tree    treeShape     // for likeParents

	sum    *accumulator  // if a sum of just these values is limited
	soFar  int64         // of that sum
	toCome []solve.Range // by index: the sum of the ranges from there on
}

type manner uint8

const (
	planOrNearest manner = iota // the planned value, or else the nearest, which makes ramps
	planOrAny                   // the planned value, or else any, which makes random walks
	planOrSwap                  // the planned value, or else a later one, which keeps a permutation whole
	byStrides
	likeParents
)

// takeAim chooses an aim for each strand that has a plan. It is false if the strands turn out not to fit.
func (f *fitter) takeAim(longest int) bool {
	trending := 0
	for _, s := range f.strands {
		if s.trend != level {
			trending++
		}
	}
	for _, s := range f.strands {
		if s.plan != nil {
			s.aim = aim{sharing: trending}
			f.chooseManner(s)
		}
	}
	for _, s := range f.strands {
		if s.plan == nil || s.axis == format.CharAxis || f.vars[s.v.Slot].sum == nil {
			continue
		}
		if f.forward(longest, false) < longest { // this finds the least that a rising sequence can add up to
			return false
		}
		s.aim.sum, s.aim.toCome = f.vars[s.v.Slot].sum, make([]solve.Range, len(s.ranges)+1)
		for i, r := range slices.Backward(s.ranges) {
			s.aim.toCome[i] = s.aim.toCome[i+1].Plus(r)
		}
		if share := f.solver.Slot(s.aim.sum.Slot).Hi / int64(max(1, len(s.plan))); share > 0 {
			s.aim.window = s.aim.window.NearestPart(solve.AtMost(expr.Clipped(expr.Mul, share, 2))) // as in sharedWindow
		}
		if s.aim.toCome[0].Lo > f.solver.Slot(s.aim.sum.Slot).Hi {
			f.limitLength(s.length(), affordable(s.ranges, f.solver.Slot(s.aim.sum.Slot).Hi, s.trend))
			return false
		}
	}
	return true
}

// affordable counts the cells, from the low end of a trend, whose least values add up to no more than budget.
func affordable(ranges []solve.Range, budget int64, t trend) int {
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

func (f *fitter) chooseManner(s *strand) {
	a, info, r := &s.aim, &f.vars[s.v.Slot], &f.random
	a.manner = choose(r, planOrNearest, planOrAny, planOrAny)
	if s.axis == format.CharAxis {
		a.taken, a.window = info.alphabet.gaps, info.alphabet.bounds
		sortByTrend(s.plan, s.trend)
		return
	}
	a.taken, a.window = f.values.taken[s.v.Slot], f.picker.window(s.v)
	if s.v.Matrix() {
		rows, _ := fixedLength(f.solver, s.v.Block.Count)
		a.window = s.rowTrend.share(a.window, s.start[format.RowAxis], rows)
	}
	switch {
	case info.tuples != nil || info.graph != nil:
		a.manner = planOrNearest
	case a.taken != nil:
		a.manner = planOrSwap
		sortByTrend(s.plan, s.trend)
		movePinnedValues(s)
	case s.trend != level:
		a.manner, a.limits = byStrides, slices.Clone(s.ranges)
		a.stride = choose(r, randomSteps, randomSteps, randomSteps, randomSteps, equalSteps, smallestSteps, fewLeaps)
	case s.likeATree && !r.oneIn(8):
		a.manner, a.tree = likeParents, chooseTreeShape(r, len(s.plan)+1)
	}
}

// movePinnedValues swaps each value that only one cell can have, as with P_N = 1, into that cell's place in the plan.
func movePinnedValues(s *strand) {
	if len(s.plan) != len(s.ranges) || !slices.ContainsFunc(s.ranges, solve.Range.Single) {
		return
	}
	indexOf := make(map[int64]int, len(s.plan))
	for i, value := range s.plan {
		indexOf[value] = i
	}
	for i, r := range s.ranges {
		if from, planned := indexOf[r.Lo]; planned && r.Single() {
			s.plan[i], s.plan[from] = s.plan[from], s.plan[i]
			indexOf[s.plan[i]], indexOf[s.plan[from]] = i, from
		}
	}
}

// fixCell gives the cell that is loaded a value, and writes that into the plan.
func (f *fitter) fixCell(s *strand, index int) bool {
	a, cell := &s.aim, target{f.cell, s.aim.taken}
	if a.done == len(s.plan) { // the edges of a graph that cannot have so many
		return false
	}
	if a.manner == planOrSwap {
		f.swapUntilAllowed(s, index)
	}
	if !f.values.fixTarget(cell, f.withinSum(s, index, f.want(s, index)), f.constraints) {
		return false
	}
	value := f.solver.Slot(f.cell.Slot).Lo
	s.plan[a.done], a.soFar = value, expr.Clipped(expr.Add, a.soFar, value)
	a.done++
	if a.taken != nil && s.axis != format.CharAxis {
		a.taken[value] = true
	}
	return true
}

// releaseTaken forgets the values that the fitter has taken, so that they can be drawn.
func (f *fitter) releaseTaken() {
	for _, s := range f.strands {
		for i := 0; i < s.aim.done && s.axis != format.CharAxis; i++ {
			delete(s.aim.taken, s.plan[i])
		}
	}
}

// swapUntilAllowed brings later values of the plan forward until the cell that is loaded can have one.
func (f *fitter) swapUntilAllowed(s *strand, index int) {
	const maxSwaps = 16
	rest := s.plan[s.aim.done:]
	allowed := func(value int64) bool {
		defer f.solver.Undo(f.solver.Mark())
		return f.values.fixAt(target{f.cell, s.aim.taken}, value, f.constraints)
	}
	for swaps := 0; swaps < maxSwaps && len(rest) > 1 && !allowed(rest[0]); swaps++ {
		other := 1 + int(f.random.logUniform(uint64(len(rest)-2)))
		if !s.ranges[index+other].Single() && allowed(rest[other]) {
			rest[0], rest[other] = rest[other], rest[0]
		}
	}
}

// want is the value that the cell that is loaded should have, if its links allow.
func (f *fitter) want(s *strand, index int) int64 {
	a, allowed := &s.aim, f.solver.Slot(f.cell.Slot)
	planned, preferred := s.plan[a.done], allowed.NearestPart(a.window)
	switch {
	case a.manner == byStrides:
		return f.nextOfTrend(s, index, allowed)
	case a.manner == likeParents:
		if allowed.Width() <= uint64(len(s.plan)) { // they are positions, which Request.Magnitude does not cap
			preferred = allowed
		}
		return preferred.Lo + int64(a.tree.parent(&f.random, int(min(preferred.Width(), 1<<30))+1))
	case s.rowTrend != level && !preferred.Has(planned), a.manner == planOrAny && !allowed.Has(planned):
		return f.random.uniform(preferred)
	}
	return planned
}

// nextOfTrend is want for a strand that rises or falls.
func (f *fitter) nextOfTrend(s *strand, index int, allowed solve.Range) int64 {
	a, left := &s.aim, 1+(len(s.plan)-s.aim.done-1)/s.reach
	room := a.limits[index] // allowed may be narrower, if the rules limit each step
	if s.trend == rising {
		room.Lo = allowed.Lo
	} else {
		room.Hi = allowed.Hi
	}
	room = room.NearestPart(a.window)
	startsAnywhere := a.done == 0 && a.stride == smallestSteps && s.rowTrend == level
	switch {
	case startsAnywhere, left == 1 && a.stride != smallestSteps && s == f.strands[len(f.strands)-1] && s.rowTrend == level:
		return f.picker.pickFrom(s.v, room)
	case a.done == 0 && f.random.oneIn(2):
		return s.trend.beyond(room, 0)
	}
	return s.trend.beyond(room, a.stride.step(&f.random, room.Width(), left*a.sharing))
}

// withinSum moves want so that the cells after this one can still bring the strand's sum within its limits.
func (f *fitter) withinSum(s *strand, index int, want int64) int64 {
	a := &s.aim
	if a.sum == nil {
		return want
	}
	spare := f.solver.Slot(a.sum.Slot).Minus(solve.Point(a.soFar))
	fits := spare.Minus(a.toCome[index+1])
	own, left := a.toCome[index], int64(len(s.ranges)-index)
	switch s.trend { // moving this cell along the trend moves all the later ones as far
	case rising:
		fits.Hi = min(fits.Hi, expr.Clipped(expr.Add, own.Lo-a.toCome[index+1].Lo, expr.Clipped(expr.Sub, spare.Hi, own.Lo)/left))
	case falling:
		fits.Lo = max(fits.Lo, expr.Clipped(expr.Sub, own.Hi-a.toCome[index+1].Hi, expr.Clipped(expr.Sub, own.Hi, spare.Lo)/left))
	}
	return fits.Nearest(want)
}
