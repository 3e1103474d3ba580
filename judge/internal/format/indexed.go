package format

import (
	"bytes"
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// IndexedRule is a comparison that needs more than the elements at one position of a Domain: it reads a position,
// a neighbour, one particular element or the text of a string. It must hold for all values of its letters, such
// as i, for which its elements exist and its conditions hold.
type IndexedRule struct {
	syntax.Origin
	expr.Comparison                   // it reads the slots of the elements, the letters, scalars and folds
	Elements        []*Element        // the first has all the letters
	Letters         []int             // their slots
	Conditions      []expr.Comparison // they read the letters and scalars

	// With ComparesText, the Relation is between the strings of the two elements, or between that of the only one
	// and Word. The sides of the Comparison are then their lengths.
	ComparesText bool
	Word         []byte

	quoted []quotedSlot
}

// IsPlacedBy reports whether e has all of r's letters, so that its place gives those of the other elements.
func (r *IndexedRule) IsPlacedBy(e *Element) bool {
	for _, letter := range r.Letters {
		if !slices.ContainsFunc(e.Subscripts, func(s Subscript) bool { return s.Letter == letter }) {
			return false
		}
	}
	return true
}

// PlacingSlots lists the slots, other than letters, that say where r's elements are and whether it applies.
func (r *IndexedRule) PlacingSlots() []int {
	var slots []int
	for _, e := range r.Elements {
		for _, sub := range e.Subscripts {
			slots = append(slots, sub.Offset.Slots()...)
		}
	}
	for _, condition := range r.Conditions {
		slots = append(slots, condition.Slots()...)
	}
	return slices.DeleteFunc(slots, func(slot int) bool { return slices.Contains(r.Letters, slot) })
}

// HoldsOfNumbers reports whether r's Comparison must hold as it stands. If r compares strings, that is one of
// their lengths, which must hold if they are to be equal, or if they have only one letter between them.
func (r *IndexedRule) HoldsOfNumbers() bool {
	letters := slices.Clone(r.Word)
	for _, e := range r.Elements {
		letters = append(letters, e.Var.Alphabet...)
	}
	return !r.ComparesText || r.Relation == expr.Equal || len(slices.Compact(letters)) == 1
}

// IsBoundByPosition reports whether r is an inequality that reads a position, as P_i < i is.
func (r *IndexedRule) IsBoundByPosition() bool {
	return r.isInequality() && readsAny(r.Comparison, r.Letters)
}

func (r *IndexedRule) isInequality() bool {
	return r.Relation == expr.Less || r.Relation == expr.AtMost
}

// Applies reports whether the letters in slots meet r's conditions.
func (r *IndexedRule) Applies(slots []int64) bool {
	for i := range r.Conditions {
		if !r.Conditions[i].Holds(slots) {
			return false
		}
	}
	return true
}

// Breaks loads r's elements for the letters in c's slots, and reports whether r applies there but does not hold.
func (c *SubCaseValues) Breaks(r *IndexedRule) bool {
	texts := [2][]byte{1: r.Word}
	for i, e := range r.Elements {
		at, ok := e.Place(c.Slots)
		if !ok {
			return false
		}
		c.Slots[e.Slot], texts[min(i, 1)], ok = c.Read(e, at)
		if !ok {
			return false
		}
	}
	if r.ComparesText {
		return r.Applies(c.Slots) && !r.Relation.Holds(int64(bytes.Compare(texts[0], texts[1])), 0)
	}
	return r.Applies(c.Slots) && !r.Holds(c.Slots)
}

// AllLetters is like All for an IndexedRule. It sets r's letters so that its first element is at each place in
// turn, and reports whether holds is true every time.
func (c *SubCaseValues) AllLetters(r *IndexedRule, holds func() bool) bool {
	if len(r.Letters) == 0 {
		return holds()
	}
	e := r.Elements[0]
	series, isChar := &c.Series[e.Var.Slot], e.IsChar()
	for row := range c.Rows(e.Var.Block) {
		start, end := 0, 1
		if !e.Var.Scalar() {
			start, end = series.Row(row)
		}
		for i := start; i < end; i++ {
			chars := 1
			if isChar {
				chars = len(series.Text[i])
			}
			for char := range chars {
				if e.MoveTo(Place{row, i - start, char}, c.Slots) && !holds() {
					return false
				}
			}
		}
	}
	return true
}
