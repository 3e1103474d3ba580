package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/syntax"
)

// varPlan is what the generator knows of a var before it draws anything.
type varPlan struct {
	load     *expr.Expr
	size     bool
	sorted   bool
	distinct bool
	perm     bool
	resorted bool     // sorted again once drawn, since a limit on its sum may push values off their plan
	graph    *graph   // that it is an end of the edges of
	array    *stretch // if it has a Len
}

// stretch is a loop that draws the same vars over and over: an array, or the rows of one shape.
type stretch struct {
	index    int
	rules    []*solve.Constraint
	partners []*format.Var  // drawn earlier, and paired with these element by element
	adds     []*accumulator // that each step adds to
	skips    []*accumulator // that only the block's other shapes add to
}

// accumulator ties a sum or total to its terms: it is the present term plus all the others.
type accumulator struct {
	slot, others int
	term, rest   *expr.Expr    // rest loads others
	over         format.Domain // empty for a total
	with         *solve.Constraint
	without      *solve.Constraint // for a step that has no term
}

func (g *Generator) planVars() {
	s := g.spec
	g.vars = make([]varPlan, len(s.Vars))
	for _, v := range s.Vars {
		g.vars[v.Slot] = varPlan{load: expr.Load(v.Slot), size: v.IsCount || v.Kind == format.String}
	}
	for _, p := range s.Properties {
		plan := &g.vars[p.Vars[0].Slot]
		plan.sorted = plan.sorted || p.Name == format.Sorted
		plan.perm = plan.perm || p.Name == format.Perm
		plan.distinct = plan.distinct || plan.perm || p.Name == format.Distinct
		if p.Vertices != nil {
			g.planGraph(p)
			g.markSizes(p.Vertices.Slots())
		}
	}
	for _, t := range s.Totals {
		g.markSizes(t.Term.Slots())
	}
	for _, rule := range s.Rules { // len(S) = N makes N a size
		slots := rule.Slots()
		if rule.Relation == expr.Equal && slices.ContainsFunc(slots, func(slot int) bool { return slot < len(g.vars) && g.vars[slot].size }) {
			g.markSizes(slots)
		}
	}
	for _, v := range s.Vars {
		if g.vars[v.Slot].size && v != s.Count {
			g.sizes = append(g.sizes, v)
		}
	}
}

func (g *Generator) markSizes(slots []int) {
	for _, slot := range slots {
		if slot < len(g.vars) && g.spec.Vars[slot].Scalar() {
			g.vars[slot].size = true
		}
	}
}

func (g *Generator) planAccumulators() {
	others := g.spec.Slots
	build := func(a *accumulator, origin syntax.Origin) *accumulator {
		a.others = others
		others++
		a.rest = expr.Load(a.others)
		sum := expr.Load(a.slot)
		a.with = solve.NewConstraint(origin, expr.Comparison{Left: sum, Relation: expr.Equal, Right: expr.New(expr.Add, a.rest, a.term)})
		a.without = solve.NewConstraint(origin, expr.Comparison{Left: sum, Relation: expr.Equal, Right: a.rest})
		return a
	}
	for _, f := range g.spec.Folds {
		if f.Op == expr.Add {
			g.sums = append(g.sums, build(&accumulator{slot: f.Slot, term: f.Term, over: f.Over}, f.Origin))
			for _, v := range f.Over {
				g.vars[v.Slot].resorted = g.vars[v.Slot].sorted && !v.IsCount
			}
		}
	}
	for _, t := range g.spec.Totals {
		g.totals = append(g.totals, build(&accumulator{slot: t.Slot, term: t.Term}, t.Origin))
	}
}

func (g *Generator) planRules(rules []*format.Rule) {
	s := g.spec
	solver := g.start.Clone()
	rules = slices.DeleteFunc(rules, func(rule *format.Rule) bool {
		wholeFile := rule.UsesTotal && rule.Right.Op == expr.SumOf // the accumulators say it term by term
		return wholeFile || len(solver.AppendUndecided(nil, []*solve.Constraint{rule.ForAllElements()})) == 0
	})
	g.rules = format.Constraints(rules)
	if s.Count != nil {
		readsT := func(c *solve.Constraint) bool { return slices.Contains(c.Slots(), s.Count.Slot) }
		g.needsT = slices.ContainsFunc(g.rules, readsT) || g.termsRead(s.Count)
	}
	for _, b := range s.Blocks {
		var stretches []*stretch
		for _, shape := range b.Shapes {
			stretches = append(stretches, g.planStretch(rules, shape, nil))
			for _, v := range shape.Vars {
				if v.Len != nil {
					g.vars[v.Slot].array = g.planStretch(rules, shape, v)
				}
			}
		}
		g.shapes = append(g.shapes, stretches)
		g.planSkips(b, stretches)
	}
}

// termsRead reports whether a count, fold or total depends on v.
func (g *Generator) termsRead(v *format.Var) bool {
	var slots []int
	for _, other := range g.spec.Vars {
		slots = slices.Concat(slots, other.Len.Slots(), other.Block.Count.Slots())
	}
	for _, f := range g.spec.Folds {
		slots = append(slots, f.Term.Slots()...)
	}
	for _, t := range g.spec.Totals {
		slots = append(slots, t.Term.Slots()...)
	}
	return slices.Contains(slots, v.Slot)
}

// planStretch gathers what bears on the elements of an array in shape, or with no array, on the shape's rows.
func (g *Generator) planStretch(rules []*format.Rule, shape format.Shape, array *format.Var) *stretch {
	st := &stretch{index: g.stretches}
	g.stretches++
	drawn := shape.Vars
	if array != nil {
		drawn = []*format.Var{array}
	}
	for _, a := range g.sums {
		last := lastOf(a.over)
		if slices.Contains(drawn, last) && fits(a.over, shape, last.Block) && (array != nil) == (last.Len != nil) && last.Matrix() == a.over[0].Matrix() {
			st.adds = append(st.adds, a)
			st.rules = append(st.rules, a.with)
			st.addPartners(a.over, drawn[0], array)
		}
	}
	for _, rule := range rules {
		switch i := slices.IndexFunc(rule.Over, func(v *format.Var) bool { return slices.Contains(drawn, v) }); {
		case rule.Right.Op.GivesRange():
		case len(rule.Over) == 0:
			if slices.ContainsFunc(st.adds, func(a *accumulator) bool { return slices.Contains(rule.Slots(), a.slot) }) {
				st.rules = append(st.rules, rule.ForAllElements())
			}
		case i >= 0 && fits(rule.Over, shape, drawn[0].Block):
			c := rule.ForOneElement()
			if rule.Over[0].Matrix() && array == nil {
				c = c.ForEach(rule.Over[0].Len, rule.Over.OwnSlots())
			}
			st.rules = append(st.rules, c)
			st.addPartners(rule.Over, drawn[0], array)
		}
	}
	return st
}

func (g *Generator) planSkips(b *format.Block, stretches []*stretch) {
	for _, a := range g.sums {
		for i, st := range stretches {
			if a.over[0].Block == b && !a.over.Within(b.Shapes[i]) && a.over[0].Len == nil && len(stretches) > 1 {
				st.skips = append(st.skips, a)
				st.rules = append(st.rules, a.without)
			}
		}
	}
}

func (st *stretch) addPartners(d format.Domain, first, array *format.Var) {
	for _, v := range d {
		earlier := v.Block.Index < first.Block.Index || array != nil && v.Len != nil && v.Slot < array.Slot
		if earlier && (array != nil && array.Matrix() || !v.Matrix()) {
			st.partners = appendNew(st.partners, v)
		}
	}
}

// fits reports whether shape, one of b's, has all the vars of d that are in b.
func fits(d format.Domain, shape format.Shape, b *format.Block) bool {
	return !slices.ContainsFunc(d, func(v *format.Var) bool { return v.Block == b && !slices.Contains(shape.Vars, v) })
}

func lastOf(d format.Domain) *format.Var {
	return slices.MaxFunc(d, func(a, b *format.Var) int { return a.Slot - b.Slot })
}
