package gen

// treeShape is a way to give each vertex of a tree but the first a parent among those before it.
type treeShape struct {
	kind       treeKind
	pathLength int // a caterpillar or a broom starts as a path with this many edges
}

type treeKind uint8

const (
	path treeKind = iota
	star
	caterpillar
	broom
	binary
	deep
	anyParent
)

func chooseTreeShape(r *random, vertices int, style Tree) treeShape {
	kind := choose(r, path, star, caterpillar, broom, binary, deep, anyParent, anyParent)
	kind = [...]treeKind{AnyTree: kind, Path: path, Star: star, RandomTree: anyParent}[style]
	return treeShape{kind, 1 + r.below(vertices)}
}

// parent draws the parent of a vertex. The vertices are numbered from 0.
func (s treeShape) parent(r *random, child int) int {
	switch {
	case s.kind == star:
		return 0
	case s.kind == caterpillar && child > s.pathLength:
		return r.below(s.pathLength)
	case s.kind == broom && child > s.pathLength:
		return s.pathLength
	case s.kind == binary:
		return (child - 1) / 2
	case s.kind == deep:
		return child - 1 - r.below(min(child, 3))
	case s.kind == anyParent:
		return r.below(child)
	}
	return child - 1
}

// drawTree joins the given vertices into a tree.
func drawTree(r *random, vertices []int64, style Tree) []edge {
	shape := chooseTreeShape(r, len(vertices), style)
	edges := make([]edge, len(vertices)-1)
	for child := 1; child < len(vertices); child++ {
		edges[child-1] = newEdge(vertices[shape.parent(r, child)], vertices[child])
	}
	return edges
}
