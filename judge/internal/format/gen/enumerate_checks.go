package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
)

// prefixChecks are the constraints that can be checked as soon as a var gets a value, before the sub-case is whole.
// They only save time: without them, 7^7 arrays would be tried to find the 5040 permutations of 7.
type prefixChecks struct {
	rules            []*format.Rule
	indexed          []*format.IndexedRule
	sorted, distinct bool
}

// findChecks gives each constraint to the last var that it reads, unless it reads a fold or T.
func (e *enumerator) findChecks() {
	s := e.spec
	e.checks = make([]prefixChecks, len(s.Vars))
	lastVarIn := func(slots []int) (checks *prefixChecks, ok bool) {
		isUnknown := func(slot int) bool {
			return s.Count != nil && slot == s.Count.Slot || len(s.Vars) <= slot && slot < len(s.Vars)+len(s.Folds)+len(s.Totals)
		}
		vars := s.VarsIn(slots)
		if len(vars) == 0 || slices.ContainsFunc(slots, isUnknown) {
			return nil, false
		}
		return &e.checks[lastOf(vars).Slot], true
	}
	for _, rule := range s.Rules {
		if checks, ok := lastVarIn(rule.Slots()); ok && len(rule.Over) > 0 && !lastOf(s.VarsIn(rule.Slots())).Scalar() {
			checks.rules = append(checks.rules, rule)
		}
	}
	for _, rule := range s.Indexed {
		slots := slices.Concat(rule.Slots(), rule.PlacingSlots())
		for _, element := range rule.Elements {
			slots = append(slots, element.Var.Slot)
		}
		if checks, ok := lastVarIn(slots); ok {
			checks.indexed = append(checks.indexed, rule)
		}
	}
	for _, v := range s.Vars {
		if v.Kind != format.String {
			e.checks[v.Slot].sorted, e.checks[v.Slot].distinct = e.vars[v.Slot].sorted, e.vars[v.Slot].distinct
		}
	}
}

// pass reports whether the value that v has just got at a position can be part of a valid sub-case.
func (p *prefixChecks) pass(c *format.SubCaseValues, v *format.Var, at format.Position) bool {
	for _, rule := range p.rules {
		if rule.Over[0].Matrix() == v.Matrix() && c.Load(at, rule.Over...) && !rule.Holds(c.Slots) {
			return false
		}
	}
	for _, rule := range p.indexed {
		if !c.AllLetters(rule, func() bool { return !c.Breaks(rule) }) {
			return false
		}
	}
	if !p.sorted && !p.distinct {
		return true
	}
	sequence := c.Series[v.Slot].Values
	if v.Matrix() {
		sequence = sequence[len(sequence)-1-at.Offset:]
	}
	earlier, value := sequence[:len(sequence)-1], sequence[len(sequence)-1]
	repeats, falls := p.distinct && slices.Contains(earlier, value), p.sorted && len(earlier) > 0 && value < earlier[len(earlier)-1]
	return !repeats && !falls
}
