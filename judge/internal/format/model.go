package format

import (
	"cmp"
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// Kind is the type of a Var's values.
type Kind uint8

// The kinds. In an expression a Real is its value times 10^Places, and a String is its length.
const (
	Integer Kind = iota
	Real
	String
)

// Var is a name in the layout: a scalar (N), an array (A[N]), a column (N lines: X) or a matrix (N lines: A[M]).
type Var struct {
	Name     string
	Slot     int
	Block    *Block
	Len      *expr.Expr // how many values it has on a line; nil for a single value
	First    int64      // the position of the first of them: 1, except in an array such as P[2..N]
	Kind     Kind
	Places   int     // digits after the point, for a Real
	Alphabet string  // the allowed characters, for a String
	Members  []int64 // the allowed values in ascending order, if a rule lists them and they have gaps
	IsCount  bool    // a count of sub-cases, rows or array elements depends on it

	declared syntax.Origin // the chars or real statement that gave it its Kind
	allowed  [256]bool     // Alphabet as a set
	inOutput bool          // the number of output lines depends on it
}

// InRows reports whether v is a column or a matrix.
func (v *Var) InRows() bool { return v.Block.Count != nil }

// Matrix reports whether v is an array that is repeated on many rows.
func (v *Var) Matrix() bool { return v.InRows() && v.Len != nil }

// Scalar reports whether v has one value in each sub-case.
func (v *Var) Scalar() bool { return v.Len == nil && v.Block.Count == nil }

// Optional reports whether some rows of v's block may lack it.
func (v *Var) Optional() bool {
	return slices.ContainsFunc(v.Block.Shapes, func(s Shape) bool { return !slices.Contains(s.Vars, v) })
}

// Label is how a constraint refers to v's slot.
func (v *Var) Label() string {
	if v.Kind == String {
		return "len(" + v.Name + ")"
	}
	return v.Name
}

// SequenceLen is the length of the sequence that a property of v applies to: an array, a row of a matrix, or a column.
func (v *Var) SequenceLen() *expr.Expr { return cmp.Or(v.Len, v.Block.Count) }

// Block is a line of the layout, which stands for Count rows of the input.
type Block struct {
	syntax.Origin
	Index  int
	Count  *expr.Expr // nil for a plain line
	Shapes []Shape
	Vars   []*Var // of all its shapes
}

// Shape is a form that a row may take. `Q lines: 1 I V | 2 L R` has two, with the literals "1" and "2".
type Shape struct {
	Literal string
	Vars    []*Var
}

// Rule is a single comparison. The constraint 1 <= N <= 9 compiles to two rules.
type Rule struct {
	syntax.Origin
	expr.Comparison
	Over      Domain // it must hold at every position of these
	UsesTotal bool   // so it must hold for the whole file, not for each sub-case

	sides  [2]string // the source text of Left and Right
	quoted []quotedSlot
}

// quotedSlot is a slot whose value appears in the error message of a broken rule.
type quotedSlot struct {
	label        string
	slot, places int
}

// Fold combines a term's values: over a sub-case for sum, count, min and max, or over the sub-cases for total.
type Fold struct {
	syntax.Origin
	Slot int
	Op   expr.Op // Add, Min or Max; count(X) adds up the term 1
	Term *expr.Expr
	Over Domain // empty for a total

	// These are set for a total, to show it to the user.
	Label  string // as it is first written, such as total(N)
	Places int    // digits after the point
}

// The names of the properties.
const (
	Perm      = "perm"
	Distinct  = "distinct"
	Sorted    = "sorted"
	Tree      = "tree"
	Simple    = "simple"
	Connected = "connected"

	DistinctTuples = "distinct tuples" // distinct((X, Y)); its Vars are a Domain
	DistinctAll    = "distinct all"    // distinct(all(A)) of a matrix
)

// Property is a statement about a whole sequence, or about the graph whose edges are two sequences.
type Property struct {
	syntax.Origin
	Name     string
	Vars     []*Var
	Vertices *expr.Expr // nil unless it is about a graph

	size *expr.Expr // for DistinctAll, the number of elements
}

// Domain is the arrays, columns and matrices whose elements a rule or fold pairs up: {A, B} for A <= B. The first
// has the highest rank, and each of its elements is one position of the domain. A rule on scalars has an empty one.
type Domain []*Var

// rank is 0 for an array, 1 for a column and 2 for a matrix.
func (v *Var) rank() int {
	switch {
	case v.Matrix():
		return 2
	case v.InRows():
		return 1
	}
	return 0
}

func (d Domain) sort() {
	slices.SortStableFunc(d, func(a, b *Var) int { return b.rank() - a.rank() })
}

// Size is the number of positions in d, which must not be empty. Only a solver can use the expression.
func (d Domain) Size() *expr.Expr {
	v := d[0]
	if !v.InRows() {
		return v.Len
	}
	rows := v.Block.Count
	if slices.ContainsFunc(d, (*Var).Optional) {
		rows = expr.New(expr.UpTo, rows, nil)
	}
	if v.Len == nil {
		return rows
	}
	return expr.New(expr.SumOf, rows, v.Len)
}

// OwnSlots lists the slots of the vars in d whose every element is at some position of d.
func (d Domain) OwnSlots() []int {
	own := []int{} // not nil, which to the solver would mean every slot
	for _, v := range d {
		besideEmptyRow := d[0].Matrix() && !v.Matrix()
		inOtherShapes := slices.ContainsFunc(d, (*Var).Optional) && !v.Optional()
		if !besideEmptyRow && !inOtherShapes {
			own = append(own, v.Slot)
		}
	}
	return own
}

// Within reports whether shape has every var of d.
func (d Domain) Within(shape Shape) bool { return Domain(shape.Vars).ContainsAll(d) }

// ContainsAll reports whether d has every var of other.
func (d Domain) ContainsAll(other Domain) bool {
	return !slices.ContainsFunc(other, func(v *Var) bool { return !slices.Contains(d, v) })
}

// pairUp reports whether two arrays, columns or matrices always have matching elements.
func pairUp(a, b *Var) bool {
	if a.rank() < b.rank() {
		a, b = b, a
	}
	switch {
	case a.Block != b.Block && (a.Optional() || b.Optional()):
		return false
	case a.InRows() && !b.InRows():
		return a.Len == nil && a.Block.Count.Key() == b.Len.Key()
	}
	return a.Block.Count.Key() == b.Block.Count.Key() && (b.Len == nil || a.Len.Key() == b.Len.Key())
}
