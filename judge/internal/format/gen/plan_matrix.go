package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
)

// fillRow fills values for a row of the matrix v with numbers that no earlier row has. It plans the rest of the
// matrix at once, and again if that runs out. That can happen if rows differ in length, or rules have changed a plan.
func (p *planner) fillRow(values []int64, v *format.Var, taken map[int64]bool) {
	drawn := &p.current.Series[v.Slot]
	unused := p.unused[v]
	if len(drawn.Values) == 0 {
		unused = nil
	}
	for i, refilled := 0, false; i < len(values); {
		switch {
		case len(unused) == 0 && refilled: // there are too few values, so this try will fail
			return
		case len(unused) == 0:
			rows, _ := fixedLength(p.solver, v.Block.Count)
			expected := min(len(values)*(rows-len(drawn.Ends)), valueLimit)
			if slices.ContainsFunc(p.spec.VarsIn(v.Len.Slots()), (*format.Var).InRows) {
				expected = len(values) + len(drawn.Values)
			}
			unused, refilled = p.otherValues(v, slices.Concat(drawn.Values, values[:i]), expected), true
		case taken[unused[0]]:
			unused = unused[1:]
		default:
			values[i], unused = unused[0], unused[1:]
			i++
		}
	}
	p.unused[v] = unused
}

// otherValues plans at least n different values of v that are not among used, or else all that there are.
func (p *planner) otherValues(v *format.Var, used []int64, n int) []int64 {
	all := p.solver.Slot(v.Slot)
	values := make([]int64, 1+min(uint64(len(used)+n-1), all.Width()))
	p.fillDistinct(values, widen(p.picker.window(v), len(values), all), p.picker.valuesFor(v))
	sortByTrend(values, p.vars[v.Slot].values.rowTrend)
	slices.Sort(used)
	return slices.DeleteFunc(values, func(value int64) bool {
		_, isUsed := slices.BinarySearch(used, value)
		return isUsed
	})
}
