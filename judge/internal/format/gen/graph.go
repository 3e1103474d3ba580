package gen

import (
	"slices"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

// graph is what the properties say about one list of edges. A tree is both simple and connected.
type graph struct {
	ends      []*format.Var // the U and V of tree(N, U, V)
	vertices  *expr.Expr
	simple    bool
	connected bool
	directed  bool // no edge repeats, but one may occur in both directions
}

// edge has its lower end first.
type edge [2]int64

func newEdge(a, b int64) edge { return edge{min(a, b), max(a, b)} }

// planEdges plans both ends of m edges: first a tree, and then as many more as are needed.
// It is false if a directed graph has no room for so many.
func (p *planner) planEdges(g *graph, m int) bool {
	r, n := &p.random, max(1, p.solver.Range(g.vertices).Lo)
	treeEdges := int(min(int64(m), n-1))
	if !g.connected && p.request.Style.Tree == AnyTree && r.oneIn(2) {
		treeEdges = r.below(treeEdges + 1)
	}
	labels := make([]int64, treeEdges+1)
	p.fillDistinct(labels, solve.Range{Lo: 1, Hi: n}, p.request.Style.labels())
	reversed := p.countReversed(g, m, treeEdges, n)
	edges := addEdges(r, drawTree(r, labels, p.request.Style.Tree), m-reversed, n, g.simple || g.directed)
	if !r.oneIn(4) {
		shuffle(r, edges)
	}
	from, to := g.ends[0].Slot, g.ends[1].Slot
	p.planned[from], p.planned[to] = p.planned[from][:0], p.planned[to][:0]
	mayRise, mayFall := p.allowedDirections(g)
	mixDirections := !r.oneIn(4)
	for _, e := range edges {
		if mayFall && (!mayRise || mixDirections && r.oneIn(2)) {
			e[0], e[1] = e[1], e[0]
		}
		p.planned[from], p.planned[to] = append(p.planned[from], e[0]), append(p.planned[to], e[1])
	}
	for i := range min(reversed, len(edges)) {
		p.planned[from], p.planned[to] = append(p.planned[from], p.planned[to][i]), append(p.planned[to], p.planned[from][i])
	}
	if g.directed && len(p.planned[from]) < m {
		p.limitLength(g.ends[0].SequenceLen(), len(p.planned[from]))
		return false
	}
	return true
}

// countReversed chooses how many of the m edges between n vertices are an earlier one in the other direction.
func (p *planner) countReversed(g *graph, m, treeEdges int, n int64) int {
	if !g.directed || g.simple {
		return 0
	}
	if mayRise, mayFall := p.allowedDirections(g); !mayRise || !mayFall {
		return 0
	}
	needed := int64(m) - expr.Clipped(expr.Mul, n, n-1)/2
	return int(max(needed, int64(p.random.logUniform(uint64(min(m/2, m-treeEdges))))))
}

// allowedDirections reports whether an edge may be written as "1 2", and as "2 1". A rule such as U < V forbids one.
func (p *planner) allowedDirections(g *graph) (mayRise, mayFall bool) {
	aboutAllEdges := func(c *solve.Constraint) bool { return c.GivesRange() }
	rules := slices.DeleteFunc(slices.Clone(p.undecided), aboutAllEdges)
	allows := func(from, to int64) bool {
		defer p.solver.Undo(p.solver.Mark())
		return p.solver.Try(p.vars[g.ends[0].Slot].load, solve.Point(from), rules) &&
			p.solver.Try(p.vars[g.ends[1].Slot].load, solve.Point(to), rules)
	}
	return allows(1, 2), allows(2, 1)
}

// addEdges adds random edges between the vertices 1..n until there are m, or until a simple graph is complete.
func addEdges(r *random, edges []edge, m int, n int64, simple bool) []edge {
	if len(edges) == m {
		return edges
	}
	used := make(map[edge]bool, m)
	for _, e := range edges {
		used[e] = true
	}
	if simple && expr.Clipped(expr.Mul, n, n-1)/4 <= int64(m) { // too dense to find unused pairs by chance
		var unused []edge
		for high := int64(2); high <= n; high++ {
			for low := int64(1); low < high; low++ {
				if e := (edge{low, high}); !used[e] {
					unused = append(unused, e)
				}
			}
		}
		shuffle(r, unused)
		return append(edges, unused[:min(len(unused), m-len(edges))]...)
	}
	vertices := solve.Range{Lo: 1, Hi: n}
	for len(edges) < m {
		e := newEdge(r.uniform(vertices), r.uniform(vertices))
		if !simple || e[0] != e[1] && !used[e] {
			edges, used[e] = append(edges, e), true
		}
	}
	return edges
}
