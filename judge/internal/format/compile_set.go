package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// membership rewrites X \in S or X \notin S as simpler comparisons. If a set may have gaps, the relation \in stays
// among them, behind bounds that a solver can use.
func (c *compiler) membership(written syntax.Comparison) []syntax.Comparison {
	x, set := written.Left, *written.Right
	if c.namesChar(x) {
		set.Args = slices.Clone(set.Args)
		for i, member := range set.Args {
			if v, _ := c.find(member.Text); member.Kind == syntax.Name && v == nil {
				set.Args[i] = &syntax.Expr{Kind: syntax.Quoted, Text: member.Text, Source: member.Source}
			}
		}
	}
	var parts []syntax.Comparison
	add := func(left *syntax.Expr, relation string, right *syntax.Expr) {
		parts = append(parts, c.simplify(syntax.Comparison{Left: left, Relation: relation, Right: right})...)
	}
	switch {
	case set.Kind == syntax.Interval && written.Relation == syntax.In:
		sign := map[byte]string{'[': "<=", ']': "<=", '(': "<", ')': "<"}
		add(set.Args[0], sign[set.Text[0]], x)
		add(x, sign[set.Text[1]], set.Args[1])
	case set.Kind != syntax.Set:
		c.fail(`cannot test %s against %s; write a set such as \{1, 2\}, or comparisons`, x.Source, set.Source)
	case written.Relation == syntax.NotIn:
		for _, member := range set.Args {
			add(x, "!=", member)
		}
	case len(set.Args) == 1:
		add(x, "=", set.Args[0])
	case c.namesString(x):
		c.fail(`a string cannot be one of several words; make each word a shape, as in Q lines: "add" X | "del" X`)
	default:
		lowest, highest := callOf("min", set.Args...), callOf("max", set.Args...)
		lowest.Source, highest.Source = "the least of "+set.Source, "the greatest of "+set.Source
		add(lowest, "<=", x)
		add(x, "<=", highest)
		if values := c.integersIn(&set); values == nil || values[len(values)-1]-values[0] != int64(len(values)-1) {
			parts = append(parts, syntax.Comparison{Left: x, Relation: syntax.In, Right: &set})
		}
	}
	return parts
}

// integersIn lists the different members of a set in ascending order. It is nil unless all are integer constants.
func (c *compiler) integersIn(set *syntax.Expr) []int64 {
	var values []int64
	c.parts = 0
	for _, member := range set.Args {
		if !member.IsConstant() || member.Kind == syntax.Quoted || member.Contains(c.isDecimal) {
			return nil
		}
		values = append(values, c.newScope().integer(member).Value)
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// noteMembers sets the Members of x, if x is an integer var whose every value is in a set of constants.
func (c *compiler) noteMembers(x, set *syntax.Expr) {
	if v, _ := c.find(x.Text); x.Kind == syntax.Name && v != nil && v.Kind == Integer {
		v.Members = c.integersIn(set)
	}
}

// outside builds an expression that is 1 if x is none of the members of a set, and otherwise 0.
func (s *scope) outside(x, set *syntax.Expr) *expr.Expr {
	product := expr.Number(1)
	for _, member := range set.Args {
		left, right := s.aligned(s.compileExpr(x), s.compileExpr(member))
		product = expr.New(expr.Mul, product, expr.New(expr.Differ, left, right))
	}
	return product
}
