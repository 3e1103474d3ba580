package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// planValues plans the n values of an array or column as a whole, so that they can have a pattern.
func (r *run) planValues(v *format.Var, n int, st *stretch) {
	plan := &r.vars[v.Slot]
	if plan.graph != nil {
		if v == plan.graph.first() {
			r.planEdges(plan.graph, n)
		}
		return
	}
	values := slices.Grow(r.wanted[v.Slot][:0], n)[:n]
	r.wanted[v.Slot], r.taken[v.Slot] = values, nil
	if v.Kind == format.String {
		r.styleText(v)
	}
	if n == 0 {
		return
	}
	switch window := r.fairWindow(v, n, st); {
	case plan.distinct && v.Kind != format.String:
		if plan.perm {
			window = solve.Range{Lo: 1, Hi: int64(n)}
		}
		r.fillDistinct(values, widen(window, n, r.solver.Slot(v.Slot)))
		if len(r.undecided[st.index]) > 0 {
			r.taken[v.Slot] = make(map[int64]bool, n)
		}
	case plan.size && (r.Max || plan.distinct && r.caution > 0): // short strings soon run out
		fillWith(values, func(int) int64 { return window.Hi })
		if r.oneIn(2) {
			values[0] = r.window(v).Hi
		}
	default:
		r.fillPattern(values, window)
	}
	if plan.sorted {
		slices.Sort(values)
	}
}

// fairWindow is v's window, most often cut down so that the first values do not use up a sum.
func (r *run) fairWindow(v *format.Var, n int, st *stretch) solve.Range {
	defer r.solver.Undo(r.solver.Mark())
	for _, a := range st.adds {
		if r.caution > 0 || !r.oneIn(4) {
			terms := max(int64(n), r.solver.Range(a.over.Size()).Lo)
			share := solve.CeilDiv(r.solver.Slot(a.slot).Hi, terms)
			if !r.Max || !r.vars[v.Slot].size {
				share = expr.Clipped(expr.Mul, share, 2)
			}
			r.solver.Try(a.term, solve.AtMost(share), nil)
		}
	}
	return r.window(v)
}

// widen grows window, within limits, until it holds n values.
func widen(window solve.Range, n int, limits solve.Range) solve.Range {
	if need := int64(n - 1); window.Width() < uint64(need) {
		window.Hi = min(limits.Hi, expr.Clipped(expr.Add, window.Lo, need))
		window.Lo = expr.Clipped(expr.Sub, window.Hi, need)
	}
	return window
}

func fillWith(values []int64, value func(i int) int64) {
	for i := range values {
		values[i] = value(i)
	}
}

// fillPattern fills values from window, in one of the patterns that solutions tend to mishandle.
func (r *run) fillPattern(values []int64, window solve.Range) {
	edgy := func(i int) int64 { return r.edgy(window, values[r.below(max(i, 1))]) }
	values[0] = r.previous
	few := [...]int64{edgy(0), edgy(0), edgy(0)}
	pattern := r.below(16)
	if r.Max && r.made == 0 && r.caution == 0 {
		few[0], pattern = window.Hi, r.below(10) // leaves out those that may miss the upper bound
	}
	switch pattern {
	case 0, 1:
		fillWith(values, func(int) int64 { return few[0] })
	case 2:
		fillWith(values, func(i int) int64 { return few[i%2] })
	case 3, 4:
		kinds := 2 + r.below(2)
		fillWith(values, func(int) int64 { return few[r.below(kinds)] })
	case 5, 6, 7, 8, 9:
		fillWith(values, edgy)
	case 10:
		fillWith(values, func(int) int64 { return few[0] })
		values[r.below(len(values))] = few[1]
	case 11:
		narrow := window.Intersect(solve.Point(few[0]).Plus(solve.Range{Lo: -int64(len(values)), Hi: int64(len(values))}))
		fillWith(values, func(int) int64 { return r.uniform(narrow) })
	default:
		fillWith(values, func(int) int64 { return r.uniform(window) })
	}
	if pattern > 4 {
		r.maybeOrder(values)
	}
}

// maybeOrder now and then sorts values, up or down, and reports whether it did.
func (r *run) maybeOrder(values []int64) bool {
	order := r.below(6)
	if order < 2 {
		slices.Sort(values)
	}
	if order == 0 {
		slices.Reverse(values)
	}
	return order < 2
}

// fillDistinct fills values with different ones from a window that has enough.
func (r *run) fillDistinct(values []int64, window solve.Range) {
	window.Hi -= int64(len(values) - 1)
	r.fillPattern(values, window)
	slices.Sort(values)
	for i := range values {
		values[i] += int64(i)
	}
	if !r.maybeOrder(values) {
		shuffle(&r.dice, values)
	}
}
