package guess

import (
	"slices"

	"cpjudge/judge/internal/format"
)

// The priors in this file and in properties.go are rough shares among contest problems. They only need to be right
// within a factor of two or so.

// orderingHabit is how often an author's small numbers are in order, beyond what redrawing them shows.
const orderingHabit = 0.25

// isLeading reports whether n is a size or the first value of a sub-case, and so is likely to bound later values.
func (p *problem) isLeading(n *name) bool {
	return n.Scalar() && n.isInteger() && (n.isSize || n == p.names[0])
}

func ordering(p *problem, x, y *name) []*claim {
	prior := p.orderingPrior(x, y)
	if prior == 0 || x.seen.Lo > y.seen.Hi {
		return nil
	}
	loose := comparison(prior, termOf(x), "<=", termOf(y)).withHabit(orderingHabit)
	strict := comparison(prior*strictShare(x), termOf(x), "<", termOf(y)).withHabit(orderingHabit)
	strict.isSumOfImplied = true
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
		return p.elementBoundPrior(x, y)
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
		return 0.03 // M <= N
	case x.isSize && y.isSize:
		return 0.02
	case x.isSize && p.isLeading(y) && y.Slot < x.Slot:
		return 0.1 // K <= N in N K, A[K]
	case x.isSize:
		return 0.02
	case p.isLeading(y):
		return 0.25 // K <= N
	case x.gapTo(y) == 1:
		return 0.12 // L <= R
	case y.Slot < x.Slot && p.isSecondSide(y):
		return 0.06 // Y <= M in N M X Y
	case x.gapTo(y) == -1:
		return 0.03
	}
	return 0.01
}

// isSecondSide reports whether n is the M of a sub-case that starts with N M.
func (p *problem) isSecondSide(n *name) bool { return p.names[0].gapTo(n) == 1 }

func (p *problem) elementBoundPrior(elements, y *name) float64 {
	isOwnCount := slices.Contains(elements.SequenceLen().Slots(), y.Slot)
	switch {
	case y.Slot > elements.Slot:
		return 0.01
	case y == p.names[0] && !isOwnCount:
		return 0.5 // U <= N in M lines: U V
	case y == p.names[0]:
		return 0.2 // A_i <= N
	case isOwnCount:
		return 0.02
	}
	return 0.15 // A_i <= K
}

func length(_ *problem, s, y *name) []*claim {
	if s.Kind != format.String || y.Slot > s.Slot {
		return nil
	}
	equals := func(prior float64, side term) *claim { return comparison(prior, termOf(s), "=", side, y).spanning(s) }
	switch {
	case y.Kind == format.String && (y.Scalar() || y.pairsWith(s)):
		return []*claim{equals(0.3, termOf(y))}
	case !y.isInteger() || !y.Scalar() && !y.pairsWith(s):
		return nil
	}
	prior := 0.7
	if y.IsCount {
		prior = 0.4 // the layout already has a use for it
	}
	return []*claim{
		equals(prior, termOf(y)),
		equals(0.03, term{text: fill("%s-1", y)}),
		equals(0.02, term{text: fill("2*%s", y)}),
		equals(0.01, term{text: fill("2^%s", y)}),
	}
}

// scaledBound proposes the looser bounds that matter where x <= y does not hold.
func scaledBound(p *problem, x, y *name) []*claim {
	if !x.isInteger() || !y.isInteger() || !y.Scalar() || y.Slot > x.Slot || y.seen.Lo < 0 {
		return nil
	}
	atMost := func(prior float64, pattern string) *claim {
		return comparison(prior, termOf(x), "<=", term{text: fill(pattern, y)}, y).withHabit(orderingHabit)
	}
	var claims []*claim
	if x.seen.Lo < 0 {
		claims = append(claims, comparison(0.04, term{text: fill("-%s", y)}, "<=", termOf(x), y))
	}
	if !x.Scalar() {
		claims = append(claims, atMost(0.003, "2^%s-1"))
	}
	switch {
	case !p.isLeading(y):
	case !x.Scalar():
		claims = append(claims, atMost(0.015, "2*%s"), atMost(0.005, "%s+1"))
	default:
		claims = append(claims, atMost(0.01, "2*%s"), atMost(0.01, "%s/2"), atMost(0.01, "%s^2"),
			atMost(0.01, "%[1]s*(%[1]s-1)/2"), atMost(0.01, "%[1]s*(%[1]s+1)/2"), atMost(0.005, "2^%s"))
	}
	return claims
}

func arraySum(_ *problem, a, y *name) []*claim {
	if a.Scalar() || !a.isInteger() || !y.Scalar() || !y.isInteger() {
		return nil
	}
	sum := term{text: fill("sum(%s)", a)}
	atMost, atLeast := comparison(0.01, sum, "<=", termOf(y), a), comparison(0.02, termOf(y), "<=", sum, a)
	return []*claim{atMost, atLeast, comparison(0.02, sum, "=", termOf(y), a).implying(atMost.text, atLeast.text)}
}

// unequal writes x != y, with the names in the order of the input.
func unequal(x, y *name) string {
	if y.Slot < x.Slot {
		x, y = y, x
	}
	return x.term() + " != " + y.term()
}

func differentValue(p *problem, x, y *name) []*claim {
	if x.Slot > y.Slot || x.Kind != y.Kind || x.Kind == format.Real || x.isSize || y.isSize {
		return nil
	}
	prior := 0.0
	switch {
	case x.Kind == format.String && (x.Scalar() && y.Scalar() || x.pairsWith(y)):
		return []*claim{newClaim(0.03, "%s != %s", x, y)}
	case x.Kind == format.String:
	case x.isColumn() && x.gapTo(y) == 1:
		prior = 0.2
	case x.Scalar() && y.Scalar() && x.gapTo(y) == 1 && !p.isLeading(x):
		prior = 0.06
	case x.Scalar() && y.Scalar() && x.gapTo(y) != 0, x.pairsWith(y):
		prior = 0.02
	}
	return []*claim{{text: unequal(x, y), names: []*name{x, y}, prior: prior, habit: orderingHabit}}
}

// ambiguousCount keeps a count of rows equal to another scalar that it always equalled. The cases cannot show which of
// the two is the count, so only inputs in which they agree are sure to have the right layout.
func ambiguousCount(p *problem, x, y *name) []*claim {
	countsRows := func(b *format.Block) bool {
		return slices.Contains(b.Count.Slots(), x.Slot) || slices.Contains(b.Count.Slots(), y.Slot)
	}
	if x.gapTo(y) <= 0 || !x.Scalar() || !y.Scalar() || x.isBounded() || x.Kind != y.Kind || !slices.ContainsFunc(p.spec.Blocks, countsRows) {
		return nil
	}
	return []*claim{comparison(0.3, termOf(y), "=", termOf(x))}
}

func divisor(p *problem, x, y *name) []*claim {
	if !p.isLeading(y) || !x.Scalar() || !x.isInteger() || x.seen.Lo < 1 {
		return nil
	}
	return []*claim{newClaim(0.005, "%s %% %s = 0", y, x).withHabit(orderingHabit)}
}

// integerScalars lists the first few scalars that are integers. Later ones are rarely part of a formula.
func (p *problem) integerScalars() []*name {
	const most = 8
	scalars := slices.DeleteFunc(slices.Clone(p.names), func(n *name) bool { return !n.Scalar() || !n.isInteger() })
	return scalars[:min(len(scalars), most)]
}

// threeScalars relates two scalars that stand side by side to a third.
func threeScalars(p *problem) (claims []*claim) {
	scalars := p.integerScalars()
	for i := 1; i < len(scalars); i++ {
		x, y := scalars[i-1], scalars[i]
		sum, product := term{text: fill("%s+%s", x, y)}, term{text: fill("%s*%s", x, y)}
		for _, s := range p.names {
			if s.Kind == format.String && s.Scalar() && s.Slot > y.Slot {
				claims = append(claims, comparison(0.03, termOf(s), "=", product, x, y).spanning(s), comparison(0.03, termOf(s), "=", sum, x, y).spanning(s))
			}
		}
		for _, z := range scalars {
			switch {
			case x.gapTo(y) != 1 || z == x || z == y:
			case z.Slot < x.Slot && p.isLeading(z):
				claims = append(claims, comparison(0.02, sum, "<=", termOf(z), x, y), comparison(0.01, sum, "=", termOf(z), x, y))
			case z.Slot > y.Slot && p.isLeading(x):
				claims = append(claims, comparison(0.04, termOf(z), "<=", product, x, y), comparison(0.01, termOf(z), "<=", sum, x, y))
			}
		}
	}
	return claims
}

// differentPoints takes the scalars as points, if every line of them has an even number.
func differentPoints(p *problem) (claims []*claim) {
	scalars := p.integerScalars()
	var points [][]*name
	for i := 1; i < len(scalars); i++ {
		x, y := scalars[i-1], scalars[i]
		startsPair := len(x.Block.Vars)%2 == 0 && (x.Slot-x.Block.Vars[0].Slot)%2 == 0
		if startsPair && x.gapTo(y) == 1 {
			points = append(points, []*name{x, y})
		}
	}
	for i, a := range points {
		for _, b := range points[i+1:] {
			claims = append(claims, newClaim(0.1, "(%s, %s) != (%s, %s)", a[0], a[1], b[0], b[1]))
		}
	}
	return claims
}
