package guess

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
)

// parity proposes that a value is even or odd, and that a size is a multiple of 3.
func parity(p *problem) (claims []*claim) {
	for _, n := range p.names {
		if n.Kind == format.Real || n.seen.Single() {
			continue
		}
		prior := 0.001
		switch {
		case n.isLeading || n.Kind == format.String:
			prior = 0.025
		case n.Scalar():
			prior = 0.012
		}
		if n.isLeading {
			claims = append(claims, newClaim(0.002, "%s %% 3 = 0", n))
		}
		remainder := n.seen.Lo & 1
		if remainder == 1 {
			prior /= 4 // problems ask for odd values less often than for even ones
		}
		claims = append(claims, &claim{text: fmt.Sprintf("%s %% 2 = %d", n.term, remainder), names: []*name{n}, prior: prior})
	}
	return claims
}

// wholeArray proposes what some element, or all of them together, must be.
func wholeArray(n *name) []*claim {
	if n.Scalar() || n.Optional() || !n.isInteger() || n.seen.Single() {
		return nil
	}
	claims := []*claim{newClaim(0.005, "min(%[1]s) < max(%[1]s)", n), newClaim(0.001, "sum(%s) %% 2 = 0", n)}
	switch {
	case n.seen.Lo == 0:
		claims = append(claims, newClaim(0.02, "min(%s) = 0", n), newClaim(0.025, "max(%s) > 0", n))
	case n.seen.Lo == -1 && n.seen.Hi > 1:
		claims = append(claims, newClaim(0.05, "min(%s) = -1", n)) // -1 often marks an unknown value
	}
	if n.seen.Lo < 0 {
		claims = append(claims, newClaim(0.03, "sum(%s) = 0", n))
	}
	return claims
}

func nonZero(n *name) []*claim {
	if !n.isInteger() || n.seen.Lo >= 0 || n.seen.Hi <= 0 {
		return nil
	}
	return []*claim{{text: n.term + " != 0", names: []*name{n}, prior: 0.1}}
}

func arrangement(n *name) []*claim {
	const countingHabit = 0.2 // authors like to write 1 2 3 4
	if n.Scalar() || n.seen.Single() && n.Kind != format.String {
		return nil
	}
	distinct := newClaim(0.06, "distinct(%s)", n).withHabit(countingHabit)
	if n.Kind == format.String {
		if n.seen.Single() {
			distinct.prior /= 10 // these are more likely the rows of a grid than words
		}
		return []*claim{distinct}
	}
	// A column is seldom arranged by itself, unless it is the only one.
	weight := 1.0
	if n.isColumn() && len(n.Block.Vars) > 1 {
		weight = 0.15
	}
	distinct.prior *= weight
	neighbours := newClaim(0.005, "%[1]s_i != %[1]s_{i+1}", n).withHabit(countingHabit)
	claims := []*claim{distinct, newClaim(0.05*weight, "sorted(%s)", n).withHabit(countingHabit)}
	if n.isInteger() && n.seen.Lo == 1 {
		perm := newClaim(0.08*weight, "perm(%s)", n).withHabit(countingHabit).spanning(n)
		claims = append(claims, perm.implying(distinct.text, neighbours.text))
	}
	if n.Matrix() {
		return append(claims, newClaim(0.1, "distinct(all(%s))", n).withHabit(countingHabit).implying(distinct.text))
	}
	distinct.implying(neighbours.text)
	return append(claims, neighbours, newClaim(0.005, "%[1]s_i >= %[1]s_{i+1}", n).withHabit(countingHabit))
}

// position proposes the bounds of a parent array. In P[N-1], the element at position i is the parent of vertex i+1.
func position(n *name) []*claim {
	if n.Scalar() || n.Matrix() || n.Optional() || !n.isInteger() || n.seen.Lo < -1 {
		return nil
	}
	element, index := term{n.Name + "_i", n}, term{text: "i"}
	moved := newClaim(0.002, "%s_i != i", n).withHabit(orderingHabit)
	if len(n.Block.Vars) == 1 && n.seen.Hi <= int64(len(n.pool)) {
		moved.prior = 0.02 // the values are small enough to be positions
	}
	prior := 0.01
	switch {
	case isOneShort(n.SequenceLen()) && len(n.Block.Vars) == 1:
		prior = 0.6
	case n.isCode():
		return nil
	}
	loose := comparison(prior, element, "<=", index).withHabit(orderingHabit).spanning(n)
	strict := comparison(prior/2, element, "<", index).withHabit(orderingHabit).spanning(n)
	if n.seen.Lo == 1 {
		loose.implying(fill("%s_1 = 1", n))
	}
	if n.First > 1 {
		strict.prior = prior // in P[2..N], position i is vertex i
	}
	return []*claim{loose, strict.implying(loose.text, moved.text), moved}
}

// symmetry proposes that a square matrix, of numbers or of characters, describes an undirected graph.
func symmetry(n *name) []*claim {
	isSquare := n.Matrix() && n.Kind != format.String && n.Len.Key() == n.Block.Count.Key()
	isGrid := n.isColumn() && n.Kind == format.String
	if !isGrid && (!isSquare || n.seen.Single()) {
		return nil
	}
	claims := []*claim{newClaim(0.03, "%[1]s_{i,j} = %[1]s_{j,i} for all i, j", n), newClaim(0.03, "%s_{i,i} = 0 for all i", n)}
	if isSquare && n.seen.Lo == 0 {
		claims = append(claims, newClaim(0.03, "%s_{i,j} != 0 if i != j", n).implying(fill("max(%s) > 0", n)))
	}
	return claims
}

// primes keeps a value to those that were seen, if they are all large primes. The language cannot say "a prime".
func primes(n *name) []*claim {
	const least = 1000
	values := slices.Compact(slices.Sorted(slices.Values(n.pool)))
	isComposite := func(value int64) bool { return !big.NewInt(value).ProbablyPrime(0) }
	isLargeScalar := n.Scalar() && n.isInteger() && n.seen.Lo >= least
	if !isLargeScalar || n.isBounded() || n.seen.Single() || len(values) > maxList || slices.ContainsFunc(values, isComposite) {
		return nil
	}
	var texts []string
	for _, value := range values {
		texts = append(texts, n.Format(value))
	}
	return []*claim{newClaim(0.5, `%s \in \{`+strings.Join(texts, ", ")+`\}`, n)}
}

func firstElement(n *name) []*claim {
	const firstHabit = 0.3 // authors like to start at 1
	switch {
	case n.Kind == format.String && n.Scalar() && n.chars['0'] && n.onlyChars('0', '1'):
		return []*claim{newClaim(0.05, `%s_1 != "0"`, n)}
	case n.Kind == format.String && n.Scalar() && n.chars['0'] && n.onlyChars('0', '9'):
		return []*claim{newClaim(0.6, `%s_1 != "0"`, n)}
	case !n.isArray() || !n.isInteger() || n.seen.Single():
		return nil
	}
	first := fmt.Sprintf("%%s_%d", n.First)
	return []*claim{
		newClaim(0.02, first+" = 0", n).implying(fill("min(%s) = 0", n)),
		newClaim(0.015, first+" = 1", n).withHabit(firstHabit),
	}
}

// someRow proposes that rows of the last shape occur. That shape is usually the query, without which nothing is printed.
func someRow(n *name) []*claim {
	last := n.Block.Shapes[len(n.Block.Shapes)-1]
	if !n.Optional() || len(last.Vars) == 0 || last.Vars[len(last.Vars)-1] != n.Var {
		return nil
	}
	return []*claim{newClaim(0.3, "count(%s) >= 1", n)}
}

// graph proposes that the first two columns of a block are edges, or else points.
func graph(p *problem) (claims []*claim) {
	for i := 1; i < len(p.names); i++ {
		u, v := p.names[i-1], p.names[i]
		if !u.isColumn() || !v.isColumn() || u.Var != u.Block.Vars[0] || u.gapTo(v) != 1 || !u.isInteger() || !v.isInteger() {
			continue
		}
		points := newClaim(0.15, "distinct((%s, %s))", u, v)
		claims = append(claims, points)
		for _, n := range p.integerScalars() {
			if n.Slot > u.Slot || !n.isFirst && !isOneShort(u.Block.Count) {
				continue
			}
			simple := newClaim(0.3, "simple(%s, %s, %s)", n, u, v).implying(points.text, unequal(u, v)).spanning(u, v)
			connected := newClaim(0.2, "connected(%s, %s, %s)", n, u, v).spanning(u, v)
			claims = append(claims, simple, connected)
			if isOneShort(u.Block.Count) {
				tree := newClaim(0.9, "tree(%s, %s, %s)", n, u, v).spanning(u, v)
				claims = append(claims, tree.implying(simple.text, connected.text).implying(simple.implies...))
			}
		}
	}
	return claims
}
