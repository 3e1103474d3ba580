package format

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// Reach tracks which of a format's bounds a set of inputs attains. It is not safe for concurrent use.
type Reach struct {
	spec    *Spec
	pending []*Rule // each as the equality that holds at the bound
}

// NewReach starts with no inputs observed.
func (s *Spec) NewReach() *Reach {
	r := &Reach{spec: s}
	for _, rule := range s.Rules {
		if rule.Relation != expr.AtMost && rule.Relation != expr.Less || len(rule.shown) == 0 {
			continue
		}
		edge := *rule
		edge.Relation = expr.Equal
		if rule.Relation == expr.Less {
			edge.Left = expr.New(expr.Add, rule.Left, expr.Number(1))
		}
		edge.Text = fmt.Sprintf("no case reaches %s, which %s allows", rule.edge(), rule.Origin)
		r.pending = append(r.pending, &edge)
	}
	return r
}

// edge words the state in which an inequality is only just met.
func (r *Rule) edge() string {
	subject, bound, strict := r.sides[0], r.sides[1], "just under"
	if r.boundFirst() {
		subject, bound, strict = bound, subject, "just over"
	}
	if r.Relation == expr.Less {
		return subject + " " + strict + " " + bound
	}
	return subject + " = " + bound
}

func (r *Rule) boundFirst() bool { return r.Left.Op == expr.Const }

// Observe notes the bounds that an input attains. An invalid input attains none.
func (r *Reach) Observe(input []byte) {
	pending := slices.Clone(r.pending)
	var last *Case
	err := r.spec.walk("", input, func(c *Case) {
		last = c
		pending = slices.DeleteFunc(pending, func(edge *Rule) bool { return !edge.OverTotal && attains(c, edge) })
	})
	if err == nil && last != nil {
		r.pending = slices.DeleteFunc(pending, func(edge *Rule) bool { return edge.OverTotal && attains(last, edge) })
	}
}

func attains(c *Case, edge *Rule) (attained bool) {
	c.Each(edge.Over, func(Spot) bool {
		attained = edge.Holds(c.Slots)
		return !attained
	})
	return attained
}

// Missed has a sentence for each bound that no observed input attains, leaving out
// those that the other constraints are seen to put out of reach.
func (r *Reach) Missed() []string {
	rules := slices.Concat(r.spec.Rules, r.spec.Implied())
	solver := solve.New(r.spec.Slots)
	if !solver.Settle(Constraints(rules)) {
		return nil
	}
	var missed []string
	for _, edge := range r.pending {
		if r.attainable(solver.Clone(), edge, rules) && !slices.Contains(missed, edge.Text) {
			missed = append(missed, edge.Text)
		}
	}
	return missed
}

// attainable is false if no element can be at the edge. The slots of the edge's domain then stand
// for that one element, so rules that take them for all elements are left out.
func (r *Reach) attainable(solver *solve.Solver, edge *Rule, rules []*Rule) bool {
	constraints := []*solve.Constraint{solve.NewConstraint(edge.Origin, edge.Comparison)}
	for _, rule := range rules {
		switch {
		case len(edge.Over) > 0 && rule.Right.Op >= expr.Times:
		case edge.Over.holds(rule.Over) || len(edge.Over) == 0 && r.surelyOccurs(solver, rule.Over):
			constraints = append(constraints, solve.NewConstraint(rule.Origin, rule.Comparison))
		default:
			constraints = append(constraints, rule.Constraint())
		}
	}
	return solver.Settle(constraints)
}

// surelyOccurs reports whether a constraint such as count(L) >= 1 demands a row that has all of d.
func (r *Reach) surelyOccurs(solver *solve.Solver, d Domain) bool {
	return slices.ContainsFunc(r.spec.Folds, func(f *Fold) bool {
		v := f.Over[0]
		lacks := func(shape Shape) bool { return f.Over.Within(shape) && !d.Within(shape) }
		return f.Op == expr.Add && !solver.Slot(f.Slot).Has(0) && d[0].Len == nil && !slices.ContainsFunc(v.Block.Shapes, lacks)
	})
}
