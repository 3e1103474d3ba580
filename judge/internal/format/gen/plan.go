package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// varInfo is what the generator knows about a var before it draws anything.
type varInfo struct {
	load                   *expr.Expr // reads its slot
	size                   bool       // it is a length or a count, or a total adds it up
	sorted, distinct, perm bool
	sortAfterwards         bool   // it is sorted, but a limit on its sum may push its values out of order
	graph                  *graph // if it is one end of a graph's edges
	loop                   *loop  // if it is an array or a matrix
}

// hasProperty reports whether the var's values must fit together, so that it matters to keep close to their plan.
func (v *varInfo) hasProperty() bool { return v.sorted || v.distinct || v.graph != nil }

// accumulator lets the solver reason about a sum or a total one term at a time, as sum = others + term.
type accumulator struct {
	*format.Fold
	others      *expr.Expr        // reads an extra slot, which holds the sum of all the other terms, past and future
	withTerm    *solve.Constraint // sum = others + term
	withoutTerm *solve.Constraint // sum = others, for a row that has no term
}

// planVars fills in g.vars and g.sizes.
func (g *Generator) planVars() {
	s := g.spec
	for _, v := range s.Vars {
		g.vars = append(g.vars, varInfo{load: expr.Load(v.Slot), size: v.IsCount || v.Kind == format.String})
	}
	for _, p := range s.Properties {
		info := &g.vars[p.Vars[0].Slot]
		switch p.Name {
		case format.Sorted:
			info.sorted = true
		case format.Distinct:
			info.distinct = true
		case format.Perm:
			info.distinct, info.perm = true, true
		default:
			g.planGraph(p)
			g.markSizes(p.Vertices.Slots())
		}
	}
	for _, t := range s.Totals {
		g.markSizes(t.Term.Slots())
	}
	isSize := func(v *format.Var) bool { return g.vars[v.Slot].size }
	for _, rule := range s.Rules { // len(S) = N makes N a size
		if rule.Relation == expr.Equal && slices.ContainsFunc(s.VarsIn(rule.Slots()), isSize) {
			g.markSizes(rule.Slots())
		}
	}
	for _, v := range s.Vars {
		if isSize(v) && v != s.Count {
			g.sizes = append(g.sizes, v)
		}
	}
}

// markSizes makes the scalars among slots sizes.
func (g *Generator) markSizes(slots []int) {
	for _, v := range g.spec.VarsIn(slots) {
		if v.Scalar() {
			g.vars[v.Slot].size = true
		}
	}
}

// planGraph adds p to the graph of its edges. If one of its ends is part of another graph, p is left to chance.
func (g *Generator) planGraph(p *format.Property) {
	from, to := &g.vars[p.Vars[0].Slot], &g.vars[p.Vars[1].Slot]
	if from.graph == nil && to.graph == nil {
		from.graph = &graph{ends: p.Vars, vertices: p.Vertices}
		to.graph = from.graph
	}
	if from.graph == to.graph {
		from.graph.simple = from.graph.simple || p.Name != format.Connected
		from.graph.connected = from.graph.connected || p.Name != format.Simple
	}
}

// planAccumulators fills in g.sums and g.totals. Their extra slots come after the format's own.
func (g *Generator) planAccumulators() {
	build := func(f *format.Fold) *accumulator {
		a := &accumulator{Fold: f, others: expr.Load(g.spec.Slots() + len(g.sums) + len(g.totals))}
		sumEquals := func(right *expr.Expr) *solve.Constraint {
			return solve.NewConstraint(f.Origin, expr.Comparison{Left: expr.Load(f.Slot), Relation: expr.Equal, Right: right})
		}
		a.withTerm, a.withoutTerm = sumEquals(expr.New(expr.Add, a.others, f.Term)), sumEquals(a.others)
		return a
	}
	for _, f := range g.spec.Folds {
		if f.Op == expr.Add {
			g.sums = append(g.sums, build(f))
			for _, v := range f.Over {
				g.vars[v.Slot].sortAfterwards = g.vars[v.Slot].sorted && !v.IsCount
			}
		}
	}
	for _, t := range g.spec.Totals {
		g.totals = append(g.totals, build(t))
	}
}

// planRules drops the rules that need no attention while drawing, sets g.rules and g.needsCount, and returns the rest.
func (g *Generator) planRules(rules []*format.Rule) []*format.Rule {
	s, solver := g.spec, g.initial.Clone()
	rules = slices.DeleteFunc(rules, func(rule *format.Rule) bool {
		definesTotal := rule.UsesTotal && rule.Right.Op == expr.SumOf // its accumulator says the same, term by term
		return definesTotal || len(solver.AppendUndecided(nil, []*solve.Constraint{rule.ForAllElements()})) == 0
	})
	g.rules = format.Constraints(rules)
	var read []int // the slots that any rule, count, fold or total reads
	for _, rule := range rules {
		read = append(read, rule.Slots()...)
	}
	for _, v := range s.Vars {
		read = slices.Concat(read, v.Len.Slots(), v.Block.Count.Slots())
	}
	for _, f := range slices.Concat(s.Folds, s.Totals) {
		read = append(read, f.Term.Slots()...)
	}
	g.needsCount = s.Count != nil && slices.Contains(read, s.Count.Slot)
	return rules
}

// lastOf is the var that comes last in the input.
func lastOf(vars []*format.Var) *format.Var {
	return slices.MaxFunc(vars, func(a, b *format.Var) int { return a.Slot - b.Slot })
}
