package shrink

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// renumberPermutations makes each permutation whole again after a cut: 5 1 4 becomes 3 1 2.
func (s *shrinker) renumberPermutations(c *format.SubCaseValues) {
	for _, p := range s.spec.Properties {
		if p.Name != format.Perm {
			continue
		}
		series := &c.Series[p.Vars[0].Slot]
		if !p.Vars[0].Matrix() {
			rank(series.Values)
			continue
		}
		for row := range series.Ends {
			start, end := series.Row(row)
			rank(series.Values[start:end])
		}
	}
}

func rank(values []int64) {
	sorted := slices.Sorted(slices.Values(values))
	for i, value := range values {
		below, _ := slices.BinarySearch(sorted, value)
		values[i] = int64(below) + 1
	}
}

// repair changes the values that break a rule after an edit, such as an R that is now above N. A string that is
// too long is cut at r. It need not succeed, since every candidate is validated.
func (s *shrinker) repair(c *format.SubCaseValues, r span) {
	const rounds = 4 // a chain such as L <= R <= N may need one round for each comparison
	for round, changed := 0, true; changed && round < rounds; round++ {
		for _, f := range s.spec.Folds {
			c.Fold(f)
		}
		changed = s.repairIndexed(c)
		for _, rule := range slices.Backward(s.spec.Rules) {
			c.All(rule.Over, func(at format.Position) bool {
				if rule.UsesTotal || rule.Holds(c.Slots) {
					return true
				}
				clamped := s.clamp(c, rule, at, r)
				changed = changed || clamped
				return clamped
			})
		}
	}
}

// clamp makes a rule hold at one position by changing one value: towards zero if that works, and otherwise away.
func (s *shrinker) clamp(c *format.SubCaseValues, rule *format.Rule, at format.Position, r span) bool {
	vars := s.spec.VarsIn(rule.Slots())
	for _, towardsZero := range [...]bool{true, false} {
		for _, v := range slices.Backward(vars) {
			canShorten := v.Kind == format.String && !v.IsCount && towardsZero
			if !s.free(v) && !canShorten {
				continue
			}
			value, ok := s.nearestAllowed(c, rule, v)
			if ok && (distance(value, 0) < distance(c.Slots[v.Slot], 0)) == towardsZero && value != c.Slots[v.Slot] {
				j := 0
				if !v.Scalar() {
					j = c.Index(v, at)
				}
				setValue(c, v, j, value, r)
				return true
			}
		}
	}
	return false
}

// nearestAllowed is the value nearest to v's present one that the rule allows, if no other value changes.
func (s *shrinker) nearestAllowed(c *format.SubCaseValues, rule *format.Rule, v *format.Var) (value int64, ok bool) {
	defer s.solver.Undo(s.solver.Mark())
	for _, slot := range rule.Slots() {
		if slot != v.Slot {
			s.solver.Set(slot, solve.Point(c.Slots[slot]))
		}
	}
	ok = s.solver.ApplyAll([]*solve.Constraint{rule.ForOneElement()})
	return s.solver.Slot(v.Slot).Nearest(c.Slots[v.Slot]), ok
}
