package shrink

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// run is the n positions after start, which a cut takes out.
type run struct{ start, n int }

// has reports whether r holds a position that is counted from 1.
func (r run) has(position int64) bool {
	return int64(r.start) < position && position <= int64(r.start+r.n)
}

// shifted is where a position lies after the cut; one that was cut moves to the nearest before.
func (r run) shifted(position int64) int64 {
	if position <= int64(r.start) {
		return position
	}
	return max(position-int64(r.n), int64(r.start), 1)
}

// excess is the run to take out of have items, at r, to leave want. Of A[2*N] it takes whole pairs.
func (r run) excess(have int, want int64) run {
	n := have - int(want)
	return run{min(min(r.start, have)*max(1, n/max(1, r.n)), int(want)), n}
}

func (r run) keeps(index int) bool { return !r.has(int64(index) + 1) }

// shorten cuts runs out of everything that has a length.
func (k *shrinker) shorten() {
	for i := range k.cases {
		for _, b := range k.spec.Blocks {
			for _, v := range b.Vars {
				for j := 0; k.size[v.Slot] && j < len(values(k.cases[i], v)) && k.ctx.Err() == nil; j++ {
					k.shortenOne(i, v, j)
				}
			}
		}
	}
}

// shortenOne lowers element j of the size v in sub-case i.
func (k *shrinker) shortenOne(i int, v *format.Var, j int) {
	const small = 16 // below which it is worth a call to leave the values that v bounds as they are
	size := func() int { return int(values(k.cases[i], v)[j]) }
	k.removeRuns(size, func(r run) bool {
		return k.tryEdit(i, func(c *format.Case) bool { return k.cut(c, v, j, r, v.Scalar()) }) ||
			size() <= small && k.tryEdit(i, func(c *format.Case) bool { return k.cut(c, v, j, r, false) })
	})
}

// cut takes a run out of what element j of the size v measures. With shift, the values
// that v bounds are taken for positions, and follow what they pointed at.
func (k *shrinker) cut(c *format.Case, v *format.Var, j int, r run, shift bool) bool {
	for _, p := range k.spec.Properties {
		if p.Vertices != nil && p.Vertices.Op == expr.Slot && p.Vertices.Slot == v.Slot && k.leads(p) {
			k.cutVertices(c, p, r)
		}
	}
	setLength(c, v, j, values(c, v)[j]-int64(r.n), r)
	for _, position := range k.bounded[v.Slot] {
		if shift && k.free(position) {
			for i, value := range values(c, position) {
				values(c, position)[i] = r.shifted(value)
			}
		}
	}
	if !k.conform(c, r) {
		return false
	}
	k.rerank(c)
	k.repair(c, r)
	return true
}

// setLength lowers element j of v; a string loses characters at r.
func setLength(c *format.Case, v *format.Var, j int, length int64, r run) {
	if values(c, v)[j] = length; v.Kind == format.String {
		text := &c.Series[v.Slot].Text[j]
		gone := r.excess(len(*text), length)
		*text = slices.Concat((*text)[:gone.start], (*text)[gone.start+gone.n:])
	}
}

// conform drops rows and elements at r until every count is right again. It cannot add any.
func (k *shrinker) conform(c *format.Case, r run) bool {
	for _, b := range k.spec.Blocks {
		if b.Count != nil {
			want, ok := b.Count.Eval(c.Slots)
			if !ok || want < 0 || want > int64(c.Rows(b)) {
				return false
			}
			keepRows(c, b, r.excess(c.Rows(b), want).keeps)
		}
		for _, v := range b.Vars {
			if v.Len != nil && !conformArray(c, v, r) {
				return false
			}
		}
	}
	return true
}

func conformArray(c *format.Case, v *format.Var, r run) bool {
	series := &c.Series[v.Slot]
	gone := make([]run, len(series.Ends))
	for row := range gone {
		start, end := series.Row(row)
		if start == end {
			continue
		}
		for _, column := range v.Block.Vars {
			if column.InRows() && column.Len == nil {
				if i := c.Index(column, format.Position{Row: row}); i >= 0 {
					c.Slots[column.Slot] = c.Series[column.Slot].Values[i]
				}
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

func keepAll[T any](T) bool { return true }

func keepRows(c *format.Case, b *format.Block, keep func(row int) bool) {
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

func filter(s *format.Series, keepRow func(int) bool, keep func(format.Position) bool) (kept format.Series) {
	for row := range s.Ends {
		if !keepRow(row) {
			continue
		}
		start, end := s.Row(row)
		for i := start; i < end; i++ {
			if !keep(format.Position{Row: row, Offset: i - start}) {
				continue
			}
			if kept.Values = append(kept.Values, s.Values[i]); len(s.Text) > 0 {
				kept.Text = append(kept.Text, s.Text[i])
			}
		}
		kept.Ends = append(kept.Ends, len(kept.Values))
	}
	return kept
}
