package guess

import (
	"cmp"
	"slices"
)

// These limit the work on a layout with many names.
const (
	maxClaims = 600 // those with the highest priors are checked
	nearby    = 8   // names further apart than this are not compared
)

// kind proposes the claims of one sort. It goes by the layout and the ranges seen, and need not check them.
type kind func(*problem) []*claim

// kinds is the table of all that is guessed, apart from ranges, alphabets and totals. The priors that the kinds give
// are rough shares among contest problems, and only need to be right within a factor of two or so.
func kinds() []kind {
	return []kind{
		eachPair(ordering),       // L <= R, A_i < N
		eachPair(length),         // len(S) = N, len(S) = len(P)
		eachPair(scaledBound),    // A_i <= 2*N, M <= N*(N-1)/2
		eachPair(negatedBound),   // -N <= X
		lineSum,                  // A+B+C = 100, A+B > 0
		eachPair(arraySum),       // K <= sum(A), sum(A) = N
		eachPair(differentValue), // U != V
		eachPair(divisor),        // N % K = 0
		eachPair(ambiguousCount), // M = N
		threeScalars,             // K <= N*M, A+B <= N, len(S) = N*M
		differentPoints,          // (X, Y) != (A, B)
		parity,                   // N % 2 = 0
		eachName(nonZero),        // A_i != 0
		eachName(arrangement),    // perm(A), distinct(A), sorted(A)
		eachName(wholeArray),     // max(A) > 0, sum(A) = 0
		eachName(position),       // P_i <= i
		eachName(symmetry),       // A_{i,j} = A_{j,i}
		eachName(primes),         // P \in \{998244353, 1000000007\}
		eachName(firstElement),   // A_1 = 0, S_1 != "0"
		eachName(someRow),        // count(L) >= 1
		graph,                    // tree(N, U, V), distinct((X, Y))
	}
}

// propose lists the claims of every kind that are about a doubted name.
func (p *problem) propose() []*claim {
	var claims []*claim
	for _, k := range kinds() {
		claims = append(claims, k(p)...)
	}
	claims = slices.DeleteFunc(claims, func(c *claim) bool {
		isDoubted := slices.ContainsFunc(c.names, func(n *name) bool { return n.doubted })
		neverSeen := slices.ContainsFunc(c.names, func(n *name) bool { return n.seen.Empty() })
		return c.prior == 0 || !isDoubted || neverSeen
	})
	for i, c := range claims {
		c.order = i + 1
	}
	if len(claims) > maxClaims {
		slices.SortStableFunc(claims, func(a, b *claim) int { return cmp.Compare(b.prior, a.prior) })
	}
	return claims[:min(len(claims), maxClaims)]
}

func eachName(propose func(*name) []*claim) kind {
	return func(p *problem) (claims []*claim) {
		for _, n := range p.names {
			claims = append(claims, propose(n)...)
		}
		return claims
	}
}

// eachPair offers two names, both ways round, if they stand near each other or one is near the start.
func eachPair(propose func(p *problem, x, y *name) []*claim) kind {
	return func(p *problem) (claims []*claim) {
		for _, x := range p.names {
			for _, y := range p.names {
				if x != y && (min(x.Slot, y.Slot) < nearby || max(x.Slot-y.Slot, y.Slot-x.Slot) < nearby) {
					claims = append(claims, propose(p, x, y)...)
				}
			}
		}
		return claims
	}
}
