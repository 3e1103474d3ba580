package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// valueChoice is how the fitter chooses among the values that the cells of a sequence can take.
type valueChoice struct {
	method choiceMethod
	done   int            // how many cells are fixed, which is the index in the plan of the next
	taken  map[int64]bool // the values that it must avoid
	window solve.Range    // the values that it prefers

	steps   stepStyle     // for alongTrend
	limits  []solve.Range // for alongTrend: the ranges before any cell was fixed
	sharing int           // for alongTrend: how many sequences share the room
	tree    treeShape     // for asParent

	sum    *accumulator  // if a sum of just these values is limited
	soFar  int64         // of that sum
	toCome []solve.Range // by index: the sum of the ranges from there on
}

type choiceMethod uint8

const (
	planOrNearest choiceMethod = iota // the planned value, or else the nearest, which makes ramps
	planOrAny                         // the planned value, or else any, which makes random walks
	planOrSwap                        // the planned value, or else a later one, which keeps a permutation whole
	alongTrend
	asParent
)

// prepareChoices sets the choice of each sequence that has a plan. It is false if the sequences turn out not to fit.
func (f *fitter) prepareChoices(longest int) bool {
	trending := 0
	for _, s := range f.sequences {
		if s.trend != level {
			trending++
		}
	}
	for _, s := range f.sequences {
		if s.plan != nil {
			s.choice = valueChoice{sharing: trending}
			f.chooseMethod(s)
		}
	}
	for _, s := range f.sequences {
		sum := f.vars[s.v.Slot].sum
		if s.plan != nil && s.axis != format.CharAxis && sum != nil && !f.trackSum(s, sum, longest) {
			return false
		}
	}
	return true
}

func (f *fitter) chooseMethod(s *sequence) {
	c, info, r := &s.choice, &f.vars[s.v.Slot], &f.random
	c.method = choose(r, planOrNearest, planOrAny, planOrAny)
	if s.axis == format.CharAxis {
		c.taken, c.window = info.alphabet.gaps, info.alphabet.bounds
		sortByTrend(s.plan, s.trend)
		return
	}
	c.taken, c.window = f.values.taken[s.v.Slot], f.picker.window(s.v)
	if s.v.Matrix() {
		rows, _ := fixedLength(f.solver, s.v.Block.Count)
		c.window = s.rowTrend.share(c.window, s.start[format.RowAxis], rows)
	}
	switch {
	case info.tuples != nil || info.graph != nil:
		c.method = planOrNearest
	case c.taken != nil:
		c.method = planOrSwap
		sortByTrend(s.plan, s.trend)
		movePinnedValues(s)
	case s.trend != level:
		c.method, c.limits = alongTrend, slices.Clone(s.ranges)
		c.steps = choose(r, randomSteps, randomSteps, randomSteps, randomSteps, equalSteps, smallestSteps, fewLeaps)
	case s.boundByPosition && (!r.oneIn(8) || f.request.Style.Tree != AnyTree):
		c.method, c.tree = asParent, chooseTreeShape(r, len(s.plan)+1, f.request.Style.Tree)
	}
}

// movePinnedValues swaps each value that only one cell can have, as with P_N = 1, into that cell's place in the plan.
func movePinnedValues(s *sequence) {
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
func (f *fitter) fixCell(s *sequence, index int) bool {
	c, cell := &s.choice, target{f.cell, s.choice.taken}
	if c.done == len(s.plan) { // the edges of a graph that cannot have so many
		return false
	}
	if c.method == planOrSwap {
		f.swapUntilAllowed(s, index)
	}
	if !f.values.fixTarget(cell, f.withinSum(s, index, f.wantedValue(s, index)), f.constraints) {
		return false
	}
	value := f.solver.Slot(f.cell.Slot).Lo
	s.plan[c.done], c.soFar = value, expr.Clipped(expr.Add, c.soFar, value)
	c.done++
	if c.taken != nil && s.axis != format.CharAxis {
		c.taken[value] = true
	}
	return true
}

// releaseTaken forgets the values that the fitter has taken, so that they can be drawn.
func (f *fitter) releaseTaken() {
	for _, s := range f.sequences {
		for i := 0; i < s.choice.done && s.axis != format.CharAxis; i++ {
			delete(s.choice.taken, s.plan[i])
		}
	}
}

// swapUntilAllowed brings later values of the plan forward until the cell that is loaded can have one.
func (f *fitter) swapUntilAllowed(s *sequence, index int) {
	const maxSwaps = 16
	rest := s.plan[s.choice.done:]
	allowed := func(value int64) bool {
		defer f.solver.Undo(f.solver.Mark())
		return f.values.fixAt(target{f.cell, s.choice.taken}, value, f.constraints)
	}
	for swaps := 0; swaps < maxSwaps && len(rest) > 1 && !allowed(rest[0]); swaps++ {
		other := 1 + int(f.random.logUniform(uint64(len(rest)-2)))
		if !s.ranges[index+other].Single() && allowed(rest[other]) {
			rest[0], rest[other] = rest[other], rest[0]
		}
	}
}

// wantedValue is the value that the cell that is loaded should have, if its links allow.
func (f *fitter) wantedValue(s *sequence, index int) int64 {
	c, allowed := &s.choice, f.solver.Slot(f.cell.Slot)
	planned, preferred := s.plan[c.done], allowed.NearestPart(c.window)
	switch {
	case c.method == alongTrend:
		return f.nextOfTrend(s, index, allowed)
	case c.method == asParent:
		if allowed.Width() <= uint64(len(s.plan)) { // they are positions, which Request.Magnitude does not cap
			preferred = allowed
		}
		return preferred.Lo + int64(c.tree.parent(&f.random, int(min(preferred.Width(), 1<<30))+1))
	case s.rowTrend != level && !preferred.Has(planned), c.method == planOrAny && !allowed.Has(planned):
		return f.random.uniform(preferred)
	}
	return planned
}

// nextOfTrend is wantedValue for a sequence that rises or falls.
func (f *fitter) nextOfTrend(s *sequence, index int, allowed solve.Range) int64 {
	c, left := &s.choice, 1+(len(s.plan)-s.choice.done-1)/s.neighbourDistance
	room := c.limits[index] // allowed may be narrower, if the rules limit each step
	if s.trend == rising {
		room.Lo = allowed.Lo
	} else {
		room.Hi = allowed.Hi
	}
	room = room.NearestPart(c.window)
	startsAnywhere := c.done == 0 && c.steps == smallestSteps && s.rowTrend == level
	switch {
	case startsAnywhere, left == 1 && c.steps != smallestSteps && s == f.sequences[len(f.sequences)-1] && s.rowTrend == level:
		return f.picker.pickFrom(s.v, room)
	case c.done == 0 && f.random.oneIn(2):
		return s.trend.beyond(room, 0)
	}
	return s.trend.beyond(room, c.steps.draw(&f.random, room.Width(), left*c.sharing))
}
