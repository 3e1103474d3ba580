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
	tracker *loopTracker
}

// fixedLength evaluates a count. It is not ok unless the solver has fixed it at a usable value.
func fixedLength(solver *solve.Solver, count *expr.Expr) (n int, ok bool) {
	length := solver.Range(count)
	return int(length.Lo), length.Single() && 0 <= length.Lo && length.Lo <= valueLimit
}

// prepare gets ready to draw n elements of v in the loop l.
func (d *arrayDrawer) prepare(v *format.Var, n int, l *loop) {
	info := &d.vars[v.Slot]
	if g := info.graph; g != nil {
		if v != lastOf(g.ends) { // the earlier end plans both
			d.planner.planEdges(g, n)
		}
		return
	}
	d.values.taken[v.Slot] = nil
	if v.Kind == format.String {
		d.values.text.chooseStyle(v)
	} else if info.distinct && n > 0 && len(d.tracker.rules[l.index]) > 0 {
		d.values.taken[v.Slot] = make(map[int64]bool, n)
	}
	d.planner.plan(v, n, l)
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
	if !ok {
		return false
	}
	d.prepare(v, n, l)
	if copyOf != noCopy {
		if start, end := series.Row(copyOf); end-start == n {
			copy(d.planner.planned[v.Slot], series.Values[start:end])
		}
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

// rowDrawer draws the rows of a block such as `Q lines: 1 I V | 2 L R`.
type rowDrawer struct {
	*state
	arrays  *arrayDrawer
	planner *planner
	tracker *loopTracker
	shapes  []int // by row of the block being drawn
}

// draw draws all of b's rows. A row that cannot be finished is tried again, with each shape in turn.
func (d *rowDrawer) draw(b *format.Block) bool {
	const triesPerShape = 8
	rows, ok := fixedLength(d.solver, b.Count)
	if !ok {
		return false
	}
	d.chooseShapes(b, rows)
	d.prepareColumns(b)
	repeatsInEight := d.chooseRepeatRate(b)
	for row, shape := range d.shapes {
		copyOf := noCopy
		if row > 0 && d.random.below(8) < repeatsInEight {
			copyOf = row - 1 - int(d.random.logUniform(uint64(row-1)))
			shape = d.shapes[copyOf]
		}
		for tries := 1; !d.drawRow(b, shape, row, copyOf); tries++ {
			if tries == triesPerShape*len(b.Shapes) {
				return false
			}
			d.dropRow(b, row)
			shape, copyOf = (shape+1)%len(b.Shapes), noCopy
		}
		d.shapes[row] = shape
		d.current.EndRow(b, shape)
	}
	for _, v := range b.Vars {
		if v.Len == nil && d.vars[v.Slot].sortAfterwards {
			slices.Sort(d.current.Series[v.Slot].Values)
		}
	}
	return true
}

// chooseShapes gives each row a shape. Often most rows get the same one.
func (d *rowDrawer) chooseShapes(b *format.Block, rows int) {
	d.shapes = d.shapes[:0]
	favourite, bias := d.random.below(len(b.Shapes)), d.random.below(3)*d.random.below(8)
	for range rows {
		shape := favourite
		if len(b.Shapes) > 1 && d.random.oneIn(bias+1) {
			shape = d.random.below(len(b.Shapes))
		}
		d.shapes = append(d.shapes, shape)
	}
}

// prepareColumns starts b's loops, and plans each column with one value for every row that has it.
func (d *rowDrawer) prepareColumns(b *format.Block) {
	loops := d.rowLoops[b.Index]
	for _, l := range loops {
		d.tracker.begin(l)
	}
	for _, v := range b.Vars {
		if v.Len != nil {
			d.tracker.begin(d.vars[v.Slot].loop)
			continue
		}
		n, l := 0, loops[0]
		for _, shape := range d.shapes {
			if len(b.Shapes) == 1 || slices.Contains(b.Shapes[shape].Vars, v) {
				n, l = n+1, loops[shape]
			}
		}
		d.arrays.prepare(v, n, l)
	}
}

// chooseRepeatRate is how many rows in eight repeat an earlier row. None do if that could break a column's property.
func (d *rowDrawer) chooseRepeatRate(b *format.Block) int {
	hasProperty := func(v *format.Var) bool { return v.Len == nil && d.vars[v.Slot].hasProperty() }
	if slices.ContainsFunc(b.Vars, hasProperty) || !d.random.oneIn(3) {
		return 0
	}
	return 1 + d.random.below(8)
}

// drawRow draws one row, which may repeat the row copyOf.
func (d *rowDrawer) drawRow(b *format.Block, shape, row, copyOf int) bool {
	defer d.solver.Undo(d.solver.Mark())
	l, rowsLeft := d.rowLoops[b.Index][shape], len(d.shapes)-1-row
	if !d.tracker.beginStep(l, format.Position{Row: row}, rowsLeft, 0) {
		return false
	}
	for _, v := range b.Shapes[shape].Vars {
		if v.Len != nil {
			if !d.arrays.drawInRow(v, row, rowsLeft, copyOf) {
				return false
			}
			continue
		}
		element := noCopy
		if copyOf != noCopy {
			element = d.current.Index(v, format.Position{Row: copyOf})
		}
		if !d.arrays.drawElement(v, l, len(d.current.Series[v.Slot].Values), element) {
			return false
		}
	}
	d.tracker.endStep(l)
	return true
}

// dropRow removes the values of a row that could not be finished. It also replans them, or they would fail again.
func (d *rowDrawer) dropRow(b *format.Block, row int) {
	for _, v := range b.Vars {
		series := &d.current.Series[v.Slot]
		start, _ := series.Row(row)
		if planned := d.planner.planned[v.Slot]; v.Len == nil && start < min(len(series.Values), len(planned)) {
			planned[start] = d.planner.picker.pick(v)
		}
		series.Values, series.Text = series.Values[:start], series.Text[:min(start, len(series.Text))]
	}
}
