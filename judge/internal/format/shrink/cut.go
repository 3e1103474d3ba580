package shrink

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// span is n consecutive items of a sequence, from index start.
type span struct{ start, n int }

// has reports whether r contains a position. Positions count from 1, as they do in inputs.
func (r span) has(position int64) bool {
	return int64(r.start) < position && position <= int64(r.start+r.n)
}

// shifted is what a position becomes once r is cut out. A position inside r becomes the one just before r.
func (r span) shifted(position int64) int64 {
	if position <= int64(r.start) {
		return position
	}
	return max(position-int64(r.n), int64(r.start), 1)
}

// excess is the span to cut out of have items, at about the place of r, so that want are left. If it is k times
// as long as r, it starts k times as far along: cutting item i of N takes pair i out of A[2*N].
func (r span) excess(have int, want int64) span {
	n := have - int(want)
	scale := max(1, n/max(1, r.n))
	return span{min(min(r.start, have)*scale, int(want)), n}
}

// after is r in a sequence that lacks the given number of first items.
func (r span) after(items int) span { return span{max(0, r.start-items), r.n} }

func (r span) keeps(index int) bool { return !r.has(int64(index) + 1) }

// shorten cuts spans out of arrays, rows and strings, by lowering each size in turn.
func (s *shrinker) shorten() {
	for i := range s.cases {
		for _, b := range s.spec.Blocks {
			for _, v := range b.Vars {
				for j := 0; s.size[v.Slot] && j < len(values(s.cases[i], v)) && s.ctx.Err() == nil; j++ {
					s.shortenElement(i, v, j)
				}
			}
		}
	}
}

// shortenElement lowers element j of the size v in sub-case i.
func (s *shrinker) shortenElement(i int, v *format.Var, j int) {
	const small = 16 // up to this size, each cut is also tried without shifting the positions
	size := func() int { return int(values(s.cases[i], v)[j]) }
	s.offerSpans(size, func(r span) {
		kept := s.tryEdit(i, func(c *format.SubCaseValues) bool { return s.cut(c, v, j, r, v.Scalar()) })
		if !kept && size() <= small {
			s.tryEdit(i, func(c *format.SubCaseValues) bool { return s.cut(c, v, j, r, false) })
		}
	})
}

// cut lowers element j of the size v, and takes r out of everything that it counts. With shift, a value that v bounds,
// such as I in I <= N, is treated as a position, and is changed so that it still points at the same item.
func (s *shrinker) cut(c *format.SubCaseValues, v *format.Var, j int, r span, shift bool) bool {
	for _, p := range s.spec.Properties {
		countsVertices := p.Vertices != nil && p.Vertices.Op == expr.Slot && p.Vertices.Slot == v.Slot
		if countsVertices && s.graphProperties(p)[0] == p { // once for each graph
			s.cutVertices(c, p, r)
		}
	}
	setValue(c, v, j, values(c, v)[j]-int64(r.n), r)
	for position := range s.bounded[v.Slot] {
		if shift && s.free(position) && !s.distinctAll[position.Slot] && !s.isParentsOf(position, v) {
			for i, value := range values(c, position) {
				values(c, position)[i] = r.shifted(value)
			}
		}
	}
	for _, parents := range s.spec.Vars {
		if shift && s.isParentsOf(parents, v) {
			s.followParents(c, parents, r)
		}
	}
	if !s.fitToCounts(c, r) {
		return false
	}
	s.renumberPermutations(c)
	s.packDistinct(c)
	s.repair(c, r)
	return true
}

// isParentsOf reports whether the values of v are taken to be positions among the items that size counts.
func (s *shrinker) isParentsOf(v, size *format.Var) bool {
	return s.parents[v.Slot] && s.free(v) && slices.Contains(v.SequenceLen().Slots(), size.Slot)
}

// setValue sets element j of v. For a string the value is a shorter length, and it loses characters at r.
func setValue(c *format.SubCaseValues, v *format.Var, j int, value int64, r span) {
	values(c, v)[j] = value
	if v.Kind == format.String {
		text := &c.Series[v.Slot].Text[j]
		gone := r.excess(len(*text), value)
		*text = slices.Concat((*text)[:gone.start], (*text)[gone.start+gone.n:])
	}
}

// fitToCounts drops rows and elements at r until every count is right again. It is false if some would have to be added.
func (s *shrinker) fitToCounts(c *format.SubCaseValues, r span) bool {
	for _, b := range s.spec.Blocks {
		if b.Count != nil {
			want, ok := b.Count.Eval(c.Slots)
			if !ok || want < 0 || want > int64(c.Rows(b)) {
				return false
			}
			skipped := 0
			for _, v := range b.Vars {
				if v.Len == nil {
					skipped = max(skipped, s.itemsBefore(v))
				}
			}
			keepRows(c, b, r.after(skipped).excess(c.Rows(b), want).keeps)
		}
		for _, v := range b.Vars {
			if v.Len != nil && !fitArray(c, v, r.after(s.itemsBefore(v))) {
				return false
			}
		}
	}
	return true
}

// fitArray is fitToCounts for one array, or for each row of a matrix.
func fitArray(c *format.SubCaseValues, v *format.Var, r span) bool {
	series := &c.Series[v.Slot]
	gone := make([]span, len(series.Ends))
	for row := range gone {
		start, end := series.Row(row)
		if start == end {
			continue
		}
		for _, column := range v.Block.Vars { // the length may be a column of this row, as in `N lines: K A[K]`
			if column.InRows() && column.Len == nil {
				c.Load(format.Position{Row: row}, column)
			}
		}
		want, ok := v.Len.Eval(c.Slots)
		if !ok || want < 0 || want > int64(end-start) {
			return false
		}
		gone[row] = r.excess(end-start, want)
	}
	*series = filter(series, keepAll, func(at format.Position) bool { return gone[at.Row].keeps(at.Offset) })
	return true
}

func keepAll[T int | format.Position](T) bool { return true }

func keepRows(c *format.SubCaseValues, b *format.Block, keep func(row int) bool) {
	for _, v := range b.Vars {
		c.Series[v.Slot] = filter(&c.Series[v.Slot], keep, keepAll)
	}
	var shapes []int
	for row, shape := range c.Shapes[b.Index] {
		if keep(row) {
			shapes = append(shapes, shape)
		}
	}
	c.Shapes[b.Index] = shapes
}

// filter copies a series with only the rows and the elements that are to be kept.
func filter(series *format.Series, keepRow func(int) bool, keep func(format.Position) bool) (kept format.Series) {
	for row := range series.Ends {
		if !keepRow(row) {
			continue
		}
		start, end := series.Row(row)
		for i := start; i < end; i++ {
			if !keep(format.Position{Row: row, Offset: i - start}) {
				continue
			}
			kept.Values = append(kept.Values, series.Values[i])
			if len(series.Text) > 0 {
				kept.Text = append(kept.Text, series.Text[i])
			}
		}
		kept.Ends = append(kept.Ends, len(kept.Values))
	}
	return kept
}
