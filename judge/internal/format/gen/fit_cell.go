package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// loadedCell is a cell whose range is in a slot of the solver.
type loadedCell struct {
	sequence    *sequence
	index, slot int
}

// fit is false if it finds no values that meet the links.
func (f *fitter) fit() bool {
	longest := 0
	for _, s := range f.sequences {
		longest = max(longest, len(s.ranges))
	}
	for index := longest - 1; index >= 0; index-- {
		for i, s := range slices.Backward(f.sequences) {
			if !f.visit(s, index, false) {
				// The next try can make do with the cells that did fit, counted from either end.
				fromLast := len(s.ranges) - index - min(i, 1)
				f.limitLength(s.length(), min(len(s.ranges)-1, fromLast, f.countFromFirst(longest)))
				return false
			}
		}
	}
	if !f.prepareChoices(longest) {
		return false
	}
	defer f.releaseTaken()
	ok := f.forward(longest, true) == longest
	if !ok { // the length may be what is wrong: a walk of steps of 1 cannot end where it began after an odd number
		f.limitLength(f.sequences[0].length(), len(f.sequences[0].ranges)-1)
	}
	return ok
}

// forward visits the cells from the first to the last, and returns the index at which one fails, or else longest.
// With fix, it fixes those that have a plan.
func (f *fitter) forward(longest int, fix bool) int {
	for index := range longest {
		for _, s := range f.sequences {
			if !f.visit(s, index, fix && s.plan != nil) {
				return index
			}
		}
	}
	return longest
}

// countFromFirst forgets what a failed pass from the last cell has narrowed, and counts the cells that fit
// from the first. That finds the room which a rule such as A_1 = 50 takes from a rising array.
func (f *fitter) countFromFirst(longest int) int {
	for _, s := range f.sequences {
		for i, r := range s.ranges {
			if !r.Empty() {
				s.ranges[i] = s.widest
			}
		}
	}
	return f.forward(longest, false) + 1 // a visit fails when the next cell has no room
}

// visit narrows a cell and those that it is linked to. With fix, it also gives the cell its value.
func (f *fitter) visit(s *sequence, index int, fix bool) bool {
	if index >= len(s.ranges) || s.ranges[index].Empty() {
		return true
	}
	mark := f.solver.Mark()
	f.load(s, index)
	ok := f.solver.ApplyAll(f.constraints) && (!fix || f.fixCell(s, index))
	for _, cell := range f.loaded {
		ok = ok && f.store(cell)
	}
	f.narrowed = f.narrowed[:0]
	for _, slot := range f.scalars {
		f.narrowed = append(f.narrowed, f.solver.Slot(slot))
	}
	f.solver.Undo(mark)
	for i, slot := range f.scalars { // a scalar that is drawn later must suit every cell
		if ok && f.narrowed[i] != f.solver.Slot(slot) {
			f.solver.Set(slot, f.narrowed[i])
		}
	}
	return ok
}

// load puts a cell into the solver, with the elements of each link that applies to it, and lists their constraints.
func (f *fitter) load(s *sequence, index int) {
	f.constraints, f.loaded = f.constraints[:0], append(f.loaded[:0], loadedCell{s, index, f.cell.Slot})
	f.solver.Set(f.cell.Slot, s.ranges[index])
	for _, l := range s.links {
		if !l.appliesAt(s.place(index), f.slots) || !f.loadOthers(l) {
			continue
		}
		for _, letter := range l.letters {
			f.solver.Set(letter.slot, solve.Point(f.slots[letter.ruleSlot]))
		}
		f.constraints = append(f.constraints, l.constraint)
	}
}

// loadOthers is false if one of l's other elements does not exist, or if nothing is known of it yet.
func (f *fitter) loadOthers(l *link) bool {
	for _, other := range l.others {
		at, ok := other.Place(f.slots)
		if !ok {
			return false
		}
		if s := f.sequenceAt(other.Element, at); s != nil {
			index := at[s.axis]
			if index >= len(s.ranges) || s.ranges[index].Empty() {
				return false
			}
			f.solver.Set(other.slot, s.ranges[index])
			f.loaded = append(f.loaded, loadedCell{s, index, other.slot})
			continue
		}
		if other.Var.Block.Index > f.block.Index {
			return false
		}
		value, _, drawn := f.current.Read(other.Element, at)
		if !drawn {
			return false
		}
		f.solver.Set(other.slot, solve.Point(value))
	}
	return true
}

// sequenceAt returns the sequence that holds e at a place, or nil.
func (f *fitter) sequenceAt(e *format.Element, at format.Place) *sequence {
	for _, s := range f.sequences {
		if s.v == e.Var && e.IsChar() == (s.axis == format.CharAxis) && s.place(at[s.axis]) == at {
			return s
		}
	}
	return nil
}

// store narrows a cell to the range that its slot now has. It is false if that would leave no value.
func (f *fitter) store(cell loadedCell) bool {
	s := cell.sequence
	r := s.ranges[cell.index].Intersect(f.solver.Slot(cell.slot))
	if s.axis == format.CharAxis {
		r = f.vars[s.v.Slot].alphabet.within(r)
	}
	if r.Empty() {
		return false
	}
	s.ranges[cell.index] = r
	return true
}
