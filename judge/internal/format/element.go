package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
)

// Axis is a direction in which the values of a var lie.
type Axis uint8

// The axes, in the order of their subscripts.
const (
	RowAxis    Axis = iota // down the rows of a column or matrix
	OffsetAxis             // along an array, or along one row of a matrix
	CharAxis               // along a string
	axes
)

// Place says where a value or a character is: it holds an index from 0 for each Axis.
type Place [axes]int

// Axes lists the axes of v's values. A string's characters add CharAxis to them.
func (v *Var) Axes() []Axis {
	var list []Axis
	if v.InRows() {
		list = append(list, RowAxis)
	}
	if v.Len != nil {
		list = append(list, OffsetAxis)
	}
	return list
}

// FirstPosition is the position that users give to index 0 along an axis.
func (v *Var) FirstPosition(axis Axis) int64 {
	if axis == OffsetAxis {
		return v.First
	}
	return 1
}

// Length is the number of v's values along an axis. It is nil for CharAxis, since each string has its own.
func (v *Var) Length(axis Axis) *expr.Expr {
	return [axes]*expr.Expr{RowAxis: v.Block.Count, OffsetAxis: v.Len}[axis]
}

// CharValue is the number that stands for a character in an expression. A digit stands for itself.
func CharValue(char byte) int64 { return int64(char) - '0' }

// Char is the inverse of CharValue.
func Char(value int64) byte { return byte(value + '0') }

// Fixed is the Letter of a Subscript that has none, as in A_1.
const Fixed = -1

// Subscript gives the index along one axis: the value in the slot Letter, if there is one, plus Offset.
// Indexes count from 0, so in A_{i+1} the Offset is 0, and in A_N it is N-1.
type Subscript struct {
	Axis   Axis
	Letter int
	Offset *expr.Expr // it reads only scalars
}

// plus is the subscript n places further along.
func (s Subscript) plus(n int64) Subscript { return Subscript{s.Axis, s.Letter, s.Offset.Plus(n)} }

// Element is a value that an IndexedRule picks out of a var, such as A_1 or S_{i+1}, and the slot that it is loaded into.
type Element struct {
	Slot       int
	Var        *Var
	Subscripts []Subscript
}

// IsChar reports whether e is a character of a string.
func (e *Element) IsChar() bool {
	return len(e.Subscripts) > 0 && e.Subscripts[len(e.Subscripts)-1].Axis == CharAxis
}

// letters lists the slots of the different letters in e's subscripts.
func (e *Element) letters() []int {
	var letters []int
	for _, s := range e.Subscripts {
		if s.Letter != Fixed && !slices.Contains(letters, s.Letter) {
			letters = append(letters, s.Letter)
		}
	}
	return letters
}

// Place computes where e is, from the letters and scalars in slots. It is not ok if no input has such a place.
func (e *Element) Place(slots []int64) (at Place, ok bool) {
	for _, s := range e.Subscripts {
		index, fits := s.Offset.Eval(slots)
		if s.Letter != Fixed {
			index = expr.Clipped(expr.Add, index, slots[s.Letter])
		}
		if !fits || index < 0 || int64(int(index)) != index {
			return at, false
		}
		at[s.Axis] = int(index)
	}
	return at, true
}

// MoveTo sets the letters in slots so that e is at a place. It is false if none do that, as for A_1 at index 5.
func (e *Element) MoveTo(at Place, slots []int64) bool {
	for _, s := range e.Subscripts {
		if s.Letter != Fixed {
			offset, _ := s.Offset.Eval(slots)
			slots[s.Letter] = int64(at[s.Axis]) - offset
		}
	}
	reached, ok := e.Place(slots)
	return ok && reached == at
}

// Find returns the index in v's Series of the value at a place, or -1 if c has none there.
// It also sees a row that is not yet ended.
func (c *SubCaseValues) Find(v *Var, at Place) int {
	series := &c.Series[v.Slot]
	if v.Scalar() {
		return 0
	}
	if at[RowAxis] > len(series.Ends) {
		return -1
	}
	start, end := series.Row(at[RowAxis])
	if at[OffsetAxis] >= end-start {
		return -1
	}
	return start + at[OffsetAxis]
}

// Read returns the value of e at a place, and the string that it is the length of or a character of, if any.
// It is not ok if c has nothing there.
func (c *SubCaseValues) Read(e *Element, at Place) (value int64, text []byte, ok bool) {
	series, i := &c.Series[e.Var.Slot], c.Find(e.Var, at)
	switch {
	case i < 0:
		return 0, nil, false
	case e.Var.Kind != String:
		return series.Values[i], nil, true
	case i >= len(series.Text) || at[CharAxis] >= len(series.Text[i]):
		return 0, nil, false
	case e.IsChar():
		return CharValue(series.Text[i][at[CharAxis]]), series.Text[i], true
	}
	return int64(len(series.Text[i])), series.Text[i], true
}
