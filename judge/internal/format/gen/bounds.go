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
