package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// loop is a part of the layout that is drawn over and over: the elements of one array, or the rows of one shape.
// Each time round is a step.
type loop struct {
	index    int                 // among all the loops of the format
	rules    []*solve.Constraint // those that each step must meet
	partners []*format.Var       // vars drawn earlier that a rule pairs with the loop's: A, for B in A <= B
	addsTo   []*accumulator      // the sums that each step adds a term to
	skips    []*accumulator      // the sums that only the block's other shapes add to
}

// makeLoops makes a loop for each shape and each array.
func (g *Generator) makeLoops(rules []*format.Rule) {
	for _, b := range g.spec.Blocks {
		var loops []*loop
		for _, shape := range b.Shapes {
			l := g.newLoop(rules, shape, nil)
			for _, sum := range g.sums {
				if first := sum.Over[0]; len(b.Shapes) > 1 && first.Block == b && first.Len == nil && !sum.Over.Within(shape) {
					l.skips = append(l.skips, sum)
					l.rules = append(l.rules, sum.withoutTerm)
				}
			}
			loops = append(loops, l)
			for _, v := range shape.Vars {
				if v.Len != nil {
					g.vars[v.Slot].loop = g.newLoop(rules, shape, v)
				}
			}
		}
		g.rowLoops = append(g.rowLoops, loops)
	}
}

// newLoop makes the loop over the elements of an array in shape, or if array is nil, over the rows of that shape.
func (g *Generator) newLoop(rules []*format.Rule, shape format.Shape, array *format.Var) *loop {
	l := &loop{index: g.loops}
	g.loops++
	drawn := shape.Vars
	if array != nil {
		drawn = []*format.Var{array}
	}
	isDrawn := func(v *format.Var) bool { return slices.Contains(drawn, v) }
	// shapeLacks is true of a var that only the block's other shapes have.
	shapeLacks := func(v *format.Var) bool { return v.Block == drawn[0].Block && !slices.Contains(shape.Vars, v) }
	for _, sum := range g.sums {
		last := lastOf(sum.Over) // a term is complete once this is drawn
		oneTermPerStep := (array != nil) == (last.Len != nil) && last.Matrix() == sum.Over[0].Matrix()
		if isDrawn(last) && oneTermPerStep && !slices.ContainsFunc(sum.Over, shapeLacks) {
			l.addsTo = append(l.addsTo, sum)
			l.rules = append(l.rules, sum.withTerm)
			l.addPartners(sum.Over, drawn[0].Block, array)
		}
	}
	for _, rule := range rules {
		switch {
		case rule.GivesRange(): // it is about all the elements at once, not about one step
		case len(rule.Over) == 0:
			if slices.ContainsFunc(l.addsTo, func(sum *accumulator) bool { return slices.Contains(rule.Slots(), sum.Slot) }) {
				l.rules = append(l.rules, rule.ForAllElements())
			}
		case slices.ContainsFunc(rule.Over, isDrawn) && !slices.ContainsFunc(rule.Over, shapeLacks):
			c := rule.ForOneElement()
			if rule.Over[0].Matrix() && array == nil { // the row's array may be empty
				c = c.ForEach(rule.Over[0].Len, rule.Over.OwnSlots())
			}
			l.rules = append(l.rules, c)
			l.addPartners(rule.Over, drawn[0].Block, array)
		}
	}
	return l
}

// addPartners adds the vars of d that are drawn before the loop and have one element for each of its steps.
// The loop is in block b, and array is as for newLoop.
func (l *loop) addPartners(d format.Domain, b *format.Block, array *format.Var) {
	for _, v := range d {
		earlier := v.Block.Index < b.Index || array != nil && v.Len != nil && v.Slot < array.Slot
		onePerStep := !v.Matrix() || array != nil && array.Matrix()
		if earlier && onePerStep && !slices.Contains(l.partners, v) {
			l.partners = append(l.partners, v)
		}
	}
}

// loopTracker keeps the solver up to date while loops run: it loads their partners and follows their sums.
type loopTracker struct {
	*state
	rules    [][]*solve.Constraint // by loop: those of its rules that were undecided when it began
	progress []sumProgress         // by the slot of a sum
}

// sumProgress is how far a sum has come, and what each term or row that is still to come may add to it.
type sumProgress struct {
	soFar           int64
	perTerm, perRow solve.Range
}

// begin must be called before the first step of l in each sub-case.
func (t *loopTracker) begin(l *loop) {
	for _, sum := range l.addsTo {
		term := t.solver.Range(sum.Term)
		p := sumProgress{perTerm: term, perRow: term}
		if sum.Over[0].Matrix() {
			p.perRow = term.Times(t.solver.Range(sum.Over[0].Len))
		}
		if slices.ContainsFunc(sum.Over, (*format.Var).Optional) {
			p.perRow = p.perRow.Hull(solve.Point(0))
		}
		t.progress[sum.Slot] = p
	}
	t.rules[l.index] = t.solver.AppendUndecided(t.rules[l.index][:0], l.rules)
}

// beginStep narrows the ranges for the step at a position. After it come termsLeft more terms on its row, and then
// rowsLeft more rows. It is false if the step cannot meet its rules.
func (t *loopTracker) beginStep(l *loop, at format.Position, rowsLeft, termsLeft int) bool {
	for _, v := range l.partners {
		if t.current.Load(at, v) {
			t.solver.Set(v.Slot, solve.Point(t.current.Slots[v.Slot]))
		}
	}
	for _, sums := range [...][]*accumulator{l.addsTo, l.skips} {
		for _, sum := range sums {
			p := &t.progress[sum.Slot]
			toCome := p.perRow.Times(solve.Point(int64(rowsLeft))).Plus(p.perTerm.Times(solve.Point(int64(termsLeft))))
			t.solver.Set(sum.others.Slot, toCome.Plus(solve.Point(p.soFar)))
		}
	}
	return t.solver.ApplyAll(t.rules[l.index])
}

// endStep adds the terms of a finished step to their sums.
func (t *loopTracker) endStep(l *loop) {
	for _, sum := range l.addsTo {
		p := &t.progress[sum.Slot]
		p.soFar = expr.Clipped(expr.Add, p.soFar, t.solver.Range(sum.Term).Lo)
	}
}
