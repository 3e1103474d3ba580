package format

import (
	"cmp"
	"slices"
	"strings"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

func (c *compiler) failMisplacedAll() {
	c.fail("all has only one use; write distinct(all(A)), and bounds such as `1 <= A <= N*M` for a permutation")
}

// adviseOnDistinct refuses distinct(X, Y), which could mean several things, and says how to write each.
func (c *compiler) adviseOnDistinct(args []*syntax.Expr) {
	var names []string
	for _, arg := range args {
		names = append(names, arg.Source)
	}
	if !slices.ContainsFunc(c.named(args), func(v *Var) bool { return !v.Scalar() }) {
		c.fail("distinct takes one array or column; compare single values in pairs, as in `%s != %s`", names[0], names[1])
	}
	c.fail("distinct takes one argument; write distinct((%s)) if no row repeats, distinct(%s) if each has no repeats, or `%s != %s` if they differ in each row",
		strings.Join(names, ", "), strings.Join(names, "); distinct("), names[0], names[1])
}

// saysDistinct reports whether a comparison is A_i != A_j or (X_i, Y_i) != (X_j, Y_j), for all different i and j.
func (c *compiler) saysDistinct(written syntax.Comparison, conditions []syntax.Comparison) bool {
	left, i := c.elementsAtLetter(written.Left)
	right, j := c.elementsAtLetter(written.Right)
	if written.Relation != "!=" || left == nil || !slices.Equal(left, right) || i == j {
		return false
	}
	s := c.newIndexedScope()
	s.element(written.Left, left[0], i, false)
	s.element(written.Right, right[0], j, false)
	isLetter := func(e *expr.Expr) bool {
		return e.Op == expr.Slot && slices.Contains(s.indexed.elementLetters(), e.Slot)
	}
	return !slices.ContainsFunc(s.conditions(conditions), func(condition expr.Comparison) bool {
		keepsApart := condition.Relation == expr.Less || condition.Relation == expr.Unequal
		return !keepsApart || !isLetter(condition.Left) || !isLetter(condition.Right)
	})
}

// elementsAtLetter returns the arrays or columns of A_i or (X_i, Y_i), and the letter. For anything else, vars is nil.
func (c *compiler) elementsAtLetter(e *syntax.Expr) (vars []*Var, letter string) {
	names := []*syntax.Expr{e}
	if e.Kind == syntax.Tuple {
		names = e.Args
	}
	for _, name := range names {
		v, subscript := c.find(name.Text)
		letter = cmp.Or(letter, subscript)
		if name.Kind != syntax.Name || v == nil || len(v.Axes()) != 1 || subscript != letter || !c.isFreeLetter(subscript) {
			return nil, ""
		}
		vars = append(vars, v)
	}
	return vars, letter
}

func (c *compiler) addDistinctTuples(tuple *syntax.Expr) {
	s := c.newScope()
	for _, v := range c.named(tuple.Args) {
		if v.Scalar() || v.Matrix() || v.Kind == String || slices.Contains(s.over, v) {
			c.fail("distinct(%s) does not apply to %s; list different arrays or columns of numbers", tuple.Source, v.Name)
		}
		s.over = append(s.over, v)
	}
	if c.err == nil {
		c.Properties = append(c.Properties, &Property{Origin: c.at, Name: DistinctTuples, Vars: s.domain()})
	}
}

func (c *compiler) addDistinctAll(all *syntax.Expr) {
	vars := c.named(all.Args)
	switch {
	case len(vars) != 1:
		c.failMisplacedAll()
		return
	case !vars[0].Matrix():
		c.addToSequences(Distinct, all.Args)
		return
	}
	v := vars[0]
	size := expr.New(expr.Mul, v.Block.Count, v.Len)
	// If the rows have lengths of their own, a fold lets the generator keep their sum within the number of values.
	if columns := slices.DeleteFunc(c.VarsIn(v.Len.Slots()), (*Var).Scalar); len(columns) > 0 && !v.Optional() {
		size = expr.Load(c.addFold(&c.Folds, expr.Add, v.Len, columns))
	}
	c.Properties = append(c.Properties, &Property{Origin: c.at, Name: DistinctAll, Vars: vars, size: size})
}
