package gen

import (
	"fmt"
	"math"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/syntax"
)

// findRanges sets g.initial, and returns all the rules: the stated ones, the implied ones and the generator's limits.
func (g *Generator) findRanges() ([]*format.Rule, error) {
	s := g.spec
	for _, v := range s.Vars {
		if v.Kind == format.String && v.Alphabet == "" {
			return nil, v.Block.Errorf("no character is in every chars of %s; widen one of them", v.Name)
		}
	}
	rules := s.AllRules()
	g.initial = solve.New(s.Slots() + len(s.Folds) + len(s.Totals)) // with room for the accumulators
	if !g.initial.ApplyAll(format.Constraints(rules)) {
		return nil, g.contradiction(rules)
	}
	for _, v := range s.Vars {
		if err := g.checkBounded(v, rules); err != nil {
			return nil, err
		}
	}
	rules = append(rules, g.limits()...)
	if !g.initial.ApplyAll(format.Constraints(rules)) {
		return nil, g.contradiction(rules)
	}
	return rules, nil
}

// checkBounded returns an error if v occurs in the input but has no lower or no upper bound.
func (g *Generator) checkBounded(v *format.Var, rules []*format.Rule) error {
	r := g.initial.Slot(v.Slot)
	var side, example string
	switch {
	case r.Lo == math.MinInt64 && !g.isStated(v, r.Lo):
		side, example = "lower", "1 <= "+v.Label()
	case r.Hi == math.MaxInt64 && !g.isStated(v, r.Hi):
		side, example = "upper", v.Label()+" <= 1000"
	}
	if side == "" || g.neverOccurs(v, rules) {
		return nil
	}
	return v.Block.Errorf("%s has no %s bound, so it cannot be generated; add one, such as `%s`", v.Label(), side, example)
}

// isStated reports whether a rule on v names end, a limit of int64. To the solver, such a bound looks like none.
func (g *Generator) isStated(v *format.Var, end int64) bool {
	isEnd := func(side *expr.Expr) bool { return side.Op == expr.Const && side.Value == end }
	return slices.ContainsFunc(g.spec.Rules, func(rule *format.Rule) bool {
		return slices.Contains(rule.Slots(), v.Slot) && (isEnd(rule.Left) || isEnd(rule.Right))
	})
}

// neverOccurs reports whether the constraints leave v with no elements, so that it needs no bounds.
func (g *Generator) neverOccurs(v *format.Var, rules []*format.Rule) bool {
	noElementMeets := func(rule *format.Rule) bool {
		onBlock := len(rule.Over) > 0 && rule.Over[0].Block == v.Block
		return onBlock && !g.initial.Clone().ApplyAll([]*solve.Constraint{rule.ForOneElement()})
	}
	return !v.Scalar() && (g.initial.Range(format.Domain{v}.Size()).Hi <= 0 || slices.ContainsFunc(rules, noElementMeets))
}

// limits returns rules that keep a sub-case small enough to hold in memory, whatever its bounds allow.
func (g *Generator) limits() []*format.Rule {
	var rules []*format.Rule
	origin := syntax.Origin{File: "the generator's limit", Text: fmt.Sprintf("at most %d values to a name", valueLimit)}
	limit := func(factors ...*expr.Expr) {
		product := expr.Number(1)
		for _, factor := range factors {
			if factor != nil {
				product = expr.New(expr.Mul, product, factor)
			}
		}
		rules = append(rules, g.spec.NewRule(origin, product, expr.AtMost, expr.Number(valueLimit)))
	}
	for _, b := range g.spec.Blocks {
		limit(b.Count)
	}
	for _, v := range g.spec.Vars {
		switch {
		case v.Kind == format.String || v == g.spec.Count:
			limit(v.Block.Count, v.Len, expr.Load(v.Slot))
		case v.Len != nil:
			limit(v.Block.Count, v.Len)
		}
	}
	return rules
}

// contradiction is the error for rules that cannot all hold. To name only a few of them, it drops each rule
// without which the others still cannot hold.
func (g *Generator) contradiction(rules []*format.Rule) error {
	const maxSteps = 2_000_000
	needed, steps := format.Constraints(rules), 0
	for i := len(needed) - 1; i >= 0 && steps < maxSteps; i-- {
		solver, rest := solve.New(g.spec.Slots()), slices.Delete(slices.Clone(needed), i, i+1)
		if !solver.ApplyAll(rest) {
			needed = rest
		}
		steps += solver.Steps
	}
	var conflicting failures
	for _, c := range needed {
		conflicting.add(c.Origin)
	}
	return fmt.Errorf("no input can meet %s; correct or loosen the constraints", &conflicting)
}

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

// describeVars fills in g.vars and g.sizes.
func (g *Generator) describeVars() {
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
		case format.Tree, format.Simple, format.Connected:
			g.addToGraph(p)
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

// addToGraph adds p to the graph of its edges. If one of its ends is part of another graph, p is left to chance.
func (g *Generator) addToGraph(p *format.Property) {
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

// makeAccumulators fills in g.sums and g.totals. Their extra slots come after the format's own.
func (g *Generator) makeAccumulators() {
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

// selectRules drops the rules that need no attention while drawing, sets g.rules and g.needsCount, and returns the rest.
func (g *Generator) selectRules(rules []*format.Rule) []*format.Rule {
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
