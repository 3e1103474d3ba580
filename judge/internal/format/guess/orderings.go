package guess

import (
	"slices"

	"cpjudge/judge/internal/format"
)

// orderingHabit is how often an author's small numbers are in order, beyond what redrawing them shows.
const orderingHabit = 0.25

func ordering(p *problem, x, y *name) []*claim {
	prior := p.orderingPrior(x, y)
	if prior == 0 || x.seen.Lo > y.seen.Hi {
		return nil
	}
	loose := comparison(prior, termOf(x), "<=", termOf(y)).withHabit(orderingHabit)
	strict := comparison(prior*strictShare(x), termOf(x), "<", termOf(y)).withHabit(orderingHabit)
	strict.equalsItsParts = true
	return []*claim{loose, strict.implying(loose.text, unequal(x, y))}
}

// strictShare is how many of the guarantees x <= y are in fact x < y.
func strictShare(x *name) float64 {
	switch {
	case x.Scalar():
		return 0.3
	case x.seen.Lo == 0:
		return 0.5 // positions counted from 0
	}
	return 0.12
}

// orderingPrior is how often x <= y is guaranteed, going by the places of x and y in the layout.
func (p *problem) orderingPrior(x, y *name) float64 {
	switch {
	case x.Kind == format.Real || y.Kind == format.Real:
		return 0
	case x.Kind == format.String || y.Kind == format.String:
		return lengthOrderingPrior(x, y)
	case x.Scalar() && y.Scalar():
		return p.scalarOrderingPrior(x, y)
	case y.Scalar():
		return elementBoundPrior(x, y)
	case x.Scalar():
		return 0.003 // K <= A_i
	case !x.pairsWith(y):
		return 0
	case x.gapTo(y) == 1:
		return 0.2 // L <= R
	case x.gapTo(y) == 2:
		return 0.05 // X1 <= X2 in X1 Y1 X2 Y2
	}
	return 0.02
}

func lengthOrderingPrior(x, y *name) float64 {
	switch {
	case !y.Scalar():
		return 0
	case y.Kind == format.String && x.Kind != format.String:
		return 0.2 // K <= len(S)
	}
	return 0.04
}

func (p *problem) scalarOrderingPrior(x, y *name) float64 {
	switch {
	case x.isSize && y.isSize && y.Slot < x.Slot:
		return 0.1 // M <= N
	case x.isSize && y.isSize:
		return 0.02
	case x.isSize && y.isLeading && y.Slot < x.Slot:
		return 0.1 // K <= N in N K, A[K]
	case x.isSize || x.isLeading && y.isSize:
		return 0.03
	case y.isLeading:
		return 0.25 // K <= N
	case x.gapTo(y) == 1:
		return 0.12 // L <= R
	case y.Slot < x.Slot && p.isSecond(y):
		return 0.06 // Y <= M in N M X Y
	case x.gapTo(y) == -1:
		return 0.03
	}
	return 0.01
}

func elementBoundPrior(elements, y *name) float64 {
	isOwnCount := slices.Contains(elements.SequenceLen().Slots(), y.Slot)
	switch {
	case y.Slot > elements.Slot:
		return 0.01
	case y.isFirst && !isOwnCount:
		return 0.5 // U <= N in M lines: U V
	case y.isFirst:
		return 0.2 // A_i <= N
	case isOwnCount:
		return 0.02
	}
	return 0.15 // A_i <= K
}

// scaledBound proposes the looser bounds that matter where x <= y does not hold.
func scaledBound(_ *problem, x, y *name) []*claim {
	if !x.isInteger() || !y.isInteger() || !y.Scalar() || y.seen.Lo < 0 {
		return nil
	}
	atMost := func(prior float64, pattern string) *claim {
		return comparison(prior, termOf(x), "<=", term{text: fill(pattern, y)}, y).withHabit(orderingHabit)
	}
	switch {
	case y.Slot > x.Slot && x.isFirst && x.gapTo(y) == 1:
		return []*claim{atMost(0.02, "2*%s-1")}
	case y.Slot > x.Slot:
		return nil
	case !x.Scalar() && !y.isFirst:
		return []*claim{atMost(0.003, "2^%s-1")}
	case !x.Scalar():
		return append(tightestLast(atMost(0.03, "2*%s"), atMost(0.015, "%s+1")), atMost(0.003, "2^%s-1"))
	case !y.isLeading || !y.isSize && x.Block != y.Block:
		return nil
	}
	return append(
		tightestLast(atMost(0.01, "2^%s"), atMost(0.03, "2*%s"), atMost(0.008, "%s/2")),
		tightestLast(atMost(0.03, "%s^2"), atMost(0.03, "%[1]s*(%[1]s+1)/2"), atMost(0.02, "%[1]s*(%[1]s-1)/2"))...)
}

// tightestLast notes that each claim implies those before it.
func tightestLast(claims ...*claim) []*claim {
	for i, c := range claims {
		for _, weaker := range claims[:i] {
			c.implying(weaker.text)
		}
	}
	return claims
}

func negatedBound(_ *problem, x, y *name) []*claim {
	if !x.isInteger() || x.seen.Lo >= 0 || !y.isInteger() || !y.Scalar() || y.Slot > x.Slot {
		return nil
	}
	return []*claim{comparison(0.04, term{text: fill("-%s", y)}, "<=", termOf(x), y)}
}
