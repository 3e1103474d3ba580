package format

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
)

// impliedByIndexed gives a solver what it can use of r. It can use r only if r is sure to apply, as P_i < i and
// A_1 = K do when their arrays have elements. A position then becomes any position, and A_1 any element.
func (s *Spec) impliedByIndexed(r *IndexedRule) []*Rule {
	lead := r.Elements[0]
	if len(r.Conditions) > 0 || !r.HoldsOfNumbers() || lead.IsChar() {
		return nil
	}
	with, over := lead.anyLetters(), Domain{}
	for _, e := range r.Elements {
		load := expr.Load(e.Var.Slot)
		switch {
		case e.Var.Scalar() && !e.IsChar():
			with[e.Slot] = load
			continue
		case e.IsChar() || len(over) > 0 && !pairUp(over[0], e.Var):
			return nil
		case len(e.letters()) == len(e.Subscripts) && slices.EqualFunc(e.Subscripts, lead.Subscripts, sameIndex):
			with[e.Slot] = load
		case e.fixedPart() != 0:
			with[e.Slot] = expr.New(expr.OneOf, load, nil)
		default:
			return s.impliedByRise(r)
		}
		over = append(over, e.Var)
	}
	over.sort()
	return []*Rule{{Origin: r.Origin, Comparison: r.Replace(with), Over: over}}
}

// anyLetters maps the slot of each of e's letters to an expression for any value at which e exists.
func (e *Element) anyLetters() map[int]*expr.Expr {
	with := map[int]*expr.Expr{}
	for _, sub := range e.Subscripts {
		if sub.Letter != Fixed {
			index := expr.New(expr.UpTo, e.Var.Length(sub.Axis).Plus(-1), nil)
			with[sub.Letter] = expr.New(expr.Sub, index, sub.Offset)
		}
	}
	return with
}

// impliedByRise says that if r is A_i < A_{i+1} or A_i > A_{i+1}, then A needs as many values as it has elements.
func (s *Spec) impliedByRise(r *IndexedRule) []*Rule {
	if r.Relation != expr.Less || r.lowestPart() == 0 {
		return nil
	}
	v := r.Elements[0].Var
	return []*Rule{s.enoughValues(r.Origin, v.SequenceLen(), v)}
}

// lowestPart returns the end of a sequence that r makes its lowest: the first for A_i < A_{i+1} or A_i <= A_{i+1}, and
// the last for the reverse. For any other rule it returns 0.
func (r *IndexedRule) lowestPart() parts {
	if !r.isInequality() || len(r.Conditions) > 0 || r.Left.Op != expr.Slot || r.Right.Op != expr.Slot || len(r.Elements) != 2 {
		return 0
	}
	lower, higher := r.Elements[0], r.Elements[1]
	if lower.Slot != r.Left.Slot {
		lower, higher = higher, lower
	}
	switch {
	case lower.Var != higher.Var || !lower.isInSequence() || !higher.isInSequence() || lower.Subscripts[0].Letter == Fixed:
		return 0
	case sameIndex(lower.Subscripts[0].plus(1), higher.Subscripts[0]):
		return firstPart
	case sameIndex(higher.Subscripts[0].plus(1), lower.Subscripts[0]):
		return lastPart
	}
	return 0
}
