package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/syntax"
)

// Constraint is the rule for a solver in which an array's or column's slot stands for all its elements.
func (r *Rule) Constraint() *solve.Constraint {
	c := solve.NewConstraint(r.Origin, r.Comparison)
	if len(r.Over) == 0 {
		return c
	}
	return c.ForEach(r.Over.Size(), r.Over.Own())
}

// Constraints gives each rule's Constraint.
func Constraints(rules []*Rule) []*solve.Constraint {
	constraints := make([]*solve.Constraint, len(rules))
	for i, rule := range rules {
		constraints[i] = rule.Constraint()
	}
	return constraints
}

// NewRule makes a rule over whatever arrays and columns its sides read.
func (s *Spec) NewRule(origin syntax.Origin, left *expr.Expr, relation expr.Relation, right *expr.Expr) *Rule {
	rule := &Rule{Origin: origin, Comparison: expr.Comparison{Left: left, Relation: relation, Right: right}}
	slots := rule.Slots()
	for _, v := range s.Vars {
		if !v.Scalar() && slices.Contains(slots, v.Slot) {
			rule.Over = append(rule.Over, v)
		}
	}
	rule.Over.sort()
	return rule
}

// Implied lists the comparisons that follow from the layout, the properties, the folds and the totals.
// They are for a solver; not all can be evaluated.
func (s *Spec) Implied() []*Rule {
	var rules []*Rule
	zero, one := expr.Number(0), expr.Number(1)
	for _, b := range s.Blocks {
		if b.Count != nil {
			rules = append(rules, s.NewRule(b.Origin, zero, expr.AtMost, b.Count))
		}
	}
	for _, v := range s.Vars {
		if v.Len != nil {
			rules = append(rules, s.NewRule(v.Block.Origin, zero, expr.AtMost, v.Len))
		}
		if v.Kind == String {
			rules = append(rules, s.NewRule(v.declared, one, expr.AtMost, expr.Load(v.Slot)))
		}
	}
	for _, p := range s.Properties {
		rules = append(rules, s.impliedByProperty(p)...)
	}
	for _, f := range s.Folds {
		rules = append(rules, impliedByFold(f)...)
	}
	count := one
	if s.Count != nil {
		count = expr.Load(s.Count.Slot)
		rules = append(rules, s.NewRule(s.Count.Block.Origin, one, expr.AtMost, count))
	}
	for _, t := range s.Totals {
		rule := s.NewRule(t.Origin, expr.Load(t.Slot), expr.Equal, expr.New(expr.Times, count, t.Term))
		rule.OverTotal = true
		rules = append(rules, rule)
	}
	return rules
}

func impliedByFold(f *Fold) []*Rule {
	result := expr.Load(f.Slot)
	rule := func(over Domain, left *expr.Expr, relation expr.Relation, right *expr.Expr) *Rule {
		return &Rule{Origin: f.Origin, Comparison: expr.Comparison{Left: left, Relation: relation, Right: right}, Over: over}
	}
	switch f.Op {
	case expr.Add:
		return []*Rule{rule(nil, result, expr.Equal, expr.New(expr.Times, f.Over.Size(), f.Term))}
	case expr.Min:
		return []*Rule{rule(f.Over, result, expr.AtMost, f.Term), rule(f.Over, result, expr.Equal, expr.New(expr.Some, f.Term, nil))}
	default:
		return []*Rule{rule(f.Over, f.Term, expr.AtMost, result), rule(f.Over, result, expr.Equal, expr.New(expr.Some, f.Term, nil))}
	}
}

func (s *Spec) impliedByProperty(p *Property) []*Rule {
	var rules []*Rule
	atMost := func(left, right *expr.Expr) { rules = append(rules, s.NewRule(p.Origin, left, expr.AtMost, right)) }
	v, one := p.Vars[0], expr.Number(1)
	length, top := v.Len, p.Vertices
	if length == nil {
		length = v.Block.Count
	}
	if p.Name == Perm {
		top = length
	}
	for _, v := range p.Vars {
		if top != nil {
			atMost(one, expr.Load(v.Slot))
			atMost(expr.Load(v.Slot), top)
		}
	}
	if p.Name == Tree || p.Name == Connected {
		atMost(expr.New(expr.Sub, top, one), length)
	}
	switch {
	case p.Name == Tree:
		atMost(length, expr.New(expr.Sub, top, one))
	case p.Name == Simple:
		n := expr.New(expr.Min, top, expr.Number(1<<31)) // enough for any file, and it cannot overflow
		atMost(length, expr.New(expr.Div, expr.New(expr.Mul, n, expr.New(expr.Sub, n, one)), expr.Number(2)))
	case (p.Name == Distinct || p.Name == Perm) && v.Kind != String && !v.Optional():
		rule := s.NewRule(p.Origin, length, expr.AtMost, one)
		rule.Right = expr.New(expr.Span, expr.Load(v.Slot), nil) // of all v's values, so v is not in the domain
		rules = append(rules, rule)
	}
	return rules
}
