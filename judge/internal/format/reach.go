package format

import (
	"fmt"
	"io"
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// Reach tracks which of a format's bounds some input has reached exactly. It is not safe for concurrent use.
type Reach struct {
	spec    *Spec
	pending []*Rule // the bounds not yet reached: N <= 9 is stored as N = 9, with the message as its Text
}

// NewReach starts with no inputs observed.
func (s *Spec) NewReach() *Reach {
	r := &Reach{spec: s}
	for _, rule := range s.Rules {
		if rule.Relation == expr.Equal || rule.Relation == expr.Unequal || len(rule.quoted) == 0 {
			continue
		}
		bound := *rule
		bound.Relation = expr.Equal
		if rule.Relation == expr.Less {
			bound.Left = expr.New(expr.Add, rule.Left, expr.Number(1))
		}
		bound.Text = fmt.Sprintf("no case reaches %s, which %s allows", rule.describeBound(), rule.Origin)
		r.pending = append(r.pending, &bound)
	}
	return r
}

// describeBound says what it means to reach an inequality's bound: "N = 9", or "A just under N".
func (r *Rule) describeBound() string {
	subject, bound, strict := r.sides[0], r.sides[1], "just under"
	if r.Left.Op == expr.Const {
		subject, bound, strict = bound, subject, "just over"
	}
	if r.Relation == expr.Less {
		return subject + " " + strict + " " + bound
	}
	return subject + " = " + bound
}

// Observe notes the bounds that an input reaches. An invalid input reaches none, and gives its error.
func (r *Reach) Observe(input io.Reader) error {
	pending := slices.Clone(r.pending)
	var last *SubCaseValues
	err := r.spec.walk("", scanStream(input), func(c *SubCaseValues) {
		last = c
		pending = slices.DeleteFunc(pending, func(bound *Rule) bool { return !bound.UsesTotal && reaches(c, bound) })
	})
	if err == nil && last != nil {
		r.pending = slices.DeleteFunc(pending, func(bound *Rule) bool { return bound.UsesTotal && reaches(last, bound) })
	}
	return err
}

func reaches(c *SubCaseValues, bound *Rule) bool {
	return !c.All(bound.Over, func(Position) bool { return !bound.Holds(c.Slots) })
}

// Missed returns a sentence for each bound that no observed input has reached. It leaves out a bound if the solver
// can show that the other constraints make it impossible to reach.
func (r *Reach) Missed() []string {
	var missed []string
	for _, bound := range r.MissedBounds() {
		if !slices.Contains(missed, bound.Text) {
			missed = append(missed, bound.Text)
		}
	}
	return missed
}

// MissedBounds is Missed with each bound as an equation, such as N = 9, for Spec.With.
func (r *Reach) MissedBounds() []*Rule {
	rules := r.spec.AllRules()
	solver := solve.New(r.spec.Slots())
	if !solver.ApplyAll(Constraints(rules)) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.pending), func(bound *Rule) bool { return !r.reachable(solver.Clone(), bound, rules) })
}

// reachable is false if the solver shows that no element can be at the bound. The slots of the bound's domain
// stand for that one element here, so the rules that are about all elements at once, such as a sum, are left out.
func (r *Reach) reachable(solver *solve.Solver, bound *Rule, rules []*Rule) bool {
	constraints := []*solve.Constraint{bound.ForOneElement()}
	for _, rule := range rules {
		switch {
		case len(bound.Over) > 0 && rule.GivesRange(): // left out
		case bound.Over.ContainsAll(rule.Over), len(bound.Over) == 0 && r.mustOccur(solver, rule.Over):
			constraints = append(constraints, rule.ForOneElement())
		default:
			constraints = append(constraints, rule.ForAllElements())
		}
	}
	return solver.ApplyAll(constraints)
}

// mustOccur reports whether a constraint such as count(L) >= 1 demands a row that has all of d.
func (r *Reach) mustOccur(solver *solve.Solver, d Domain) bool {
	return slices.ContainsFunc(r.spec.Folds, func(f *Fold) bool {
		v := f.Over[0]
		lacks := func(shape Shape) bool { return f.Over.Within(shape) && !d.Within(shape) }
		return f.Op == expr.Add && !solver.Slot(f.Slot).Has(0) && d[0].Len == nil && !slices.ContainsFunc(v.Block.Shapes, lacks)
	})
}
