package statement

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// constraints holds the readings that compile and that every case meets.
type constraints struct {
	spec      *format.Spec // the layout, with lines added
	inputs    [][]byte
	lines     []string
	fallbacks []fallback
}

// A fallback is a bound that counts only if the statement gives the value no other on that side.
type fallback struct {
	on         *format.Var
	constraint string
	isLower    bool
}

// errBroken is the error for a constraint that a case breaks.
var errBroken = errors.New("a case breaks it")

// add adds a constraint, unless it does not compile or a case breaks it. One that says nothing new is dropped.
func (c *constraints) add(constraint string) error {
	narrowed, err := c.spec.Where(constraint)
	if err != nil {
		return err
	}
	if warnings := narrowed.Warnings(); len(warnings) > 0 { // it would not mean what it seems to
		return errors.New(warnings[0])
	}
	if slices.ContainsFunc(c.inputs, func(input []byte) bool { return narrowed.Validate("", input) != nil }) {
		return errBroken
	}
	if constraint != "" && !slices.Contains(c.lines, constraint) && !c.isRepeatedBy(narrowed) {
		c.spec, c.lines = narrowed, append(c.lines, constraint)
	}
	return nil
}

// allows reports whether a constraint could be added.
func (c *constraints) allows(constraint string) bool {
	trial := *c
	return trial.add(constraint) == nil
}

// addFirst adds the first of several readings that it can, and reports whether there was one.
func (c *constraints) addFirst(readings ...string) bool {
	return slices.ContainsFunc(readings, func(constraint string) bool { return c.add(constraint) == nil })
}

// isRepeatedBy reports whether narrowed has more comparisons than c, but none that c lacks.
func (c *constraints) isRepeatedBy(narrowed *format.Spec) bool {
	key := func(rule *format.Rule) string { return fmt.Sprint(rule.Left.Key(), rule.Relation, rule.Right.Key()) }
	isNew := func(rule *format.Rule) bool {
		return !slices.ContainsFunc(c.spec.Rules, func(known *format.Rule) bool { return key(known) == key(rule) })
	}
	added := narrowed.Rules[len(c.spec.Rules):]
	return len(added) > 0 && len(narrowed.Indexed) == len(c.spec.Indexed) && !slices.ContainsFunc(added, isNew)
}

// isEquated reports whether an equation has v in it, as len(S) = N has S.
func (c *constraints) isEquated(v *format.Var) bool {
	return slices.ContainsFunc(c.spec.Rules, func(rule *format.Rule) bool {
		return rule.Relation == expr.Equal && slices.Contains(rule.Slots(), v.Slot)
	})
}

// hasConstantLimit reports whether a comparison has only v on its lesser side, and a number on its greater.
func (c *constraints) hasConstantLimit(v *format.Var) bool {
	return slices.ContainsFunc(c.spec.Rules, func(rule *format.Rule) bool {
		return rule.Relation != expr.Unequal && slices.Equal(rule.Left.Slots(), []int{v.Slot}) && len(rule.Right.Slots()) == 0
	})
}

// isComparedAs reports whether an inequality has v on its greater side, or else on its lesser.
func (c *constraints) isComparedAs(v *format.Var, greater bool) bool {
	return slices.ContainsFunc(c.spec.Rules, func(rule *format.Rule) bool {
		side := rule.Left
		if greater {
			side = rule.Right
		}
		return rule.Relation != expr.Unequal && slices.Contains(side.Slots(), v.Slot)
	})
}

// addFallbacks adds the fallbacks that are needed, and returns the values that those bound.
func (c *constraints) addFallbacks() []*format.Var {
	var bounded []*format.Var
	for _, f := range c.fallbacks {
		if !c.isEquated(f.on) && !c.isComparedAs(f.on, f.isLower) && c.addFirst(f.constraint) {
			bounded = append(bounded, f.on)
		}
	}
	return bounded
}

// addIfLimiting adds a constraint if it gives an upper bound to a value that has none, and reports whether it did.
func (c *constraints) addIfLimiting(constraint string) bool {
	_, unlimited := c.unbounded()
	with := *c
	if len(unlimited) == 0 || with.add(constraint) != nil {
		return false
	}
	if _, still := with.unbounded(); len(still) == len(unlimited) {
		return false
	}
	*c = with
	return true
}

// unbounded lists the values that lack a lower bound, and those that lack an upper one.
func (c *constraints) unbounded() (below, above []*format.Var) {
	solver := solve.New(c.spec.Slots())
	solver.ApplyAll(format.Constraints(c.spec.AllRules()))
	return keep(c.spec.Vars, func(v *format.Var) bool { return solver.Slot(v.Slot).Lo == math.MinInt64 }),
		keep(c.spec.Vars, func(v *format.Var) bool { return solver.Slot(v.Slot).Hi == math.MaxInt64 })
}

// isImpliedByGraph reports whether another line makes a constraint needless, as a tree does simple(n, u, v) and u != v.
func (c *constraints) isImpliedByGraph(constraint string) bool {
	return slices.ContainsFunc(c.spec.Properties, func(p *format.Property) bool {
		if p.Name != format.Tree && p.Name != format.Simple {
			return false
		}
		property, arguments, _ := strings.Cut(constraint, "(")
		isWeaker := p.Text == format.Tree+"("+arguments && (property == format.Simple || property == format.Connected)
		return isWeaker || strings.ReplaceAll(constraint, "_i", "") == p.Vars[0].Name+" != "+p.Vars[1].Name
	})
}

// tidy returns the lines without those that a graph implies. They are ordered by the last value that each
// names, with a type before the other lines on its value, and the totals last.
func (c *constraints) tidy(varsIn func(formula string) []*format.Var) []string {
	lines := slices.DeleteFunc(slices.Clone(c.lines), c.isImpliedByGraph)
	rank := func(constraint string) int {
		last := 0
		for _, v := range varsIn(constraint) {
			last = max(last, v.Slot)
		}
		switch {
		case strings.Contains(constraint, "total("):
			return 2 * len(c.spec.Vars)
		case strings.HasPrefix(constraint, "chars("), strings.HasPrefix(constraint, "real("):
			return 2*last - 1
		}
		return 2 * last
	}
	slices.SortStableFunc(lines, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return lines
}
