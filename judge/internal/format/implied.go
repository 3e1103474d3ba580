package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
	"cpjudge/judge/internal/format/syntax"
)

// ForOneElement gives r to a solver in which the slot of an array or column stands for one element that exists.
func (r *Rule) ForOneElement() *solve.Constraint { return solve.NewConstraint(r.Origin, r.Comparison) }

// ForAllElements gives r to a solver in which such a slot stands for all the elements, of which there may be none.
func (r *Rule) ForAllElements() *solve.Constraint {
	if len(r.Over) == 0 {
		return r.ForOneElement()
	}
	return r.ForOneElement().ForEach(r.Over.Size(), r.Over.OwnSlots())
}

// Constraints calls ForAllElements on each rule.
func Constraints(rules []*Rule) []*solve.Constraint {
	constraints := make([]*solve.Constraint, len(rules))
	for i, rule := range rules {
		constraints[i] = rule.ForAllElements()
	}
	return constraints
}

// NewRule makes a rule over whatever arrays and columns its sides read.
func (s *Spec) NewRule(origin syntax.Origin, left *expr.Expr, relation expr.Relation, right *expr.Expr) *Rule {
	rule := &Rule{Origin: origin, Comparison: expr.Comparison{Left: left, Relation: relation, Right: right}}
	rule.Over = slices.DeleteFunc(s.VarsIn(rule.Slots()), (*Var).Scalar)
	rule.Over.sort()
	return rule
}

// AllRules lists s.Rules and then the rules that the layout, properties, folds and totals imply, such as 0 <= N
// for A[N]. They are meant for a solver: some of the implied ones cannot be evaluated.
func (s *Spec) AllRules() []*Rule {
	rules := slices.Clone(s.Rules)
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
	for _, r := range s.Indexed {
		rules = append(rules, s.impliedByIndexed(r)...)
	}
	for _, v := range s.Vars {
		rules = append(rules, s.impliedByPartialBounds(v)...)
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
		rule := s.NewRule(t.Origin, expr.Load(t.Slot), expr.Equal, expr.New(expr.SumOf, count, t.Term))
		rule.UsesTotal = true
		rules = append(rules, rule)
	}
	return rules
}

// impliedByFold relates a fold's result to its term: min(A) is at most every element of A, and equals one of them.
func impliedByFold(f *Fold) []*Rule {
	result := expr.Load(f.Slot)
	rule := func(over Domain, left *expr.Expr, relation expr.Relation, right *expr.Expr) *Rule {
		return &Rule{Origin: f.Origin, Comparison: expr.Comparison{Left: left, Relation: relation, Right: right}, Over: over}
	}
	isOneTerm := rule(f.Over, result, expr.Equal, expr.New(expr.OneOf, f.Term, nil))
	switch f.Op {
	case expr.Add:
		return []*Rule{rule(nil, result, expr.Equal, expr.New(expr.SumOf, f.Over.Size(), f.Term))}
	case expr.Min:
		return []*Rule{rule(f.Over, result, expr.AtMost, f.Term), isOneTerm}
	default:
		return []*Rule{rule(f.Over, f.Term, expr.AtMost, result), isOneTerm}
	}
}

// impliedByProperty bounds the values and the length of a sequence: tree(N, U, V) has N-1 edges with ends in 1..N.
func (s *Spec) impliedByProperty(p *Property) []*Rule {
	var rules []*Rule
	atMost := func(left, right *expr.Expr) { rules = append(rules, s.NewRule(p.Origin, left, expr.AtMost, right)) }
	v, one := p.Vars[0], expr.Number(1)
	length, largest := v.SequenceLen(), p.Vertices
	if p.Name == Perm {
		largest = length
	}
	for _, v := range p.Vars {
		if largest != nil {
			atMost(one, expr.Load(v.Slot))
			atMost(expr.Load(v.Slot), largest)
		}
	}
	if p.Name == Tree || p.Name == Connected {
		atMost(expr.New(expr.Sub, largest, one), length)
	}
	switch {
	case p.Name == Tree:
		atMost(length, expr.New(expr.Sub, largest, one))
	case p.Name == Simple:
		n := expr.New(expr.Min, largest, expr.Number(1<<31)) // enough for any file, and it cannot overflow
		atMost(length, expr.New(expr.Div, expr.New(expr.Mul, n, expr.New(expr.Sub, n, one)), expr.Number(2)))
	case v.Kind == String || slices.ContainsFunc(p.Vars, (*Var).Optional):
	case p.Name == Distinct || p.Name == Perm || p.Name == DistinctTuples:
		rules = append(rules, s.enoughValues(p.Origin, length, p.Vars...))
	case p.Name == DistinctAll:
		rule := s.enoughValues(p.Origin, p.size, v)
		rule.Over = nil // the size is that of the whole matrix
		rules = append(rules, rule)
	}
	return rules
}

// enoughValues makes the rule that vars can take at least n different values, or tuples of values.
func (s *Spec) enoughValues(origin syntax.Origin, n *expr.Expr, vars ...*Var) *Rule {
	rule := s.NewRule(origin, n, expr.AtMost, expr.Number(1))
	for i, v := range vars { // the right side is set afterwards, to keep vars out of rule.Over
		count := expr.New(expr.UpToCount, expr.Load(v.Slot), nil)
		if i > 0 {
			count = expr.New(expr.Mul, rule.Right, count)
		}
		rule.Right = count
	}
	return rule
}
