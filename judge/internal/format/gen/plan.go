package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// planner plans the values of an array or column as a whole, so that they can have a pattern.
// The rules may still force other values when the elements are drawn.
type planner struct {
	*state
	picker  *picker
	planned [][]int64               // by slot
	unused  map[*format.Var][]int64 // for a matrix whose values are all distinct: those for its later rows
}

// plan plans n values of v, which l draws. taken is as in valueDrawer.
func (p *planner) plan(v *format.Var, n int, l *loop, taken map[int64]bool) {
	values := slices.Grow(p.planned[v.Slot][:0], n)[:n]
	p.planned[v.Slot] = values
	if n == 0 {
		return
	}
	info, window := &p.vars[v.Slot], p.sharedWindow(v, n, l)
	needsLongStrings := info.distinct && !p.picker.optimistic // there may be too few short strings
	members, style := membersIn(v, window), p.picker.valuesFor(v)
	switch {
	case info.distinctOverRows && !info.perm && v.Kind != format.String:
		p.fillRow(values, v, taken)
	case info.distinct && v.Kind != format.String:
		if info.perm {
			window = solve.Range{Lo: 1, Hi: int64(n)}
		}
		p.fillDistinct(values, widen(window, n, p.solver.Slot(v.Slot)), style)
	case info.size && (p.request.Max || needsLongStrings):
		fillWith(values, func(int) int64 { return window.Hi })
		if p.random.oneIn(2) {
			values[0] = p.picker.window(v).Hi
		}
	case len(members) > 0:
		p.fillPattern(values, solve.Range{Lo: 0, Hi: int64(len(members) - 1)}, style)
		fillWith(values, func(i int) int64 { return members[values[i]] })
	default:
		p.fillPattern(values, window, style)
	}
	if info.sorted {
		slices.Sort(values)
	}
}

// sharedWindow is v's window, usually cut down so that the first of its n values do not use up the limit on a sum.
func (p *planner) sharedWindow(v *format.Var, n int, l *loop) solve.Range {
	defer p.solver.Undo(p.solver.Mark())
	for _, sum := range l.addsTo {
		if !p.picker.optimistic || !p.random.oneIn(4) {
			terms := max(int64(n), p.solver.Range(sum.Over.Size()).Lo)
			share := solve.CeilDiv(p.solver.Slot(sum.Slot).Hi, terms)
			if !p.request.Max || !p.vars[v.Slot].size {
				share = expr.Clipped(expr.Mul, share, 2) // random values average half of their limit
			}
			p.solver.Try(sum.Term, solve.AtMost(share), nil)
		}
	}
	return p.picker.window(v)
}

// widen grows window, within limits, until it holds n values.
func widen(window solve.Range, n int, limits solve.Range) solve.Range {
	if need := int64(n - 1); window.Width() < uint64(need) {
		window.Hi = min(limits.Hi, expr.Clipped(expr.Add, window.Lo, need))
		window.Lo = expr.Clipped(expr.Sub, window.Hi, need)
	}
	return window
}

func fillWith[T int64 | solve.Range](values []T, value func(i int) T) {
	for i := range values {
		values[i] = value(i)
	}
}

// pattern is an arrangement of numbers that solutions tend to get wrong.
type pattern uint8

const (
	uniform pattern = iota
	allEqual
	allButOneEqual
	alternating
	fewValues
	edgeCases
	closeTogether
)

// fillPattern fills values from window, in a style, or if that is Varied, in a pattern that it chooses at random.
func (p *planner) fillPattern(values []int64, window solve.Range, style Values) {
	if style != Varied {
		p.picker.fillStyled(values, window, style)
		return
	}
	r := &p.random
	edgeCase := func(i int) int64 { return r.edgeCase(window, values[r.below(max(i, 1))]) }
	values[0] = p.picker.lastValue
	few := [...]int64{edgeCase(0), edgeCase(0), edgeCase(0)}
	pattern := choose(r, allEqual, allEqual, alternating, fewValues, fewValues, edgeCases, edgeCases, edgeCases,
		edgeCases, edgeCases, allButOneEqual, closeTogether, uniform, uniform, uniform, uniform)
	if p.picker.atBounds { // choose again, from the patterns that are likely to include the upper bound
		few[0] = window.Hi
		pattern = choose(r, allEqual, allEqual, alternating, fewValues, fewValues, edgeCases, edgeCases, edgeCases,
			edgeCases, edgeCases)
	}
	switch pattern {
	case allEqual:
		fillWith(values, func(int) int64 { return few[0] })
	case alternating:
		fillWith(values, func(i int) int64 { return few[i%2] })
	case fewValues:
		kinds := 2 + r.below(2)
		fillWith(values, func(int) int64 { return few[r.below(kinds)] })
	case edgeCases:
		fillWith(values, edgeCase)
	case allButOneEqual:
		fillWith(values, func(int) int64 { return few[0] })
		values[r.below(len(values))] = few[1]
	case closeTogether:
		n := int64(len(values))
		near := window.Intersect(solve.Point(few[0]).Plus(solve.Range{Lo: -n, Hi: n}))
		fillWith(values, func(int) int64 { return r.uniform(near) })
	case uniform:
		fillWith(values, func(int) int64 { return r.uniform(window) })
	}
	if pattern != allEqual && pattern != alternating && pattern != fewValues {
		maybeSort(r, values)
	}
}

// maybeSort sorts values one time in three, up or down, and reports whether it did.
func maybeSort(r *random, values []int64) bool {
	const down, up, neither = 0, 1, 2
	order := choose(r, down, up, neither, neither, neither, neither)
	if order != neither {
		slices.Sort(values)
	}
	if order == down {
		slices.Reverse(values)
	}
	return order != neither
}

// fillDistinct fills values with different numbers from window, which must have enough of them.
// It sorts values that may repeat, and then adds 0, 1, 2 and so on to them.
func (p *planner) fillDistinct(values []int64, window solve.Range, style Values) {
	window.Hi -= int64(len(values) - 1)
	p.fillPattern(values, window, style)
	slices.Sort(values)
	for i := range values {
		values[i] += int64(i)
	}
	if style != Varied {
		arrange(&p.random, values, style)
	} else if !maybeSort(&p.random, values) {
		shuffle(&p.random, values)
	}
}
