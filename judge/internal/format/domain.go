package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
)

// Domain is the arrays and columns that a rule or fold goes through in step.
// The first of them repeats most finely and sets the pace. For scalars it is empty.
type Domain []*Var

func (d Domain) sort() {
	slices.SortStableFunc(d, func(a, b *Var) int { return b.rank() - a.rank() })
}

// Size is, for a solver, the number of spots in a domain that is not empty.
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
	return expr.New(expr.Times, rows, v.Len)
}

// Own lists the slots of the vars in d that have no elements outside its spots.
func (d Domain) Own() []int {
	own := []int{}
	for _, v := range d {
		if (v.Matrix() || !d[0].Matrix()) && (v.Optional() || !slices.ContainsFunc(d, (*Var).Optional)) {
			own = append(own, v.Slot)
		}
	}
	return own
}

// Within reports whether shape holds all of d.
func (d Domain) Within(shape Shape) bool { return Domain(shape.Vars).holds(d) }

func (d Domain) holds(other Domain) bool {
	return !slices.ContainsFunc(other, func(v *Var) bool { return !slices.Contains(d, v) })
}

// inStep reports whether two arrays, columns or matrices always have matching elements.
func inStep(a, b *Var) bool {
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
