package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// declareLine makes a line's block and vars. Each count is a placeholder until compileCounts, which needs the kinds.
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
		block.Count = expr.Number(0)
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
		if block.Count != nil || field.Len != nil {
			name, _ = cutSubscript(name)
		}
		v := findVar(block.Vars, name)
		sharedWithEarlierShape := v != nil && !slices.Contains(shape.Vars, v) && field.Len == nil && v.Len == nil
		if !sharedWithEarlierShape {
			v = c.declareVar(block, name)
		}
		if field.Len != nil {
			v.Len = expr.Number(0)
		}
		shape.Vars = append(shape.Vars, v)
	}
	return shape
}

func (c *compiler) declareVar(block *Block, name string) *Var {
	v := &Var{Name: name, Slot: len(c.Vars), Block: block}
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

// compileCounts compiles the N of every `N lines:` and every A[N].
func (c *compiler) compileCounts() {
	lines := c.source.Layout[len(c.source.Layout)-len(c.Blocks):] // without `T cases`
	for i, block := range c.Blocks {
		if c.err != nil {
			return
		}
		c.at = block.Origin
		if lines[i].Count != nil {
			block.Count = c.count(lines[i].Count, block, nil)
		}
		for j, shape := range block.Shapes {
			for k, field := range lines[i].Shapes[j].Fields {
				if field.Len != nil {
					shape.Vars[k].Len = c.count(field.Len, block, shape.Vars[:k])
				}
			}
		}
	}
}

// count compiles a length, which may use the scalars above block and the single values to its left.
func (c *compiler) count(written *syntax.Expr, block *Block, left []*Var) *expr.Expr {
	e := c.newScope().integer(written)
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
