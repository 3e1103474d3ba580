package guess

import (
	"math"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// maxPool is how many of a name's values are kept, to redraw from.
const maxPool = 256

// name is a name of the layout and what is known about its values. For a string, the values are its lengths.
type name struct {
	*format.Var
	term           string
	doubted        bool
	stated         solve.Range // what the format's constraints allow
	isSize         bool        // it is a count, or the length of a string
	isLeading      bool        // it is a scalar size or the first value of a sub-case, and so is likely to bound later values
	isFirst        bool        // of a sub-case
	countsSubCases bool        // it is the T of `T cases`

	seen  solve.Range
	pool  []int64 // the first few values
	chars [256]bool
}

func (n *name) observe(c *format.SubCaseValues) {
	values := n.valuesIn(c)
	for _, value := range values {
		n.seen = n.seen.Hull(solve.Point(value))
	}
	n.pool = append(n.pool, values[:min(len(values), maxPool-len(n.pool))]...)
	for _, text := range c.Series[n.Slot].Text {
		for _, char := range text {
			n.chars[char] = true
		}
	}
}

// valuesIn gives the values of n in a sub-case. They share its memory.
func (n *name) valuesIn(c *format.SubCaseValues) []int64 {
	if n.Scalar() {
		return c.Slots[n.Slot : n.Slot+1]
	}
	return c.Series[n.Slot].Values
}

func (n *name) hasLowerBound() bool { return n.stated.Lo != math.MinInt64 }
func (n *name) hasUpperBound() bool { return n.stated.Hi != math.MaxInt64 }
func (n *name) isBounded() bool     { return n.hasLowerBound() && n.hasUpperBound() }

func (n *name) isInteger() bool { return n.Kind == format.Integer }
func (n *name) isArray() bool   { return n.Len != nil && !n.InRows() }
func (n *name) isColumn() bool  { return n.Len == nil && n.InRows() }

// termFor is how a comparison refers to v: N, len(S), A_i for an array, A_{i,j} for a matrix, and X for a column.
func termFor(v *format.Var, spec *format.Spec) string {
	subscripted := v.Name + "_i"
	if v.Matrix() {
		subscripted = v.Name + "_{i,j}"
	}
	isTaken := slices.ContainsFunc(spec.Vars, func(other *format.Var) bool { return other.Name == subscripted })
	if v.Kind == format.String || v.Len == nil || isTaken {
		return v.Label()
	}
	return subscripted
}

// gapTo says how many places after n the name other stands on the same line. It is 0 if they share no line.
func (n *name) gapTo(other *name) int {
	for _, shape := range n.Block.Shapes {
		from, to := slices.Index(shape.Vars, n.Var), slices.Index(shape.Vars, other.Var)
		if from >= 0 && to >= 0 {
			return to - from
		}
	}
	return 0
}

// pairsWith reports whether n and other have one element for each of the same positions.
func (n *name) pairsWith(other *name) bool {
	if n.Scalar() || other.Scalar() || n.Matrix() != other.Matrix() {
		return false
	}
	return n.gapTo(other) != 0 || n.SequenceLen().Key() == other.SequenceLen().Key()
}

// place is the position of n among the names of its block.
func (n *name) place() int { return slices.Index(n.Block.Vars, n.Var) }
