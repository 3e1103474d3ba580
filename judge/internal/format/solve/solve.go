// Package solve narrows the ranges of slots by what comparisons say about them.
// It never drops a value that could satisfy them, but may keep some that cannot.
package solve

import (
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// maxRounds ends the slow squeeze of constraints such as A < B, B < A.
const maxRounds = 32

// Constraint is a comparison that a Solver can use.
type Constraint struct {
	expr.Comparison
	Origin syntax.Origin

	guard *expr.Expr
	own   []int
	reads uint64 // a bit for each slot, shared beyond the first 64
}

// NewConstraint makes a constraint that always binds.
func NewConstraint(origin syntax.Origin, comparison expr.Comparison) *Constraint {
	return &Constraint{Comparison: comparison, Origin: origin, reads: mask(comparison.Slots())}
}

// ForEach returns c as a statement about each of count elements, whose slots are own.
// While there may be no elements, it says nothing about other slots.
func (c *Constraint) ForEach(count *expr.Expr, own []int) *Constraint {
	return &Constraint{c.Comparison, c.Origin, count, own, c.reads | mask(count.Slots())}
}

func mask(slots []int) uint64 {
	var bits uint64
	for _, slot := range slots {
		bits |= 1 << (slot & 63)
	}
	return bits
}

type cell struct {
	Range
	frozen bool
}

type change struct {
	slot   int
	before cell
}

// Solver holds a range for each slot, and can take changes back.
type Solver struct {
	Failed *Constraint // the last one that could not hold
	Steps  int         // a measure of the work done

	cells []cell
	trail []change
	dirty uint64 // slots changed since the last propagation
	only  []int  // if not nil, the slots that may be narrowed
	open  bool   // an expression looked at has more than one value
	risky bool   // it may overflow or divide by zero
}

// New returns a Solver whose slots may hold anything.
func New(slots int) *Solver {
	return &Solver{cells: slices.Repeat([]cell{{Range: All()}}, slots)}
}

// Clone returns a Solver with the same ranges and no history.
func (s *Solver) Clone() *Solver { return &Solver{cells: slices.Clone(s.cells)} }

// Slot is the range of a slot.
func (s *Solver) Slot(slot int) Range { return s.cells[slot].Range }

// Set replaces the range of a slot.
func (s *Solver) Set(slot int, r Range) { s.store(slot, cell{Range: r}) }

// Freeze is Set for elements that already exist at both ends of r: narrowing the slot now fails.
func (s *Solver) Freeze(slot int, r Range) { s.store(slot, cell{r, true}) }

func (s *Solver) store(slot int, c cell) {
	s.trail = append(s.trail, change{slot, s.cells[slot]})
	s.cells[slot] = c
	s.dirty |= 1 << (slot & 63)
}

// Mark names the present state, for Undo.
func (s *Solver) Mark() int { return len(s.trail) }

// Undo takes back every change since a Mark.
func (s *Solver) Undo(mark int) {
	for i := len(s.trail) - 1; i >= mark; i-- {
		s.cells[s.trail[i].slot] = s.trail[i].before
	}
	s.trail = s.trail[:mark]
}

// Settle applies every constraint. It is false if they cannot all hold.
func (s *Solver) Settle(constraints []*Constraint) bool {
	s.dirty = 0
	for _, c := range constraints {
		if !s.revise(c) {
			return false
		}
	}
	return s.Propagate(constraints)
}

// Propagate is Settle for constraints that were settled before the latest changes.
func (s *Solver) Propagate(constraints []*Constraint) bool {
	for round := 0; s.dirty != 0 && round < maxRounds; round++ {
		dirty := s.dirty
		s.dirty = 0
		for _, c := range constraints {
			if c.reads&dirty != 0 && !s.revise(c) {
				return false
			}
		}
	}
	return true
}

// Try narrows e to r and propagates. If that fails, it changes nothing.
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
		s.risky = false
		left, right := s.Range(c.Left), s.Range(c.Right)
		decided := c.Relation.Holds(left.Hi, right.Lo)
		switch c.Relation {
		case expr.Equal:
			decided = left == right && left.Single()
		case expr.Unequal:
			decided = left.Meet(right).Empty()
		}
		if s.risky || !decided || c.Right.Op == expr.Span {
			undecided = append(undecided, c)
		}
	}
	return undecided
}

func (s *Solver) revise(c *Constraint) bool {
	s.Steps++
	count := Point(1)
	if c.guard != nil {
		count = s.Range(c.guard)
	}
	switch {
	case count.Hi <= 0:
	case count.Lo > 0:
		if !s.compare(&c.Comparison) {
			s.Failed = c
			return false
		}
	default:
		mark, dirty := s.Mark(), s.dirty
		s.only = c.own
		possible := s.compare(&c.Comparison)
		if s.only = nil; !possible {
			s.Undo(mark)
			s.dirty, s.Failed = dirty, c
			return s.narrow(c.guard, AtMost(0))
		}
	}
	return true
}

func (s *Solver) compare(c *expr.Comparison) bool {
	s.open, s.risky = false, false
	left, right := s.Range(c.Left), s.Range(c.Right)
	if !s.open {
		return !s.risky && c.Relation.Holds(left.Lo, right.Lo)
	}
	toLeft, toRight := AtMost(right.Hi), AtLeast(left.Lo)
	switch c.Relation {
	case expr.Less:
		toLeft, toRight = toLeft.minus(Point(1)), toRight.Plus(Point(1))
	case expr.Equal:
		toLeft, toRight = right, left
	case expr.Unequal:
		toLeft, toRight = apart(left, right), apart(right, left)
	}
	return s.narrowFrom(c.Left, left, toLeft) && s.narrowFrom(c.Right, right, toRight)
}

// apart is what is left of r if it must differ from a value in other.
func apart(r, other Range) Range {
	if other.Single() {
		return r.without(other.Lo)
	}
	return r
}
