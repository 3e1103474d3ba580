package guess

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// withoutStated drops the claims that the format already makes in other words, and those that they imply.
// Plain comparisons are left to withoutImplied.
func (p *problem) withoutStated(claims []*claim) []*claim {
	stated := slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool {
		return !slices.ContainsFunc(c.checker.Properties, p.statesProperty) &&
			!slices.ContainsFunc(c.checker.Indexed, p.statesElements)
	})
	return slices.DeleteFunc(claims, func(c *claim) bool { return slices.Contains(stated, c) || c.isWeakerThanAny(stated) })
}

func (p *problem) statesProperty(property *format.Property) bool {
	isSame := func(other *format.Property) bool {
		return other.Name == property.Name && slices.EqualFunc(other.Vars, property.Vars, sameVar)
	}
	rises := func(rule *format.IndexedRule) bool { // A_i < A_{i+1} says sorted(A) and distinct(A)
		isOwn := func(e *format.Element) bool { return sameVar(e.Var, property.Vars[0]) }
		implies := property.Name == format.Sorted || property.Name == format.Distinct && rule.Relation == expr.Less
		return implies && len(rule.Elements) == 2 && isOwn(rule.Elements[0]) && isOwn(rule.Elements[1])
	}
	return slices.ContainsFunc(p.spec.Properties, isSame) || slices.ContainsFunc(p.spec.Indexed, rises)
}

// statesElements reports whether the format has a rule of the same sort about the same names, as P_i < i is to P_i <= i.
func (p *problem) statesElements(rule *format.IndexedRule) bool {
	return slices.ContainsFunc(p.spec.Indexed, func(other *format.IndexedRule) bool {
		return len(other.Letters) == len(rule.Letters) &&
			slices.EqualFunc(other.Elements, rule.Elements, func(a, b *format.Element) bool { return sameVar(a.Var, b.Var) })
	})
}

// sameVar compares vars from two formats with the same layout.
func sameVar(a, b *format.Var) bool { return a.Slot == b.Slot }

func (c *claim) isWeakerThanAny(others []*claim) bool {
	return slices.ContainsFunc(others, func(other *claim) bool { return slices.Contains(other.implies, c.text) })
}

// withoutImplied drops each claim that the format and the remaining claims imply. It drops later claims first.
func (p *problem) withoutImplied(all []*claim) []*claim {
	claims := slices.DeleteFunc(slices.Clone(all), func(c *claim) bool { return c.isWeakerThanAny(all) })
	var lines []string
	for _, c := range claims {
		lines = append(lines, c.text)
	}
	narrowed, err := p.spec.Where(strings.Join(lines, "\n"))
	if err != nil {
		return claims
	}
	rulesOf := map[string][]*format.Rule{} // by claim; a property has none
	for _, rule := range narrowed.Rules[len(p.spec.Rules):] {
		rulesOf[rule.Text] = append(rulesOf[rule.Text], rule)
	}
	rules, steps := narrowed.AllRules(), stepsOf(explicitRules(narrowed))
	for i, c := range slices.Backward(slices.Clone(claims)) {
		own := rulesOf[c.text]
		otherRules := slices.DeleteFunc(slices.Clone(rules), func(rule *format.Rule) bool { return slices.Contains(own, rule) })
		otherSteps := slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return slices.Contains(own, s.rule) })
		isNeeded := func(rule *format.Rule) bool { return !c.follows(rule, otherRules, otherSteps, narrowed) }
		if len(own) > 0 && !slices.ContainsFunc(own, isNeeded) {
			claims, rules, steps = slices.Delete(claims, i, i+1), otherRules, otherSteps
		}
	}
	return claims
}

// follows reports whether rule, which c compiles to, follows from other rules and their steps.
//
// A bound must follow from a chain of names, as K <= 9 does from K <= N <= 9. The solver could also derive 1 <= T,
// or N <= 9 from distinct(A) and 1 <= A_i <= 9, but a reader would miss those.
func (c *claim) follows(rule *format.Rule, rules []*format.Rule, steps []step, spec *format.Spec) bool {
	if !c.isBound {
		return followsByChain(rule, steps) || followsByRanges(rule, rules, spec.Slots())
	}
	readsFold := func(s step) bool {
		return slices.ContainsFunc(spec.Folds, func(f *format.Fold) bool { return slices.Contains(s.rule.Slots(), f.Slot) })
	}
	return followsByChain(rule, slices.DeleteFunc(slices.Clone(steps), readsFold))
}

// followsByRanges reports whether the solver finds that no value can break rule while the others hold.
func followsByRanges(rule *format.Rule, others []*format.Rule, slots int) bool {
	var constraints []*solve.Constraint
	for _, other := range others {
		switch {
		case len(rule.Over) > 0 && (givesRange(other.Left) || givesRange(other.Right)): // it is about all the elements at once
		case existsBeside(other.Over, rule.Over):
			constraints = append(constraints, other.ForOneElement())
		default:
			constraints = append(constraints, other.ForAllElements())
		}
	}
	never := func(left *expr.Expr, relation expr.Relation, right *expr.Expr) bool {
		breach := solve.NewConstraint(rule.Origin, expr.Comparison{Left: left, Relation: relation, Right: right})
		return !solve.New(slots).ApplyAll(append(slices.Clip(constraints), breach))
	}
	switch rule.Relation {
	case expr.AtMost:
		return never(rule.Right, expr.Less, rule.Left)
	case expr.Less:
		return never(rule.Right, expr.AtMost, rule.Left)
	case expr.Equal:
		return never(rule.Left, expr.Less, rule.Right) && never(rule.Right, expr.Less, rule.Left)
	}
	return never(rule.Left, expr.Equal, rule.Right)
}

// existsBeside reports whether every var of d has an element wherever those of over have one.
func existsBeside(d, over format.Domain) bool {
	return !slices.ContainsFunc(d, func(v *format.Var) bool {
		return !slices.ContainsFunc(over, func(other *format.Var) bool {
			inEveryRow := v.Block == other.Block && v.Len == nil && !v.Optional()
			sameLength := !v.InRows() && !other.InRows() && v.Len.Key() == other.Len.Key()
			return v == other || inEveryRow || sameLength
		})
	})
}
