package guess

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// step says that from <= to + slack, where from and to are the keys of expressions, and "" stands for 0.
// The solver knows only ranges, so it cannot see that L <= R and R <= N give L <= N. A chain of steps can.
type step struct {
	from, to string
	slack    int64
	rule     *format.Rule
}

// stepsOf rewrites rules as steps. An equality gives two, and != gives none.
func stepsOf(rules []*format.Rule) (steps []step) {
	for _, rule := range rules {
		up, upOK := newStep(rule, rule.Left, rule.Right)
		down, downOK := newStep(rule, rule.Right, rule.Left)
		switch {
		case !upOK || !downOK || givesRange(rule.Left) || givesRange(rule.Right):
		case rule.Relation == expr.AtMost:
			steps = append(steps, up)
		case rule.Relation == expr.Less:
			steps = append(steps, up.strict())
		case rule.Relation == expr.Equal:
			steps = append(steps, up, down)
		}
	}
	return steps
}

// givesRange reports whether some part of e stands for any of several values, as "some element of A" does.
func givesRange(e *expr.Expr) bool {
	return e != nil && (e.Op.GivesRange() || givesRange(e.X) || givesRange(e.Y))
}

// newStep makes the step for low <= high. It is not ok on overflow.
func newStep(rule *format.Rule, low, high *expr.Expr) (s step, ok bool) {
	from, lowOffset := cutOffset(low)
	to, highOffset := cutOffset(high)
	slack, ok := expr.Apply(expr.Sub, highOffset, lowOffset)
	return step{from, to, slack, rule}, ok
}

func (s step) strict() step {
	s.slack = expr.Clipped(expr.Sub, s.slack, 1)
	return s
}

// cutOffset splits N-1 into the key of N, and -1.
func cutOffset(e *expr.Expr) (key string, offset int64) {
	switch {
	case e.Op == expr.Const:
		return "", e.Value
	case (e.Op == expr.Add || e.Op == expr.Sub) && e.Y.Op == expr.Const:
		return e.X.Key(), expr.Clipped(e.Op, 0, e.Y.Value)
	}
	return e.Key(), 0
}

// followsByChain reports whether steps lead from one side of rule to the other.
func followsByChain(rule *format.Rule, steps []step) bool {
	steps = slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return !existsBeside(s.rule.Over, rule.Over) })
	if rule.Relation == expr.Unequal {
		up, upOK := newStep(rule, rule.Left, rule.Right)
		down, downOK := newStep(rule, rule.Right, rule.Left)
		return upOK && up.strict().followsFrom(steps) || downOK && down.strict().followsFrom(steps)
	}
	goals := stepsOf([]*format.Rule{rule})
	return len(goals) > 0 && !slices.ContainsFunc(goals, func(goal step) bool { return !goal.followsFrom(steps) })
}

// followsFrom finds the chain of least slack, by the method of Bellman and Ford.
func (s step) followsFrom(steps []step) bool {
	least := map[string]int64{s.from: 0}
	for round, changed := 0, true; changed && round < len(steps); round++ {
		changed = false
		for _, next := range steps {
			sofar, reached := least[next.from]
			slack, fits := expr.Apply(expr.Add, sofar, next.slack)
			if old, known := least[next.to]; reached && fits && (!known || slack < old) {
				least[next.to], changed = slack, true
			}
		}
	}
	slack, reached := least[s.to]
	return reached && slack <= s.slack
}
