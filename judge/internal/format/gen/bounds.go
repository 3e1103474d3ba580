package gen

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/syntax"
)

// settle finds every slot's range, and returns the rules, stated and implied, that gave them.
func (g *Generator) settle() ([]*format.Rule, error) {
	s := g.spec
	for _, v := range s.Vars {
		if v.Kind == format.String && v.Alphabet == "" {
			return nil, v.Block.Errorf("no character is in every chars of %s; widen one of them", v.Name)
		}
	}
	rules := s.AllRules()
	g.start = solve.New(s.Slots + len(s.Folds) + len(s.Totals))
	if !g.start.ApplyAll(format.Constraints(rules)) {
		return nil, g.clash(rules)
	}
	for _, v := range s.Vars {
		if err := g.checkBounded(v, rules); err != nil {
			return nil, err
		}
	}
	rules = append(rules, g.limits()...)
	if !g.start.ApplyAll(format.Constraints(rules)) {
		return nil, g.clash(rules)
	}
	return rules, nil
}

func (g *Generator) checkBounded(v *format.Var, rules []*format.Rule) error {
	r := g.start.Slot(v.Slot)
	var side, example string
	switch {
	case r.Lo == math.MinInt64 && !g.stated(v, r.Lo):
		side, example = "lower", "1 <= "+v.Label()
	case r.Hi == math.MaxInt64 && !g.stated(v, r.Hi):
		side, example = "upper", v.Label()+" <= 1000"
	}
	if side == "" || g.neverOccurs(v, rules) {
		return nil
	}
	return v.Block.Errorf("%s has no %s bound, so it cannot be generated; add one, such as `%s`", v.Label(), side, example)
}

// stated tells a bound at the very end of the 64-bit range from no bound.
func (g *Generator) stated(v *format.Var, end int64) bool {
	return slices.ContainsFunc(g.spec.Rules, func(rule *format.Rule) bool {
		return slices.Contains(rule.Slots(), v.Slot) && slices.ContainsFunc([]*expr.Expr{rule.Left, rule.Right}, func(side *expr.Expr) bool {
			return side.Op == expr.Const && side.Value == end
		})
	})
}

// neverOccurs reports whether the constraints leave v with no elements, and so in no need of bounds.
func (g *Generator) neverOccurs(v *format.Var, rules []*format.Rule) bool {
	return !v.Scalar() && (g.start.Range(format.Domain{v}.Size()).Hi <= 0 || slices.ContainsFunc(rules, func(rule *format.Rule) bool {
		forced := []*solve.Constraint{rule.ForOneElement()}
		return len(rule.Over) > 0 && rule.Over[0].Block == v.Block && !g.start.Clone().ApplyAll(forced)
	}))
}

// limits keeps an input small enough to hold, whatever its bounds allow.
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

// clash names a few of the rules that cannot hold together, by dropping each that is not needed to show it.
func (g *Generator) clash(rules []*format.Rule) error {
	const maxSteps = 2_000_000
	needed, steps := format.Constraints(rules), 0
	for i := len(needed) - 1; i >= 0 && steps < maxSteps; i-- {
		solver, rest := solve.New(g.spec.Slots), slices.Delete(slices.Clone(needed), i, i+1)
		if !solver.ApplyAll(rest) {
			needed = rest
		}
		steps += solver.Steps
	}
	var origins []syntax.Origin
	for _, c := range needed {
		origins = appendNew(origins, c.Origin)
	}
	return fmt.Errorf("no input can meet %s; correct or loosen the constraints", list(origins))
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

func list(origins []syntax.Origin) string {
	const most = 6
	var names []string
	for _, origin := range origins[:min(len(origins), most)] {
		names = append(names, origin.String())
	}
	if len(origins) > most {
		names = append(names, fmt.Sprintf("%d more", len(origins)-most))
	}
	return strings.Join(names, " and ")
}
