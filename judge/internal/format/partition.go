package format

// Partition is a union-find structure: it keeps the numbers below its length in disjoint sets.
type Partition []int

// NewPartition starts each number below n in a set of its own.
func NewPartition(n int) Partition {
	p := make(Partition, n)
	for i := range p {
		p[i] = i
	}
	return p
}

// Find returns the member that represents x's set.
func (p Partition) Find(x int) int {
	for p[x] != x {
		p[x] = p[p[x]]
		x = p[x]
	}
	return x
}

// Join merges x's set into y's, which keeps its representative, and reports whether they were different sets.
func (p Partition) Join(x, y int) bool {
	x, y = p.Find(x), p.Find(y)
	p[x] = y
	return x != y
}
