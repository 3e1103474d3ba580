package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// arrayDrawer draws the elements of arrays and columns, as close to the planner's plan as the rules allow.
type arrayDrawer struct {
	*state
	picker  *picker
	values  *valueDrawer
	planner *planner
	fitter  *fitter
	tracker *loopTracker
}

// fixedLength evaluates a count. It is not ok unless the solver has fixed it at a usable value.
func fixedLength(solver *solve.Solver, count *expr.Expr) (n int, ok bool) {
	length := solver.Range(count)
	return int(length.Lo), length.Single() && 0 <= length.Lo && length.Lo <= valueLimit
}

// prepare gets ready to draw n elements of v in the loop l. It is false if there cannot be so many.
func (d *arrayDrawer) prepare(v *format.Var, n int, l *loop) bool {
	info := &d.vars[v.Slot]
	switch {
	case info.graph != nil:
		return v == lastOf(info.graph.ends) || d.planner.planEdges(info.graph, n) // the earlier end plans both
	case info.tuples != nil:
		return v != info.tuples.vars[0] || d.planner.planTuples(info.tuples, n, l, d.values)
	case !info.distinctOverRows || len(d.current.Series[v.Slot].Values) == 0:
		d.values.taken[v.Slot] = nil
		if v.Kind == format.String {
			d.values.text.chooseStyle(v)
		} else if info.distinct && n > 0 && (len(d.tracker.rules[l.index]) > 0 || info.fitted) {
			d.values.taken[v.Slot] = make(map[int64]bool, n)
		}
	}
	d.planner.plan(v, n, l, d.values.taken[v.Slot])
	return true
}

// draw draws an array on a plain line.
func (d *arrayDrawer) draw(v *format.Var) bool {
	d.tracker.begin(d.vars[v.Slot].loop)
	return d.drawInRow(v, 0, 0, noCopy)
}

// drawInRow draws v's array on one row, after which rowsLeft follow. It may repeat the array of the row copyOf.
func (d *arrayDrawer) drawInRow(v *format.Var, row, rowsLeft, copyOf int) bool {
	l, series := d.vars[v.Slot].loop, &d.current.Series[v.Slot]
	n, ok := fixedLength(d.solver, v.Len)
	if !ok || !d.prepare(v, n, l) {
		return false
	}
	if copyOf != noCopy {
		if start, end := series.Row(copyOf); end-start == n {
			copy(d.planner.planned[v.Slot], series.Values[start:end])
		}
	}
	if d.vars[v.Slot].fitted && !d.fitter.fitArray(v, row, d.planner.planned[v.Slot]) {
		return false
	}
	first, mark := len(series.Values), d.solver.Mark()
	for i := 0; i < n && ok; i++ {
		at := format.Position{Row: i} // an array on a plain line pairs with the rows of a column
		if v.InRows() {
			at = format.Position{Row: row, Offset: i}
		}
		ok = d.tracker.beginStep(l, at, rowsLeft, n-1-i) && d.drawElement(v, l, i, noCopy)
		if ok {
			d.tracker.endStep(l)
		}
		d.solver.Undo(mark)
	}
	if d.vars[v.Slot].sortAfterwards {
		slices.Sort(series.Values[first:])
	}
	return ok
}

// drawElement draws element i of v. It aims for the value of element copyOf, or else for the planned value.
func (d *arrayDrawer) drawElement(v *format.Var, l *loop, i, copyOf int) bool {
	info, planned, rules := &d.vars[v.Slot], d.planner.planned[v.Slot], d.tracker.rules[l.index]
	if info.sorted && !info.sortAfterwards && i > 0 {
		values := d.current.Series[v.Slot].Values
		d.solver.Try(info.load, solve.AtLeast(values[len(values)-1]), rules)
	}
	var want int64
	switch {
	case copyOf != noCopy:
		want = d.current.Series[v.Slot].Values[copyOf]
	case i < len(planned) && (info.hasProperty() || d.solver.Slot(v.Slot).Has(planned[i])):
		want = planned[i]
	default:
		want = d.picker.pick(v)
	}
	return d.values.fix(v, want, rules) && d.values.add(v, copyOf)
}
