package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
)

// SubCaseValues holds the values of one sub-case.
type SubCaseValues struct {
	Slots  []int64  // scalars, folds and running totals; for any other var, the element added or loaded last
	Series []Series // by slot
	Shapes [][]int  // by block: each row's shape, where the block has several

	lines [][]int // by block: each row's line in the input, if it was read from one
}

// Series holds the values of an array, column or matrix, and the text of any string.
type Series struct {
	Values []int64
	Text   [][]byte
	Ends   []int // for each row of the block, the index in Values just past that row's values
}

// Row gives the bounds of a row's values in Values. For a row that is not yet ended, it covers the values so far.
func (s *Series) Row(row int) (start, end int) {
	if row > 0 {
		start = s.Ends[row-1]
	}
	if row == len(s.Ends) {
		return start, len(s.Values)
	}
	return start, s.Ends[row]
}

// NewSubCaseValues returns a SubCaseValues with no values.
func (s *Spec) NewSubCaseValues() *SubCaseValues {
	return &SubCaseValues{
		Slots:  make([]int64, s.Slots()),
		Series: make([]Series, len(s.Vars)),
		Shapes: make([][]int, len(s.Blocks)),
		lines:  make([][]int, len(s.Blocks)),
	}
}

// Clone copies c. The copy shares the bytes of its strings, which must be replaced rather than changed.
func (c *SubCaseValues) Clone() *SubCaseValues {
	clone := &SubCaseValues{Slots: slices.Clone(c.Slots), Series: slices.Clone(c.Series), Shapes: slices.Clone(c.Shapes), lines: make([][]int, len(c.lines))}
	for i, s := range c.Series {
		clone.Series[i] = Series{slices.Clone(s.Values), slices.Clone(s.Text), slices.Clone(s.Ends)}
	}
	for i, shapes := range c.Shapes {
		clone.Shapes[i] = slices.Clone(shapes)
	}
	return clone
}

// Clear empties a block and keeps its memory.
func (c *SubCaseValues) Clear(b *Block) {
	c.Shapes[b.Index], c.lines[b.Index] = c.Shapes[b.Index][:0], c.lines[b.Index][:0]
	for _, v := range b.Vars {
		s := &c.Series[v.Slot]
		clear(s.Text) // or the old strings would keep their parts of a stream in memory
		s.Values, s.Text, s.Ends = s.Values[:0], s.Text[:0], s.Ends[:0]
	}
}

// Add gives v its next value. For a string, value is its length and text is its characters.
func (c *SubCaseValues) Add(v *Var, value int64, text []byte) {
	c.Slots[v.Slot] = value
	s := &c.Series[v.Slot]
	if !v.Scalar() {
		s.Values = append(s.Values, value)
	}
	if v.Kind == String {
		s.Text = append(s.Text, text)
	}
}

// EndRow closes the row of b that the values just added belong to.
func (c *SubCaseValues) EndRow(b *Block, shape int) {
	if len(b.Shapes) > 1 {
		c.Shapes[b.Index] = append(c.Shapes[b.Index], shape)
	}
	for _, v := range b.Vars {
		if s := &c.Series[v.Slot]; !v.Scalar() {
			s.Ends = append(s.Ends, len(s.Values))
		}
	}
}

// Rows counts the rows that c holds for b.
func (c *SubCaseValues) Rows(b *Block) int {
	switch {
	case b.Count == nil:
		return 1
	case len(b.Vars) > 0:
		return len(c.Series[b.Vars[0].Slot].Ends)
	case len(b.Shapes) > 1:
		return len(c.Shapes[b.Index])
	}
	rows, _ := b.Count.Eval(c.Slots)
	return int(rows)
}

// Position is a place in a Domain: a row, and an offset within that row.
type Position struct{ Row, Offset int }

// Index returns the index in v's Series of the element at a position, or -1 if that row lacks v.
func (c *SubCaseValues) Index(v *Var, at Position) int {
	if !v.InRows() {
		return at.Row + at.Offset // one is zero: an array pairs with a column by Row, or with an array by Offset
	}
	start, end := c.Series[v.Slot].Row(at.Row)
	if v.Len != nil {
		start += at.Offset
	}
	if start >= end {
		return -1
	}
	return start
}

// All reports whether holds is true at every position of d. It goes through them in order, with the elements at
// each loaded into their slots, and stops at the first false. An empty d has one position.
func (c *SubCaseValues) All(d Domain, holds func(Position) bool) bool {
	if len(d) == 0 {
		return holds(Position{})
	}
	first, start := &c.Series[d[0].Slot], 0
	for row, end := range first.Ends {
		for i, value := range first.Values[start:end] {
			c.Slots[d[0].Slot] = value
			if at := (Position{row, i}); c.Load(at, d[1:]...) && !holds(at) {
				return false
			}
		}
		start = end
	}
	return true
}

// Load puts the elements of vars at a position into their slots. It is false if the row lacks one of them.
func (c *SubCaseValues) Load(at Position, vars ...*Var) bool {
	for _, v := range vars {
		i := c.Index(v, at)
		if i < 0 {
			return false
		}
		c.Slots[v.Slot] = c.Series[v.Slot].Values[i]
	}
	return true
}

// Fold computes f and stores the result, which is 0 if there are no elements, in f's slot. It is false on overflow.
func (c *SubCaseValues) Fold(f *Fold) bool {
	result, first := &c.Slots[f.Slot], true
	*result = 0
	return c.All(f.Over, func(Position) bool {
		term, ok := f.Term.Eval(c.Slots)
		if first {
			*result, first = term, false
		} else if ok {
			*result, ok = expr.Apply(f.Op, *result, term)
		}
		return ok
	})
}

// AppendSubCase appends the text of a sub-case.
func (s *Spec) AppendSubCase(out []byte, c *SubCaseValues) []byte {
	for _, b := range s.Blocks {
		for row := range c.Rows(b) {
			out = c.appendRow(out, b, row)
		}
	}
	return out
}

func (c *SubCaseValues) appendRow(out []byte, b *Block, row int) []byte {
	shape, before := &b.Shapes[0], len(out)
	if len(b.Shapes) > 1 {
		shape = &b.Shapes[c.Shapes[b.Index][row]]
	}
	if shape.Literal != "" {
		out = append(append(out, shape.Literal...), ' ')
	}
	for _, v := range shape.Vars {
		series := &c.Series[v.Slot]
		start, values := 0, c.Slots[v.Slot:v.Slot+1]
		if !v.Scalar() {
			start, _ = series.Row(row)
			values = series.Values[start:series.Ends[row]]
		}
		for i, value := range values {
			if v.Kind == String {
				out = append(out, series.Text[start+i]...)
			} else {
				out = AppendNumber(out, value, v.Places)
			}
			out = append(out, ' ')
		}
	}
	return append(out[:max(before, len(out)-1)], '\n') // replaces the last space, if there is one
}
