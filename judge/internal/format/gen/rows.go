package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

const rowTries = 8

// scratch is memory that one sub-case after another uses.
type scratch struct {
	wanted    [][]int64             // by slot: the values planned for the array or column in hand
	taken     []map[int64]bool      // by slot: its values so far, if they must differ and may stray from the plan
	words     []map[string]bool     // the same for strings
	styles    []textStyle           // by slot
	undecided [][]*solve.Constraint // by stretch
	progress  []progress            // by an accumulator's slot
	rowShapes []int
	letters   []byte // backs the strings
	ceilings  []int64
	previous  int64
}

// progress is how far a sum has come in the block in hand.
type progress struct {
	soFar  int64
	term   solve.Range
	perRow solve.Range
}

func (g *Generator) newScratch() scratch {
	n := len(g.vars)
	return scratch{
		wanted: make([][]int64, n), taken: make([]map[int64]bool, n), words: make([]map[string]bool, n), styles: make([]textStyle, n),
		undecided: make([][]*solve.Constraint, g.stretches), progress: make([]progress, g.spec.Slots),
	}
}

// length is a count whose slots are all fixed.
func (r *run) length(count *expr.Expr) (n int, ok bool) {
	length := r.solver.Range(count)
	return int(length.Lo), length.Single() && 0 <= length.Lo && length.Lo <= valueLimit
}

// begin readies a stretch for the block in hand.
func (r *run) begin(st *stretch) {
	for _, a := range st.adds {
		p := progress{term: r.solver.Range(a.term)}
		if p.perRow = p.term; a.over[0].Matrix() {
			p.perRow = p.term.Times(r.solver.Range(a.over[0].Len))
		}
		if slices.ContainsFunc(a.over, (*format.Var).Optional) {
			p.perRow = p.perRow.Hull(solve.Point(0))
		}
		r.progress[a.slot] = p
	}
	r.undecided[st.index] = r.solver.AppendUndecided(r.undecided[st.index][:0], st.rules)
}

// step tells the solver what one step of a stretch depends on, given how much comes after it.
func (r *run) step(st *stretch, at format.Position, rowsLeft, termsLeft int) bool {
	for _, v := range st.partners {
		if i := r.current.Index(v, at); i >= 0 {
			r.current.Slots[v.Slot] = r.current.Series[v.Slot].Values[i]
			r.solver.Set(v.Slot, solve.Point(r.current.Slots[v.Slot]))
		}
	}
	for _, sums := range [...][]*accumulator{st.adds, st.skips} {
		for _, a := range sums {
			p := &r.progress[a.slot]
			rest := p.perRow.Times(solve.Point(int64(rowsLeft))).Plus(p.term.Times(solve.Point(int64(termsLeft))))
			r.solver.Set(a.others, rest.Plus(solve.Point(p.soFar)))
		}
	}
	return r.solver.ApplyAll(r.undecided[st.index])
}

func (r *run) accumulate(st *stretch) {
	for _, a := range st.adds {
		p := &r.progress[a.slot]
		p.soFar = expr.Clipped(expr.Add, p.soFar, r.solver.Range(a.term).Lo)
	}
}

func (r *run) drawPlainArray(v *format.Var) bool {
	r.begin(r.vars[v.Slot].array)
	return r.drawArray(v, 0, 0, -1)
}

// drawArray draws v's values on a row; they follow those of the row like, if that is not -1.
func (r *run) drawArray(v *format.Var, row, rowsLeft, like int) bool {
	st, series := r.vars[v.Slot].array, &r.current.Series[v.Slot]
	n, ok := r.length(v.Len)
	if !ok {
		return false
	}
	r.planValues(v, n, st)
	if like >= 0 {
		if start, end := series.Row(like); end-start == n {
			copy(r.wanted[v.Slot], series.Values[start:end])
		}
	}
	first, mark := len(series.Values), r.solver.Mark()
	for i := 0; i < n && ok; i++ {
		at := format.Position{Row: i}
		if v.InRows() {
			at = format.Position{Row: row, Offset: i}
		}
		if ok = r.step(st, at, rowsLeft, n-1-i) && r.drawElement(v, st, i, -1); ok {
			r.accumulate(st)
		}
		r.solver.Undo(mark)
	}
	r.keepSorted(v, series.Values[first:])
	return ok
}

// drawElement draws element i of v's plan, keeping as close to the plan as the rules allow.
func (r *run) drawElement(v *format.Var, st *stretch, i, like int) bool {
	plan, wanted, rules := &r.vars[v.Slot], r.wanted[v.Slot], r.undecided[st.index]
	if plan.sorted && !plan.resorted && i > 0 {
		values := r.current.Series[v.Slot].Values
		r.solver.Try(plan.load, solve.AtLeast(values[len(values)-1]), rules)
	}
	var want int64
	switch ordered := plan.sorted || plan.distinct || plan.graph != nil; {
	case like >= 0:
		want = r.current.Series[v.Slot].Values[like]
	case i < len(wanted) && (ordered || r.solver.Slot(v.Slot).Has(wanted[i])):
		want = wanted[i]
	default:
		want = r.pick(v)
	}
	return r.settleOn(v, want, rules) && r.add(v, like)
}

func (r *run) keepSorted(v *format.Var, values []int64) {
	if r.vars[v.Slot].resorted {
		slices.Sort(values)
	}
}

func (r *run) drawRows(b *format.Block) bool {
	rows, ok := r.length(b.Count)
	if !ok {
		return false
	}
	r.planRows(b, rows)
	repeats := r.repeatRate(b)
	for row, shape := range r.rowShapes {
		like := -1
		if row > 0 && r.below(8) < repeats {
			like = row - 1 - int(r.scaled(uint64(row-1)))
			shape = r.rowShapes[like]
		}
		for try := 1; !r.drawRow(b, shape, row, rows, like); try++ {
			if try == rowTries*len(b.Shapes) {
				return false
			}
			r.dropRow(b, row)
			shape, like = (shape+1)%len(b.Shapes), -1
		}
		r.rowShapes[row] = shape
		r.current.EndRow(b, shape)
	}
	for _, v := range b.Vars {
		if v.Len == nil {
			r.keepSorted(v, r.current.Series[v.Slot].Values)
		}
	}
	return true
}

// planRows chooses each row's shape, and plans the columns.
func (r *run) planRows(b *format.Block, rows int) {
	r.rowShapes = r.rowShapes[:0]
	favourite, bias := r.below(len(b.Shapes)), r.below(3)*r.below(8)
	for range rows {
		shape := favourite
		if len(b.Shapes) > 1 && r.oneIn(bias+1) {
			shape = r.below(len(b.Shapes))
		}
		r.rowShapes = append(r.rowShapes, shape)
	}
	for _, st := range r.shapes[b.Index] {
		r.begin(st)
	}
	for _, v := range b.Vars {
		if v.Len != nil {
			r.begin(r.vars[v.Slot].array)
			continue
		}
		n, st := 0, r.shapes[b.Index][0]
		for _, shape := range r.rowShapes {
			if len(b.Shapes) == 1 || slices.Contains(b.Shapes[shape].Vars, v) {
				n, st = n+1, r.shapes[b.Index][shape]
			}
		}
		r.planValues(v, n, st)
	}
}

// repeatRate is how many rows in eight are to repeat an earlier one.
func (r *run) repeatRate(b *format.Block) int {
	planned := slices.ContainsFunc(b.Vars, func(v *format.Var) bool {
		plan := &r.vars[v.Slot]
		return v.Len == nil && (plan.distinct || plan.sorted || plan.graph != nil)
	})
	if planned || !r.oneIn(3) {
		return 0
	}
	return 1 + r.below(8)
}

func (r *run) drawRow(b *format.Block, shape, row, rows, like int) bool {
	defer r.solver.Undo(r.solver.Mark())
	st, rowsLeft := r.shapes[b.Index][shape], rows-1-row
	if !r.step(st, format.Position{Row: row}, rowsLeft, 0) {
		return false
	}
	for _, v := range b.Shapes[shape].Vars {
		element := -1
		if like >= 0 {
			element = r.current.Index(v, format.Position{Row: like})
		}
		if v.Len != nil && !r.drawArray(v, row, rowsLeft, like) ||
			v.Len == nil && !r.drawElement(v, st, len(r.current.Series[v.Slot].Values), element) {
			return false
		}
	}
	r.accumulate(st)
	return true
}

// dropRow takes back a row that could not be finished, and the plan for it, which would fail again.
func (r *run) dropRow(b *format.Block, row int) {
	for _, v := range b.Vars {
		series := &r.current.Series[v.Slot]
		start, _ := series.Row(row)
		if v.Len == nil && start < len(r.wanted[v.Slot]) && start < len(series.Values) {
			r.wanted[v.Slot][start] = r.pick(v)
		}
		series.Values, series.Text = series.Values[:start], series.Text[:min(start, len(series.Text))]
	}
}
