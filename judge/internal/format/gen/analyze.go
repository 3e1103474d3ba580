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
	remedy := "add one, such as `" + example + "`"
	if v.Kind == format.Integer && v.Len == nil && !v.IsCount && r.Lo == math.MinInt64 && r.Hi == math.MaxInt64 {
		remedy += fmt.Sprintf(", or if it is a string, declare it with `chars(%s, \"a-z\")`", v.Name)
	}
	return v.Block.Errorf("%s has no %s bound, so it cannot be generated; %s", v.Label(), side, remedy)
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

// accumulator lets the solver reason about a sum or a total one term at a time, as sum = others + term.
type accumulator struct {
	*format.Fold
	others      *expr.Expr        // reads an extra slot, which holds the sum of all the other terms, past and future
	withTerm    *solve.Constraint // sum = others + term
	withoutTerm *solve.Constraint // sum = others, for a row that has no term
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
			if v := f.Over[0]; f.Term.Op == expr.Slot && !v.Matrix() && !v.Optional() {
				g.vars[v.Slot].sum = g.sums[len(g.sums)-1]
			}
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
	for _, rule := range s.Indexed {
		read = slices.Concat(read, rule.Slots(), rule.PlacingSlots())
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
