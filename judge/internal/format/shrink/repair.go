package shrink

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// rerank closes the gaps that a cut has left in each permutation.
func (k *shrinker) rerank(c *format.Case) {
	for _, p := range k.spec.Properties {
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

// repair clamps the values that an edit has left outside their rules; strings are cut at r.
// It need not succeed, since every candidate is validated.
func (k *shrinker) repair(c *format.Case, r run) {
	const rounds = 4 // for a chain such as L <= R <= N, one a link
	for round, changed := 0, true; changed && round < rounds; round++ {
		changed = false
		for _, f := range k.spec.Folds {
			c.Fold(f)
		}
		for _, rule := range slices.Backward(k.spec.Rules) {
			c.Each(rule.Over, func(at format.Position) bool {
				if rule.UsesTotal || rule.Holds(c.Slots) {
					return true
				}
				clamped := k.clamp(c, rule, at, r)
				changed = changed || clamped
				return clamped
			})
		}
	}
}

// clamp makes a rule hold at one spot by moving one value towards zero, or a number away from it if it must.
func (k *shrinker) clamp(c *format.Case, rule *format.Rule, at format.Position, r run) bool {
	slots := rule.Slots()
	for _, inwards := range [...]bool{true, false} {
		for _, v := range slices.Backward(k.spec.Vars) {
			if !slices.Contains(slots, v.Slot) || !k.free(v) && (v.Kind != format.String || v.IsCount || !inwards) {
				continue
			}
			value, ok := k.nearestAllowed(c, rule, v)
			if ok && (distance(value, 0) < distance(c.Slots[v.Slot], 0)) == inwards && value != c.Slots[v.Slot] {
				j := 0
				if !v.Scalar() {
					j = c.Index(v, at)
				}
				setLength(c, v, j, value, r)
				return true
			}
		}
	}
	return false
}

// nearestAllowed is the value nearest v's that the rule allows, with all else as it is.
func (k *shrinker) nearestAllowed(c *format.Case, rule *format.Rule, v *format.Var) (value int64, ok bool) {
	defer k.solver.Undo(k.solver.Mark())
	for _, slot := range rule.Slots() {
		if slot != v.Slot {
			k.solver.Set(slot, solve.Point(c.Slots[slot]))
		}
	}
	ok = k.solver.ApplyAll([]*solve.Constraint{rule.ForOneElement()})
	return k.solver.Slot(v.Slot).Nearest(c.Slots[v.Slot]), ok
}
