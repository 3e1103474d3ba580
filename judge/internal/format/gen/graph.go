package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// graph joins the properties of one list of edges.
type graph struct {
	ends      []*format.Var
	vertices  *expr.Expr
	simple    bool
	connected bool
}

func (g *graph) first() *format.Var {
	return slices.MinFunc(g.ends, func(a, b *format.Var) int { return a.Slot - b.Slot })
}

func (g *Generator) planGraph(p *format.Property) {
	from, to := &g.vars[p.Vars[0].Slot], &g.vars[p.Vars[1].Slot]
	if from.graph == nil && to.graph == nil {
		from.graph = &graph{ends: p.Vars, vertices: p.Vertices}
		to.graph = from.graph
	}
	if from.graph == to.graph {
		from.graph.simple = from.graph.simple || p.Name != format.Connected
		from.graph.connected = from.graph.connected || p.Name != format.Simple
	}
}

// edge has its lower end first.
type edge [2]int64

func newEdge(a, b int64) edge { return edge{min(a, b), max(a, b)} }

// planEdges plans both ends of m edges: a tree, then whatever more are needed.
func (r *run) planEdges(g *graph, m int) {
	n := max(1, r.solver.Range(g.vertices).Lo)
	treeSize := int(min(int64(m), n-1))
	if !g.connected && r.oneIn(2) {
		treeSize = r.below(treeSize + 1)
	}
	edges := r.addEdges(r.tree(treeSize, n), m, n, g.simple)
	if !r.oneIn(4) {
		shuffle(&r.dice, edges)
	}
	from, to := g.ends[0].Slot, g.ends[1].Slot
	r.wanted[from], r.wanted[to] = r.wanted[from][:0], r.wanted[to][:0]
	rising, falling := r.allowsEdge(g, 1, 2), r.allowsEdge(g, 2, 1)
	flips := !r.oneIn(4)
	for _, e := range edges {
		if falling && (!rising || flips && r.oneIn(2)) {
			e[0], e[1] = e[1], e[0]
		}
		r.wanted[from], r.wanted[to] = append(r.wanted[from], e[0]), append(r.wanted[to], e[1])
	}
}

func (r *run) allowsEdge(g *graph, from, to int64) bool {
	defer r.solver.Undo(r.solver.Mark())
	rules := slices.DeleteFunc(slices.Clone(r.live), func(c *solve.Constraint) bool { return c.Right.Op.GivesRange() })
	return r.solver.Try(r.vars[g.ends[0].Slot].load, solve.Point(from), rules) &&
		r.solver.Try(r.vars[g.ends[1].Slot].load, solve.Point(to), rules)
}

// tree draws a tree with the given number of edges, on some of the vertices 1..n.
func (r *run) tree(size int, n int64) []edge {
	labels := make([]int64, size+1)
	r.fillDistinct(labels, solve.Range{Lo: 1, Hi: n})
	shape, spine := r.below(8), 1+r.below(size+1)
	edges := make([]edge, size)
	for child := 1; child <= size; child++ {
		parent := child - 1 // a path
		switch {
		case shape == 1: // a star
			parent = 0
		case shape == 2 && child > spine: // a caterpillar
			parent = r.below(spine)
		case shape == 3 && child > spine: // a broom
			parent = spine
		case shape == 4: // binary
			parent /= 2
		case shape == 5: // deep
			parent -= r.below(min(child, 3))
		case shape > 5:
			parent = r.below(child)
		}
		edges[child-1] = newEdge(labels[parent], labels[child])
	}
	return edges
}

// addEdges adds random edges until there are m, or a simple graph is complete.
func (r *run) addEdges(edges []edge, m int, n int64, simple bool) []edge {
	if len(edges) == m {
		return edges
	}
	used := make(map[edge]bool, m)
	for _, e := range edges {
		used[e] = true
	}
	if simple && expr.Clipped(expr.Mul, n, n-1)/4 <= int64(m) { // too dense to find free pairs by chance
		free := freePairs(n, used)
		shuffle(&r.dice, free)
		return append(edges, free[:min(len(free), m-len(edges))]...)
	}
	for vertices := (solve.Range{Lo: 1, Hi: n}); len(edges) < m; {
		e := newEdge(r.uniform(vertices), r.uniform(vertices))
		if !simple || e[0] != e[1] && !used[e] {
			edges, used[e] = append(edges, e), true
		}
	}
	return edges
}

func freePairs(n int64, used map[edge]bool) []edge {
	var free []edge
	for high := int64(2); high <= n; high++ {
		for low := int64(1); low < high; low++ {
			if e := (edge{low, high}); !used[e] {
				free = append(free, e)
			}
		}
	}
	return free
}
