package shrink

import (
	"bytes"
	"cmp"
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// cell is one value or one character of a sub-case.
type cell struct {
	v      *format.Var
	at     format.Place
	isChar bool
}

func (a cell) compare(b cell) int {
	return cmp.Or(a.v.Block.Index-b.v.Block.Index, a.at[format.RowAxis]-b.at[format.RowAxis], a.v.Slot-b.v.Slot, slices.Compare(a.at[:], b.at[:]))
}

// repairIndexed mends the indexed rules that an edit has broken. It goes through the input in order, and changes
// each value to suit those before it. So if all of a rising array is set to 1, it becomes 1 2 3.
func (s *shrinker) repairIndexed(c *format.SubCaseValues) (changed bool) {
	isBroken := func(rule *format.IndexedRule) bool {
		return !c.AllLetters(rule, func() bool { return !c.Breaks(rule) })
	}
	if !slices.ContainsFunc(s.spec.Indexed, isBroken) {
		return false
	}
	for _, b := range s.spec.Blocks {
		for row := range c.Rows(b) {
			for _, v := range b.Vars {
				mended, ok := s.repairRow(c, v, row)
				changed = changed || mended
				if !ok {
					return changed
				}
			}
		}
	}
	return changed
}

// repairRow is repairIndexed for v's values on one row. It is not ok if one of them cannot be mended.
func (s *shrinker) repairRow(c *format.SubCaseValues, v *format.Var, row int) (changed, ok bool) {
	for offset := 0; s.indexed[v.Slot]; offset++ {
		at := cell{v: v, at: format.Place{format.RowAxis: row, format.OffsetAxis: offset}}
		index := c.Find(v, at.at)
		if index < 0 || v.Scalar() && offset > 0 {
			break
		}
		if v.Kind == format.String {
			changed = s.repairString(c, at, index) || changed
		} else if s.brokenAt(c, at) != nil {
			if !s.repairNumber(c, at, &values(c, v)[index]) {
				return changed, false
			}
			changed = true
		}
	}
	return changed, true
}

// lastCell is the element of rule that comes last in the input, for the letters in c's slots. It leaves out
// an element such as the A_N of A_i <= A_N, which many others depend on.
func lastCell(c *format.SubCaseValues, rule *format.IndexedRule) cell {
	var last cell
	for _, e := range rule.Elements {
		at, _ := e.Place(c.Slots)
		if this := (cell{e.Var, at, e.IsChar()}); rule.IsPlacedBy(e) && (last.v == nil || this.compare(last) > 0) {
			last = this
		}
	}
	return last
}

// ruleElement is an element of an indexed rule.
type ruleElement struct {
	rule    *format.IndexedRule
	element *format.Element
}

// comparesText reports whether p is not nil, and its rule has the given relation between two strings.
func (p *ruleElement) comparesText(relation expr.Relation) bool {
	return p != nil && p.rule.ComparesText && p.rule.Relation == relation
}

// brokenAt returns a rule that is broken where a cell is its last element, or nil. It leaves its elements loaded.
func (s *shrinker) brokenAt(c *format.SubCaseValues, at cell) *ruleElement {
	for _, rule := range s.spec.Indexed {
		for _, e := range rule.Elements {
			isHere := e.Var == at.v && e.IsChar() == at.isChar && rule.IsPlacedBy(e) && e.MoveTo(at.at, c.Slots)
			if isHere && c.Breaks(rule) && lastCell(c, rule) == at {
				return &ruleElement{rule, e}
			}
		}
	}
	return nil
}

// repairNumber moves a value to the nearest that suits its rules. If they have holes, as != does, it tries the
// values around that and around its target. It reports whether it found one.
func (s *shrinker) repairNumber(c *format.SubCaseValues, at cell, value *int64) bool {
	const maxMoves, maxDistance = 4, 4
	if !s.free(at.v) {
		return false
	}
	for range maxMoves {
		broken := s.brokenAt(c, at)
		if broken == nil {
			return true
		}
		*value = s.nearestFor(c, broken)
	}
	for _, centre := range [...]int64{s.target(at.v), *value} {
		for distance := range int64(maxDistance) {
			for _, op := range [...]expr.Op{expr.Sub, expr.Add} {
				*value = s.solver.Slot(at.v.Slot).Nearest(expr.Clipped(op, centre, distance))
				if s.brokenAt(c, at) == nil {
					return true
				}
			}
		}
	}
	return false
}

// nearestFor is nearestAllowed for an element of an indexed rule.
func (s *shrinker) nearestFor(c *format.SubCaseValues, p *ruleElement) int64 {
	defer s.solver.Undo(s.solver.Mark())
	own, bounds := p.element.Slot, s.solver.Slot(p.element.Var.Slot)
	for _, slot := range p.rule.Slots() {
		s.solver.Set(slot, solve.Point(c.Slots[slot]))
	}
	s.solver.Set(own, bounds)
	s.solver.ApplyAll([]*solve.Constraint{solve.NewConstraint(p.rule.Origin, p.rule.Comparison)})
	return s.solver.Slot(own).Nearest(c.Slots[own])
}

// repairString gives each character that breaks a rule the first letter of the alphabet that does not. If the string
// must differ from another, its last character changes too, and if they must be equal, both become the smaller.
func (s *shrinker) repairString(c *format.SubCaseValues, at cell, index int) (changed bool) {
	stored := &c.Series[at.v.Slot].Text[index]
	before := *stored
	*stored = slices.Clone(before)
	text, char := *stored, cell{at.v, at.at, true}
	for i := range text {
		char.at[format.CharAxis] = i
		isWrong := func() bool {
			return s.brokenAt(c, char) != nil || i == len(text)-1 && s.brokenAt(c, at).comparesText(expr.Unequal)
		}
		for next := 0; next < len(at.v.Alphabet) && isWrong(); next++ {
			text[i] = at.v.Alphabet[next]
		}
	}
	if whole := s.brokenAt(c, at); whole.comparesText(expr.Equal) {
		return makeEqual(c, whole.rule)
	}
	return !bytes.Equal(before, text)
}

// makeEqual gives both strings of a rule the text of the smaller. It is false if the rule has a word instead.
func makeEqual(c *format.SubCaseValues, rule *format.IndexedRule) bool {
	if len(rule.Elements) < 2 {
		return false
	}
	var texts [][]byte
	for _, e := range rule.Elements {
		at, _ := e.Place(c.Slots)
		_, text, _ := c.Read(e, at)
		texts = append(texts, text)
	}
	smaller := slices.MinFunc(texts, func(a, b []byte) int { return cmp.Or(len(a)-len(b), bytes.Compare(a, b)) })
	for _, e := range rule.Elements {
		at, _ := e.Place(c.Slots)
		index := c.Find(e.Var, at)
		c.Series[e.Var.Slot].Text[index], values(c, e.Var)[index] = smaller, int64(len(smaller))
	}
	return true
}
