package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

const (
	maxVars  = 128
	maxRules = 1000 // comparisons and properties, after lists are expanded
)

// compiler turns a syntax tree into a Spec. It keeps only its first error. After that its methods return
// placeholder values, so most callers need not check for an error.
type compiler struct {
	*Spec
	at         syntax.Origin // the statement being compiled
	err        error
	foldSlots  map[string]int // the slots of folds and totals by key, so that equal ones share a slot
	fillCounts []func()       // see declareCount
	// charSets holds the comparisons that declareCharSets has taken over. True says that one is about each
	// character of a string, and false that it is about a string of one character.
	charSets map[syntax.Comparison]bool
	lengths  map[*Var][]string // the results of statedLengths
	parts    int               // how many expressions have been compiled for the present comparison or count
}

// compile builds a Spec and its groups. The first mainCount constraints are the format's own. The rest come from
// a [group] or from --where, and may not change a type or describe the output.
func compile(source *syntax.File, mainCount int) (*Spec, error) {
	spec := &Spec{source: source, output: expr.Number(1), groups: map[string]*Spec{}}
	c := &compiler{Spec: spec, foldSlots: map[string]int{}, charSets: map[syntax.Comparison]bool{}, lengths: map[*Var][]string{}}
	for _, line := range source.Layout {
		c.declareLine(line)
	}
	for i, constraint := range source.Constraints {
		c.declareKind(constraint, i < mainCount)
	}
	for i, constraint := range source.Constraints {
		c.declareCharSets(constraint, i < mainCount)
	}
	for _, fill := range c.fillCounts {
		fill()
	}
	for i, constraint := range source.Constraints {
		c.warn(constraint.Warnings...)
		if constraint.Output {
			c.setOutput(constraint, source.Constraints[min(i, mainCount):mainCount])
		} else if c.err == nil {
			c.addConstraint(constraint)
		}
	}
	for _, group := range source.Groups {
		if c.err == nil {
			c.groups[group.Name], c.err = c.narrow(group.Constraints, nil)
		}
		if c.err == nil {
			c.warn(c.groups[group.Name].warnings...)
		}
	}
	if c.err != nil {
		return nil, c.err
	}
	return c.Spec, nil
}

func (c *compiler) fail(format string, args ...any) {
	if c.err == nil {
		c.err = c.at.Errorf(format, args...)
	}
}

// warn records the warnings that are new.
func (c *compiler) warn(warnings ...string) {
	for _, warning := range warnings {
		if !slices.Contains(c.warnings, warning) {
			c.warnings = append(c.warnings, warning)
		}
	}
}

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
