package shrink

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
)

// graphProperties lists the graph properties that are about p's edges, p among them.
func (s *shrinker) graphProperties(p *format.Property) []*format.Property {
	return slices.DeleteFunc(slices.Clone(s.spec.Properties), func(other *format.Property) bool {
		return other.Vertices == nil || !slices.Contains(other.Vars, p.Vars[0])
	})
}

// cutVertices takes a span of vertices out of a graph. Each merges into a neighbour, which
// keeps a tree a tree and a connected graph connected.
func (s *shrinker) cutVertices(c *format.SubCaseValues, p *format.Property, r span) {
	simple := slices.ContainsFunc(s.graphProperties(p), func(p *format.Property) bool { return p.Name != format.Connected })
	from, to := values(c, p.Vars[0]), values(c, p.Vars[1])
	merged := mergeVertices(from, to, r)
	keep, seen, kept := make([]bool, len(from)), map[[2]int64]bool{}, int64(0)
	for i := range from {
		a, b := merged(from[i]), merged(to[i])
		ends := [2]int64{min(a, b), max(a, b)}
		endIsCut, becameLoop := r.has(a) || r.has(b), a == b && from[i] != to[i]
		if endIsCut || becameLoop || simple && seen[ends] {
			continue
		}
		keep[i], seen[ends] = true, true
		kept++
		if from[i] > to[i] { // a constraint may order the two ends
			ends[0], ends[1] = ends[1], ends[0]
		}
		from[i], to[i] = r.shifted(ends[0]), r.shifted(ends[1])
	}
	count := p.Vars[0].SequenceLen()
	s.keepEdges(c, count, keep)
	if count.Op == expr.Slot && count.Slot != p.Vertices.Slot {
		c.Slots[count.Slot] = kept
	}
}

// mergeVertices maps each vertex in r to one outside it that it has a path to, if there is one.
func mergeVertices(from, to []int64, r span) func(int64) int64 {
	vertices := slices.Compact(slices.Sorted(slices.Values(slices.Concat(from, to))))
	parts := format.NewPartition(len(vertices))
	find := func(vertex int64) int {
		i, _ := slices.BinarySearch(vertices, vertex)
		return parts.Find(i)
	}
	for i := range from {
		a, b := find(from[i]), find(to[i])
		if r.has(vertices[a]) {
			parts.Join(a, b)
		} else if r.has(vertices[b]) {
			parts.Join(b, a)
		}
	}
	return func(vertex int64) int64 { return vertices[find(vertex)] }
}

// keepEdges drops edges from every block and array that has the edges' count, so that their weights go too.
func (s *shrinker) keepEdges(c *format.SubCaseValues, count *expr.Expr, keep []bool) {
	for _, b := range s.spec.Blocks {
		if b.Count.Key() == count.Key() && c.Rows(b) == len(keep) {
			keepRows(c, b, func(row int) bool { return keep[row] })
		}
		for _, v := range b.Vars {
			if !v.InRows() && v.Len.Key() == count.Key() && len(values(c, v)) == len(keep) {
				c.Series[v.Slot] = filter(&c.Series[v.Slot], keepAll, func(at format.Position) bool { return keep[at.Offset] })
			}
		}
	}
}

// followParents renumbers an array such as P in P_i < i before the items in r are cut. An item that points to
// one of them gets that one's parent instead, so the rest of a tree keeps its shape.
func (s *shrinker) followParents(c *format.SubCaseValues, v *format.Var, r span) {
	parents, skipped := values(c, v), s.itemsBefore(v)
	toPosition := int64(0) // what makes a value a position that counts from 1
	if s.solver.Slot(v.Slot).Lo == 0 {
		toPosition = 1
	}
	for i := range parents {
		parent := parents[i] + toPosition
		if own := parent - 1 - int64(skipped); r.has(parent) && 0 <= own && own < int64(i) {
			parents[i] = parents[own]
		}
	}
	for i := range parents {
		parents[i] = r.shifted(parents[i]+toPosition) - toPosition
	}
}
