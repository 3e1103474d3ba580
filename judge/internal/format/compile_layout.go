package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// declareLine makes a line's block and vars.
func (c *compiler) declareLine(line *syntax.Line) {
	c.at = line.Origin
	block := &Block{Origin: line.Origin, Index: len(c.Blocks)}
	if line.Cases != "" {
		if len(c.Vars) > 0 || len(c.Blocks) > 0 || len(c.source.Layout) == 1 {
			c.fail("`%s` is out of place; make it the first line, with one sub-case's layout below it", line.Text)
		}
		c.Count = c.declareVar(block, line.Cases)
		c.Count.IsCount = true
		block.Shapes = []Shape{{Vars: block.Vars}}
		return
	}
	if line.Count != nil {
		block.Count = c.declareCount(line.Count, 1, block, nil)
	}
	for _, written := range line.Shapes {
		repeated := slices.ContainsFunc(block.Shapes, func(s Shape) bool { return s.Literal == written.Literal })
		if len(line.Shapes) > 1 && (written.Literal == "" || repeated) {
			c.fail("the shapes cannot be told apart; start each with its own number or quoted word, as in `1 I V | 2 L R`")
		}
		block.Shapes = append(block.Shapes, c.declareShape(block, written))
	}
	c.Blocks = append(c.Blocks, block)
}

func (c *compiler) declareShape(block *Block, written syntax.Shape) Shape {
	shape := Shape{Literal: written.Literal}
	for _, field := range written.Fields {
		name := field.Name
		if base, subscript := syntax.CutSubscript(name); syntax.Letters(subscript) != "" && (block.Count != nil || field.Last != nil) {
			name = base
		}
		v := findVar(block.Vars, name)
		sharedWithEarlierShape := v != nil && !slices.Contains(shape.Vars, v) && field.Last == nil && v.Len == nil
		if !sharedWithEarlierShape {
			v = c.declareVar(block, name)
		}
		if field.First != nil {
			v.First = c.firstPosition(field.First)
		}
		if field.Last != nil {
			v.Len = c.declareCount(field.Last, v.First, block, shape.Vars)
		}
		shape.Vars = append(shape.Vars, v)
	}
	return shape
}

func (c *compiler) declareVar(block *Block, name string) *Var {
	v := &Var{Name: name, Slot: len(c.Vars), Block: block, First: 1}
	switch {
	case findVar(c.Vars, name) != nil:
		c.fail("%s is in the layout twice; rename one of them", name)
	case len(c.Vars) == maxVars:
		c.fail("more than %d names; use an array, such as A[N]", maxVars)
	default:
		c.Vars = append(c.Vars, v)
	}
	block.Vars = append(block.Vars, v)
	return v
}

// firstPosition compiles the 2 of P[2..N].
func (c *compiler) firstPosition(written *syntax.Expr) int64 {
	const limit = 1e9
	c.parts = 0
	first := expr.Load(0)
	if written.IsConstant() {
		first = c.newScope().integer(written)
	}
	if first.Op != expr.Const || max(first.Value, -first.Value) > limit {
		c.fail("an array cannot start at position %s; start it at a small number, as in P[2..N]", written.Source)
	}
	return first.Value
}

// declareCount returns a placeholder for the number of positions from first to last, as in `N lines:` or P[2..N].
// It is filled in once the kinds are known.
func (c *compiler) declareCount(last *syntax.Expr, first int64, block *Block, left []*Var) *expr.Expr {
	count := expr.Number(0)
	c.fillCounts = append(c.fillCounts, func() { *count = *c.count(last, block, left).Plus(1 - first) })
	return count
}

// count compiles a length, which may use the scalars above block and the single values to its left.
func (c *compiler) count(written *syntax.Expr, block *Block, left []*Var) *expr.Expr {
	c.at = block.Origin
	e := c.newScope().count(written)
	for _, slot := range e.Slots() {
		if slot >= len(c.Vars) {
			c.fail("%s cannot be a count; use values that the input gives earlier", written.Source)
			break
		}
		v := c.Vars[slot]
		above := v.Scalar() && (v == c.Count || v.Block.Index < block.Index)
		toTheLeft := v.Len == nil && slices.Contains(left, v)
		if !above && !toTheLeft {
			c.fail("%s cannot be a count here; use a single value that the input gives earlier", v.Name)
		}
		v.IsCount = true
	}
	return e
}
