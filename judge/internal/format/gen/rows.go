package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
)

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
	if len(b.Shapes) > 1 && len(d.spec.Indexed) > 0 {
		d.arrays.fitter.fitShapes(b, d.shapes)
	}
	if !d.prepareColumns(b) {
		return false
	}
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
	if d.request.Style.Values != Varied {
		bias = 0
	}
	for range rows {
		shape := favourite
		if len(b.Shapes) > 1 && d.random.oneIn(bias+1) {
			shape = d.random.below(len(b.Shapes))
		}
		d.shapes = append(d.shapes, shape)
	}
}

// prepareColumns starts b's loops, and plans each column with one value for every row that has it.
// It is false if no plan can meet the rules.
func (d *rowDrawer) prepareColumns(b *format.Block) bool {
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
		if !d.arrays.prepare(v, n, l) {
			return false
		}
	}
	d.planner.orderRanges(b)
	return len(d.spec.Indexed) == 0 || d.arrays.fitter.fitColumns(b, d.shapes, d.planner.planned)
}

// chooseRepeatRate is how many rows in eight repeat an earlier row. None do if that could break a column's property.
func (d *rowDrawer) chooseRepeatRate(b *format.Block) int {
	hasProperty := func(v *format.Var) bool {
		return v.Len == nil && d.vars[v.Slot].hasProperty() || d.vars[v.Slot].distinctOverRows
	}
	if slices.ContainsFunc(b.Vars, hasProperty) || d.request.Style.Values != Varied || !d.random.oneIn(3) {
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
