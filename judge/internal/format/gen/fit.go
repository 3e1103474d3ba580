package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// sequence is what the fitter works on: an array, a column, a row of a matrix or the characters of a string.
// A cell is one of its values or characters.
type sequence struct {
	*sequenceInfo
	v      *format.Var
	axis   format.Axis
	start  format.Place  // of its first cell
	widest solve.Range   // what any cell can be
	ranges []solve.Range // by index: what each cell can still be; empty for a row whose shape lacks v
	links  []*link       // those that can be followed now
	plan   []int64       // one for each cell that exists; nil if the sequence is not drawn yet
	choice valueChoice
}

// absent is the range of a cell that does not exist.
func absent() solve.Range { return solve.Range{Lo: 1, Hi: 0} }

// length is the expression for the number of s's cells, or nil if each string has its own.
func (s *sequence) length() *expr.Expr {
	if s.axis == format.CharAxis && s.v.Scalar() {
		return expr.Load(s.v.Slot)
	}
	return s.v.Length(s.axis)
}

func (s *sequence) place(index int) format.Place {
	at := s.start
	at[s.axis] = index
	return at
}

// fitter changes the plans of arrays, columns and strings so that they meet the indexed rules. It keeps a range for
// each cell of each sequence. A pass from the last cell to the first narrows each to the values that leave room for
// those after it. A pass the other way then fixes each, so a chain of neighbours needs no search.
type fitter struct {
	*state
	picker *picker
	values *valueDrawer

	sequences   []*sequence
	block       *format.Block // the one being drawn; later ones hold stale values
	slots       []int64       // the letters and scalars that place elements
	constraints []*solve.Constraint
	loaded      []loadedCell
	scalars     []int           // those that the links read, and that are not fixed yet
	narrowed    []solve.Range   // their ranges, while the solver is undone
	buffers     [][]solve.Range // by sequence, reused
}

// fitArray fits the plan of an array, or of one row of a matrix.
func (f *fitter) fitArray(v *format.Var, row int, plan []int64) bool {
	f.begin(v.Block)
	f.add(v, format.OffsetAxis, format.Place{format.RowAxis: row}, len(plan), plan)
	f.addFollowers(v)
	return f.fit()
}

// fitColumns fits the plans of b's columns, which are in planned by slot. shapes has the shape of each row.
func (f *fitter) fitColumns(b *format.Block, shapes []int, planned [][]int64) bool {
	f.begin(b)
	for _, v := range b.Vars {
		if v.Len != nil || !f.vars[v.Slot].fitted {
			continue
		}
		s := f.add(v, format.RowAxis, format.Place{}, len(shapes), planned[v.Slot])
		for row, shape := range shapes {
			if len(b.Shapes) > 1 && !slices.Contains(b.Shapes[shape].Vars, v) {
				s.ranges[row] = absent()
			}
		}
	}
	for _, s := range f.sequences {
		f.addFollowers(s.v)
	}
	return f.fit()
}

// fitShapes gives another shape to each row whose own cannot be there, as `2 K` cannot be first if 1 <= K < i.
func (f *fitter) fitShapes(b *format.Block, shapes []int) {
	defer f.solver.Undo(f.solver.Mark())
	f.begin(b)
	for _, v := range b.Vars {
		if v.Len == nil && f.vars[v.Slot].fitted {
			s := f.add(v, format.RowAxis, format.Place{}, len(shapes), nil)
			fillWith(s.ranges, func(int) solve.Range { return absent() })
		}
	}
	suits := func(row int) bool {
		for _, s := range f.sequences {
			s.ranges[row] = absent()
			if slices.Contains(b.Shapes[shapes[row]].Vars, s.v) {
				s.ranges[row] = f.solver.Slot(s.v.Slot)
			}
		}
		return !slices.ContainsFunc(f.sequences, func(s *sequence) bool { return !f.visit(s, row, false) })
	}
	for row := range shapes {
		for tries := 0; tries < len(b.Shapes) && !suits(row); tries++ {
			shapes[row] = (shapes[row] + 1) % len(b.Shapes)
		}
	}
}

// fitText fits the characters of the string of v that is at a place.
func (f *fitter) fitText(v *format.Var, at format.Place, text []byte) bool {
	plan := make([]int64, len(text))
	for i, char := range text {
		plan[i] = format.CharValue(char)
	}
	f.begin(v.Block)
	f.add(v, format.CharAxis, at, len(plan), plan)
	ok := f.fit()
	for i, value := range plan {
		text[i] = format.Char(value)
	}
	return ok
}

func (f *fitter) begin(b *format.Block) {
	f.block, f.sequences, f.scalars = b, f.sequences[:0], f.scalars[:0]
}

// add adds a sequence of n cells, each of which may have any value of v.
func (f *fitter) add(v *format.Var, axis format.Axis, start format.Place, n int, plan []int64) *sequence {
	info, all := &f.vars[v.Slot].values, f.solver.Slot(v.Slot)
	if axis == format.CharAxis {
		info, all = &f.vars[v.Slot].chars, f.vars[v.Slot].alphabet.bounds
	}
	if len(f.sequences) == len(f.buffers) {
		f.buffers = append(f.buffers, nil)
	}
	buffer := &f.buffers[len(f.sequences)]
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	s := &sequence{sequenceInfo: info, v: v, axis: axis, start: start, widest: all, ranges: *buffer, plan: plan}
	for i := range s.ranges {
		s.ranges[i] = all
	}
	for _, l := range info.links {
		decided := l.plain != nil && len(f.solver.AppendUndecided(nil, []*solve.Constraint{l.plain})) == 0
		if decided || !l.ready(f.solver, f.slots) {
			continue
		}
		s.links = append(s.links, l)
		for _, slot := range l.scalars {
			if !f.solver.Slot(slot).Single() && !slices.Contains(f.scalars, slot) {
				f.scalars = append(f.scalars, slot)
			}
		}
	}
	f.sequences = append(f.sequences, s)
	return s
}

// addFollowers adds the arrays and columns that are drawn after v, but that v must leave room for.
func (f *fitter) addFollowers(v *format.Var) {
	for _, later := range f.vars[v.Slot].followers {
		n, known := fixedLength(f.solver, later.SequenceLen())
		if known && !slices.ContainsFunc(f.sequences, func(s *sequence) bool { return s.v == later }) {
			f.add(later, later.Axes()[0], format.Place{}, n, nil)
		}
	}
}
