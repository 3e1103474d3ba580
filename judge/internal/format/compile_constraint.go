package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

func (c *compiler) addConstraint(constraint *syntax.Constraint) {
	c.at, c.parts = constraint.Origin, 0
	if constraint.Property != nil {
		if len(constraint.Conditions) > 0 {
			c.fail("%s takes no condition; remove the words after it", constraint.Property.Source)
		}
		c.addProperty(constraint.Property)
		return
	}
	if len(constraint.Relations) == 0 {
		c.newScope().compileExpr(constraint.Lists[0][0]) // an error inside the expression is the more useful one
		c.fail("`%s` states nothing; compare it with something, as in `1 <= N <= 100`", c.at.Text)
	}
	comparisons, conditions := c.splitChain(constraint)
	for _, written := range comparisons {
		for _, part := range c.simplify(written) {
			c.addComparison(part, conditions, constraint.Quantified)
		}
	}
}

// addComparison compiles a comparison that simplify has returned, as the simplest thing that can express it.
func (c *compiler) addComparison(written syntax.Comparison, conditions []syntax.Comparison, quantified bool) {
	c.parts = 0
	switch {
	case c.err != nil:
	case c.saysDistinct(written, conditions):
		c.addProperty(callOf(Distinct, written.Left))
	case quantified || len(conditions) > 0 || c.needsIndexes(written.Left, written.Right):
		c.addIndexed(written, conditions)
	default:
		c.addRule(c.newScope(), written)
	}
}

// splitChain returns the links of a chain, and the conditions on them. In P_i < i <= K, the link i <= K is a condition.
func (c *compiler) splitChain(constraint *syntax.Constraint) (comparisons, conditions []syntax.Comparison) {
	hasSubscripts := func(e *syntax.Expr) bool {
		v, subscript := c.find(e.Text)
		return e.Kind == syntax.Name && v != nil && (!v.Scalar() || subscript != "")
	}
	conditions = slices.Clone(constraint.Conditions)
	for written := range constraint.Comparisons() {
		both := operation("-", written.Left, written.Right)
		if c.charSets[written] == notCharSet && both.Contains(c.isPosition) && !both.Contains(hasSubscripts) {
			conditions = append(conditions, written)
		} else {
			comparisons = append(comparisons, written)
		}
		if len(comparisons)+len(conditions) > maxRules {
			c.failRuleLimit()
			return nil, nil
		}
	}
	if len(comparisons) == 0 {
		c.failLonePosition()
	}
	return comparisons, conditions
}

func (c *compiler) failLonePosition() {
	c.fail("`%s` uses a position but no element at it; write it like `1 <= P_i < i`, or add the name to the layout", c.at.Text)
}

// simplify rewrites a comparison as some that have only the relations <, <=, =, != and \in, and no fractions.
// It turns A > B into B < A.
func (c *compiler) simplify(written syntax.Comparison) []syntax.Comparison {
	left, relation, right := written.Left, written.Relation, written.Right
	switch {
	case c.charSets[written] == ofEachChar:
		return nil
	case c.charSets[written] == ofOneChar:
		return []syntax.Comparison{{Left: callOf("len", left), Relation: "=", Right: literal(1)}}
	case relation == syntax.In || relation == syntax.NotIn:
		return c.membership(written)
	case relation[0] == '>':
		return c.simplify(syntax.Comparison{Left: right, Relation: "<" + relation[1:], Right: left})
	case left.Kind != syntax.Tuple && right.Kind != syntax.Tuple:
		return []syntax.Comparison{c.withoutFractions(written)}
	case left.Kind != right.Kind || len(left.Args) != len(right.Args) || relation[0] == '<':
		c.fail("cannot compare %s with %s; use = or != between tuples of one size", left.Source, right.Source)
		return nil
	case relation == "!=":
		return []syntax.Comparison{written}
	}
	var parts []syntax.Comparison
	for i := range left.Args {
		parts = append(parts, c.simplify(syntax.Comparison{Left: left.Args[i], Relation: "=", Right: right.Args[i]})...)
	}
	return parts
}

func relationOf(sign string) expr.Relation {
	return map[string]expr.Relation{"<=": expr.AtMost, "<": expr.Less, "=": expr.Equal, "!=": expr.Unequal}[sign]
}

// compare compiles a comparison that simplify has returned.
func (s *scope) compare(written syntax.Comparison) expr.Comparison {
	switch {
	case written.Relation == syntax.In:
		return expr.Comparison{Left: s.outside(written.Left, written.Right), Relation: expr.Equal, Right: expr.Number(0)}
	case written.Left.Kind == syntax.Tuple:
		return expr.Comparison{Left: s.differences(written.Left, written.Right), Relation: expr.Unequal, Right: expr.Number(0)}
	}
	left, right := s.aligned(s.compileExpr(written.Left), s.compileExpr(written.Right))
	return expr.Comparison{Left: left, Relation: relationOf(written.Relation), Right: right}
}

// addRule compiles one comparison as a Rule, in an empty scope.
func (c *compiler) addRule(s *scope, written syntax.Comparison) {
	rule := &Rule{Origin: c.at, Comparison: s.compare(written), sides: [2]string{written.Left.Source, written.Right.Source}}
	if s.usesTotal && s.usesSubCase {
		c.failMixedTotal()
	}
	rule.Over, rule.UsesTotal, rule.quoted = s.domain(), s.usesTotal, s.quoted
	c.Rules = append(c.Rules, rule)
	if written.Relation == syntax.In {
		c.noteMembers(written.Left, written.Right)
	}
	c.checkRuleLimit()
}

func (c *compiler) failMixedTotal() {
	c.fail("`%s` mixes a total with one sub-case's values; compare a total with numbers", c.at.Text)
}

func (c *compiler) checkRuleLimit() {
	if len(c.Rules)+len(c.Indexed)+len(c.Properties)+len(c.Folds)+len(c.Totals) > maxRules {
		c.failRuleLimit()
	}
}

func (c *compiler) failRuleLimit() {
	c.fail("more than %d comparisons and functions; remove some", maxRules)
}
