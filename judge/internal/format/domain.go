package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
)

// Domain is the arrays, columns and matrices whose elements a rule or fold pairs up: {A, B} for A <= B. The first
// has the highest rank, and each of its elements is one position of the domain. A rule on scalars has an empty one.
type Domain []*Var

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
func (d Domain) Within(shape Shape) bool { return Domain(shape.Vars).containsAll(d) }

func (d Domain) containsAll(other Domain) bool {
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
