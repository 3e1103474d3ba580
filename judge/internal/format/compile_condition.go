package format

import (
	"maps"
	"slices"

	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/syntax"
)

// conditions compiles those of the written conditions that matter to the elements of the scope.
func (s *scope) conditions(written []syntax.Comparison) []expr.Comparison {
	u := s.indexed
	used := slices.Concat(u.elementLetters(), u.subCaseLetters)
	var all []expr.Comparison
	for _, letter := range u.readLetters { // in P_{i+1} <= i, there is no i before the first position
		first := int64(1)
		for _, e := range u.elements {
			first = min(first, e.Var.First)
		}
		all = append(all, expr.Comparison{Left: expr.Number(first), Relation: expr.AtMost, Right: expr.Load(letter)})
	}
	u.inCondition = true
	matters := len(written) == 0 || len(used) == 0
	for _, comparison := range written {
		for _, part := range s.simplify(comparison) {
			condition := s.compare(part)
			if !u.isOnlyAboutLettersOutside(condition, used) {
				all, matters = append(all, condition), true
			}
		}
	}
	hasLetter := func(c syntax.Comparison) bool { return operation("-", c.Left, c.Right).Contains(s.isSubscriptLetter) }
	if len(written) > 0 && !slices.ContainsFunc(written, hasLetter) {
		s.fail("`%s` has a condition that is about no position; if it is another constraint, put ; in front of it", s.at.Text)
	}
	if !matters {
		s.fail("the conditions in `%s` are about other letters than its subscripts; use the same ones", s.at.Text)
	}
	for _, letter := range u.letters {
		if slices.ContainsFunc(all, func(condition expr.Comparison) bool { return readsAny(condition, []int{letter}) }) {
			u.conditionLetters = append(u.conditionLetters, letter)
		}
	}
	s.warnOfShiftedPositions(all)
	all = slices.DeleteFunc(all, s.alwaysHolds)
	if len(all) > 0 && len(u.readLetters) == 0 && (len(u.elements) == 0 || len(u.subCaseLetters) > 0) {
		s.fail("`%s` has a condition that picks no elements of an array; remove it", s.at.Text)
	}
	return all
}

// warnOfShiftedPositions warns if conditions number all the elements of an array from another position than the
// layout does, as 0 <= i < N does for A[N]. They then leave out an element at one end.
func (s *scope) warnOfShiftedPositions(conditions []expr.Comparison) {
	if len(s.indexed.elements) != 1 || !s.indexed.elements[0].isInSequence() {
		return
	}
	v, sub := s.indexed.elements[0].Var, s.indexed.elements[0].Subscripts[0]
	coversAfter := func(shift int64) bool { return coversAll(conditions, sub.plus(-shift), v.SequenceLen()) }
	for _, shift := range [...]int64{-1, 1} {
		if coversAfter(shift) && !coversAfter(shift-1) && !coversAfter(shift+1) {
			s.warn(s.at.Warning("`%s` numbers %s from %d, but the layout numbers it from %d; make them agree, as in A[0..N-1] or P[2..N]",
				s.at.Text, v.Name, v.First+shift, v.First))
		}
	}
}

// isOnlyAboutLettersOutside reports whether a condition reads letters, but none of the used ones.
func (u *indexedUses) isOnlyAboutLettersOutside(condition expr.Comparison, used []int) bool {
	return readsAny(condition, slices.Collect(maps.Values(u.letters))) && !readsAny(condition, used)
}

func readsAny(c expr.Comparison, slots []int) bool {
	return slices.ContainsFunc(c.Slots(), func(slot int) bool { return slices.Contains(slots, slot) })
}

// alwaysHolds reports whether a condition holds wherever the elements of the scope exist, as i <= N does for A[N].
func (s *scope) alwaysHolds(condition expr.Comparison) bool {
	if condition.Relation == expr.Equal && condition.Left.Key() == condition.Right.Key() {
		return true
	}
	for _, letter := range s.indexed.subCaseLetters {
		if s.Count != nil && covers(condition, Subscript{Letter: letter, Offset: expr.Number(-1)}, expr.Load(s.Count.Slot)) {
			return true
		}
	}
	return slices.ContainsFunc(s.indexed.elements, func(e *Element) bool {
		return slices.ContainsFunc(e.Subscripts, func(sub Subscript) bool { return covers(condition, sub, e.Var.Length(sub.Axis)) })
	})
}

// coversAll reports whether covers is true of each of the conditions.
func coversAll(conditions []expr.Comparison, sub Subscript, length *expr.Expr) bool {
	return !slices.ContainsFunc(conditions, func(condition expr.Comparison) bool { return !covers(condition, sub, length) })
}

// covers reports whether a condition is a bound on sub's letter that all the indexes from 0 up to length meet.
func covers(condition expr.Comparison, sub Subscript, length *expr.Expr) bool {
	offsetBase, offset := sub.Offset.CutConstant()
	if offsetBase != nil || condition.Relation != expr.AtMost && condition.Relation != expr.Less {
		return false
	}
	letter := expr.Load(sub.Letter).Key()
	leftBase, left := condition.Left.CutConstant()
	rightBase, right := condition.Right.CutConstant()
	lengthBase, lengthConstant := length.CutConstant()
	switch {
	case leftBase == nil && rightBase.Key() == letter:
		return condition.Relation.Holds(left, right-offset)
	case leftBase.Key() == letter && length != nil && rightBase.Key() == lengthBase.Key():
		return condition.Relation.Holds(left+lengthConstant-1-offset, right)
	}
	return false
}
