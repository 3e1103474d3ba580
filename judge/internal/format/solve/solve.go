// Package solve keeps a range of possible values for each slot, and narrows the ranges by applying comparisons.
// If A and B are in 1..9, then A + B <= 5 narrows both to 1..4, and setting A to 3 then narrows B to 1..2.
//
// It never drops a value that could satisfy the comparisons. But it tracks only the ends of each range, so it may
// keep values that cannot: A % 2 = 1 leaves A in 1..9. A caller must still check the values that it chooses.
package solve

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// maxRounds stops Propagate on constraints such as A < B, B < A, which narrow a huge range only a little each round.
const maxRounds = 32

// Constraint is a comparison that a Solver can use.
type Constraint struct {
	expr.Comparison
	Origin syntax.Origin

	count        *expr.Expr // set by ForEach
	elementSlots []int      // set by ForEach
	reads        uint64     // the slots that it reads, as a mask
}

// NewConstraint makes a constraint that must always hold.
func NewConstraint(origin syntax.Origin, comparison expr.Comparison) *Constraint {
	return &Constraint{Comparison: comparison, Origin: origin, reads: mask(comparison.Slots())}
}

// ForEach returns c as a statement about each of count elements. While count may be 0, it narrows only
// elementSlots: 1 <= A <= K for each element of A[N] says nothing about K if N may be 0.
func (c *Constraint) ForEach(count *expr.Expr, elementSlots []int) *Constraint {
	return &Constraint{c.Comparison, c.Origin, count, elementSlots, c.reads | mask(count.Slots())}
}

// mask sets one bit for each slot. Slots that are 64 apart share a bit, which only causes some needless work.
func mask(slots []int) uint64 {
	var bits uint64
	for _, slot := range slots {
		bits |= 1 << (slot & 63)
	}
	return bits
}

type slotState struct {
	Range
	frozen bool // see Freeze
}

// change records the earlier state of a slot, for Undo.
type change struct {
	slot   int
	before slotState
}

// Solver holds a range for each slot, and can take changes back.
type Solver struct {
	Failed *Constraint // the last constraint that could not hold
	Steps  int         // a measure of the work done

	slots       []slotState
	history     []change
	changed     uint64 // the slots changed since the last propagation, as a mask
	narrowable  []int  // if not nil, the only slots that may be narrowed
	sawRange    bool   // Range sets it when part of an expression has more than one value
	mayOverflow bool   // Range sets it when an expression may overflow or divide by zero
}

// New returns a Solver whose slots may hold anything.
func New(slots int) *Solver {
	return &Solver{slots: slices.Repeat([]slotState{{Range: unbounded()}}, slots)}
}

// AddSlot adds a slot that may hold anything, and returns it.
func (s *Solver) AddSlot() int {
	s.slots = append(s.slots, slotState{Range: unbounded()})
	return len(s.slots) - 1
}

// Clone returns a Solver with the same ranges and no history.
func (s *Solver) Clone() *Solver { return &Solver{slots: slices.Clone(s.slots)} }

// Slot is the range of a slot.
func (s *Solver) Slot(slot int) Range { return s.slots[slot].Range }

// Set replaces the range of a slot.
func (s *Solver) Set(slot int, r Range) { s.store(slot, slotState{Range: r}) }

// Freeze is like Set, but any attempt to narrow the slot then fails. It is for a finished array, which has
// elements at both ends of r.
func (s *Solver) Freeze(slot int, r Range) { s.store(slot, slotState{r, true}) }

func (s *Solver) store(slot int, c slotState) {
	s.history = append(s.history, change{slot, s.slots[slot]})
	s.slots[slot] = c
	s.changed |= 1 << (slot & 63)
}

// Mark returns a number with which Undo can restore the present ranges.
func (s *Solver) Mark() int { return len(s.history) }

// Undo takes back every change since a Mark.
func (s *Solver) Undo(mark int) {
	for i := len(s.history) - 1; i >= mark; i-- {
		s.slots[s.history[i].slot] = s.history[i].before
	}
	s.history = s.history[:mark]
}

// ApplyAll narrows the ranges by every constraint. It is false if they cannot all hold.
func (s *Solver) ApplyAll(constraints []*Constraint) bool {
	s.changed = 0
	for _, c := range constraints {
		if !s.applyOne(c) {
			return false
		}
	}
	return s.Propagate(constraints)
}

// Propagate is a faster ApplyAll for constraints that were applied before. It skips those whose slots are unchanged.
func (s *Solver) Propagate(constraints []*Constraint) bool {
	for round := 0; s.changed != 0 && round < maxRounds; round++ {
		changed := s.changed
		s.changed = 0
		for _, c := range constraints {
			if c.reads&changed != 0 && !s.applyOne(c) {
				return false
			}
		}
	}
	return true
}

// Try narrows e to r and propagates. If that fails, it leaves the ranges as they were.
func (s *Solver) Try(e *expr.Expr, r Range, constraints []*Constraint) bool {
	mark := s.Mark()
	if s.narrow(e, r) && s.Propagate(constraints) {
		return true
	}
	s.Undo(mark)
	return false
}

// AppendUndecided appends the constraints that some values in the present ranges might break.
func (s *Solver) AppendUndecided(undecided, constraints []*Constraint) []*Constraint {
	for _, c := range constraints {
		s.mayOverflow = false
		left, right := s.Range(c.Left), s.Range(c.Right)
		decided := c.Relation.Holds(left.Hi, right.Lo)
		switch c.Relation {
		case expr.Equal:
			decided = left == right && left.Single()
		case expr.Unequal:
			decided = left.Intersect(right).Empty()
		}
		if s.mayOverflow || !decided || c.Right.Op == expr.UpToCount {
			undecided = append(undecided, c)
		}
	}
	return undecided
}

// applyOne narrows the ranges by c. It is false if c cannot hold.
func (s *Solver) applyOne(c *Constraint) bool {
	s.Steps++
	count := Point(1)
	if c.count != nil {
		count = s.Range(c.count)
	}
	switch {
	case count.Hi <= 0: // there are no elements
	case count.Lo > 0:
		if !s.compare(&c.Comparison) {
			s.Failed = c
			return false
		}
	default: // there may be elements; if none could satisfy c, then there must be none
		mark, changed := s.Mark(), s.changed
		s.narrowable = c.elementSlots
		possible := s.compare(&c.Comparison)
		s.narrowable = nil
		if !possible {
			s.Undo(mark)
			s.changed, s.Failed = changed, c
			return s.narrow(c.count, AtMost(0))
		}
	}
	return true
}

// compare narrows each side of c to the values that the other side allows. It is false if there are none.
func (s *Solver) compare(c *expr.Comparison) bool {
	s.sawRange, s.mayOverflow = false, false
	left, right := s.Range(c.Left), s.Range(c.Right)
	if !s.sawRange {
		return !s.mayOverflow && c.Relation.Holds(left.Lo, right.Lo)
	}
	toLeft, toRight := AtMost(right.Hi), AtLeast(left.Lo)
	switch c.Relation {
	case expr.Less:
		toLeft, toRight = toLeft.Minus(Point(1)), toRight.Plus(Point(1))
	case expr.Equal:
		toLeft, toRight = right, left
	case expr.Unequal:
		toLeft, toRight = left.unequalTo(right), right.unequalTo(left)
	}
	return s.narrowFrom(c.Left, left, toLeft) && s.narrowFrom(c.Right, right, toRight)
}
