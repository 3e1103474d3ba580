package format

import (
	"cmp"
	"slices"

	"cpjudge/judge/internal/format/expr"
)

// parts is a set of the parts of an array or a column: its first element, its last and all those between them,
// or else its only element.
type parts uint8

const (
	firstPart parts = 1 << iota
	middlePart
	lastPart
	onlyPart
	allParts = firstPart | middlePart | lastPart | onlyPart
)

// side says whether a bound is below or above the values that it bounds.
type side bool

const lowerSide, upperSide side = false, true

// impliedByPartialBounds bounds all of v where indexed rules bound each of its parts. P_1 = 0 and
// `1 <= P_i for all i >= 2` give min(0, 1) <= P. So does P_1 = 0 alone, if P rises.
func (s *Spec) impliedByPartialBounds(v *Var) []*Rule {
	var rules []*Rule
	for _, side := range [...]side{lowerSide, upperSide} {
		var covered parts
		var loosest *expr.Expr
		extreme := s.extremePart(v, side)
		for _, r := range s.Indexed {
			bound, bounded := r.boundOn(v, side)
			if bounded&extreme != 0 {
				bounded |= firstPart | middlePart | lastPart
			}
			if bounded&^covered == 0 {
				continue
			}
			covered, loosest = covered|bounded, side.looser(loosest, bound)
			if covered == allParts {
				rules = append(rules, &Rule{Origin: r.Origin, Comparison: side.compare(loosest, expr.Load(v.Slot)), Over: Domain{v}})
			}
		}
	}
	return rules
}

// looser is the looser of two bounds, of which the first may be nil.
func (s side) looser(a, b *expr.Expr) *expr.Expr {
	switch {
	case a == nil:
		return b
	case s == lowerSide:
		return expr.New(expr.Min, a, b)
	}
	return expr.New(expr.Max, a, b)
}

// compare puts a bound on its side of a value.
func (s side) compare(bound, value *expr.Expr) expr.Comparison {
	if s == lowerSide {
		return expr.Comparison{Left: bound, Relation: expr.AtMost, Right: value}
	}
	return expr.Comparison{Left: value, Relation: expr.AtMost, Right: bound}
}

// extremePart returns the end of v that has its lowest value, or its highest, or 0 if v need not be in order.
func (s *Spec) extremePart(v *Var, side side) parts {
	var lowest parts
	if slices.ContainsFunc(s.Properties, func(p *Property) bool { return p.Name == Sorted && p.Vars[0] == v }) {
		lowest = firstPart
	}
	for _, r := range s.Indexed {
		if r.Elements[0].Var == v {
			lowest = cmp.Or(lowest, r.lowestPart())
		}
	}
	if side == upperSide && lowest != 0 {
		return lowest ^ (firstPart | lastPart)
	}
	return lowest
}

// boundOn returns the inclusive bound that r puts on one side of some parts of v, and those parts. There may be none.
func (r *IndexedRule) boundOn(v *Var, side side) (*expr.Expr, parts) {
	e := r.Elements[0]
	if len(r.Elements) > 1 || e.Var != v || !e.isInSequence() || r.ComparesText || r.Relation == expr.Unequal {
		return nil, 0
	}
	isElement := func(x *expr.Expr) bool { return x.Op == expr.Slot && x.Slot == e.Slot }
	bound, value, inwards := r.Left, r.Right, int64(1)
	if side == upperSide {
		bound, value, inwards = value, bound, -1
	}
	if r.Relation == expr.Equal && isElement(bound) {
		bound, value = value, bound
	}
	if !isElement(value) || slices.Contains(bound.Slots(), e.Slot) {
		return nil, 0
	}
	if r.Relation == expr.Less {
		bound = bound.Plus(inwards)
	}
	return bound.Replace(e.anyLetters()), e.partsWhere(r.Conditions)
}

// isInSequence reports whether e is a value of an array, or of a column that every row has.
func (e *Element) isInSequence() bool {
	return len(e.Subscripts) == 1 && !e.IsChar() && !e.Var.Optional()
}

// fixedPart returns the part that e is, if it is the first or the last element of a sequence. Otherwise it returns 0.
func (e *Element) fixedPart() parts {
	if !e.isInSequence() || e.Subscripts[0].Letter != Fixed {
		return 0
	}
	switch e.Subscripts[0].Offset.Key() {
	case expr.Number(0).Key():
		return firstPart
	case e.Var.SequenceLen().Plus(-1).Key():
		return lastPart
	}
	return 0
}

// partsWhere returns the parts of its sequence that e is sure to stand for, where its letter meets conditions.
func (e *Element) partsWhere(conditions []expr.Comparison) parts {
	sub, length := e.Subscripts[0], e.Var.SequenceLen()
	switch {
	case e.fixedPart() != 0 && len(conditions) == 0:
		return e.fixedPart() | onlyPart
	case len(conditions) == 0: // it is some other single element, or impliedByIndexed has its bound already
		return 0
	case coversAll(conditions, sub.plus(-1), length.Plus(-1)):
		return middlePart | lastPart
	case coversAll(conditions, sub, length.Plus(-1)):
		return firstPart | middlePart
	case coversAll(conditions, sub.plus(-1), length.Plus(-2)):
		return middlePart
	}
	return 0
}
