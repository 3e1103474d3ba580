package format

import (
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

// Var is a name in the layout.
type Var struct {
	Name     string
	Slot     int
	Block    *Block
	Len      *expr.Expr // how many values it has on a line; nil for one
	Kind     Kind
	Places   int    // of a Real
	Alphabet string // of a String
	Counts   bool   // the layout's shape depends on it

	declared syntax.Origin // of its chars or real
	allowed  [256]bool     // Alphabet as a set
	inOutput bool          // the output's length depends on it
}

// InRows reports whether v is a column or a matrix.
func (v *Var) InRows() bool { return v.Block.Count != nil }

// Matrix reports whether v has a run of values on each of many rows.
func (v *Var) Matrix() bool { return v.InRows() && v.Len != nil }

// Scalar reports whether v has one value a sub-case.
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

// rank orders vars by how finely they repeat: scalar, array, column, matrix.
func (v *Var) rank() int {
	rank := 0
	if v.Len != nil {
		rank++
	}
	if v.InRows() {
		rank += 2
	}
	return rank
}

// Block is a line of the layout, which stands for Count rows of the input.
type Block struct {
	syntax.Origin
	Index  int
	Count  *expr.Expr // nil for a plain line
	Shapes []Shape
	Vars   []*Var // of all its shapes
}

// Shape is a form that a row may take.
type Shape struct {
	Literal string
	Vars    []*Var
}

// Rule is one comparison out of a constraint.
type Rule struct {
	syntax.Origin
	expr.Comparison
	Over      Domain
	OverTotal bool // it is about the file, not a sub-case

	sides [2]string // as written
	shown []shown
}

// shown is a slot whose value an error quotes.
type shown struct {
	label        string
	slot, places int
}

// Fold combines a term's values over a sub-case: sum, count, min or max.
type Fold struct {
	syntax.Origin
	Slot int
	Op   expr.Op // Add, Min or Max
	Term *expr.Expr
	Over Domain
}

// Total adds up a term over the sub-cases of a file.
type Total struct {
	syntax.Origin
	Slot int
	Term *expr.Expr
}

// The names of the properties.
const (
	Perm      = "perm"
	Distinct  = "distinct"
	Sorted    = "sorted"
	Tree      = "tree"
	Simple    = "simple"
	Connected = "connected"
)

// Property is a statement about a whole sequence, or about the graph whose edges are two sequences.
type Property struct {
	syntax.Origin
	Name     string
	Vars     []*Var
	Vertices *expr.Expr // nil unless it is about a graph
}
