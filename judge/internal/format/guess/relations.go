package guess

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/format"
)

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

func arraySum(_ *problem, a, y *name) []*claim {
	if a.Scalar() || a.Optional() || !a.isInteger() || !y.Scalar() || !y.isInteger() {
		return nil
	}
	sum := term{text: fill("sum(%s)", a)}
	prior := 0.012
	if a.InRows() && len(a.Block.Vars) > 1 || slices.Contains(a.SequenceLen().Slots(), y.Slot) {
		prior = 0.001
	}
	atMost, atLeast := comparison(prior/2, sum, "<=", termOf(y), a), comparison(prior, termOf(y), "<=", sum, a)
	return []*claim{atMost, atLeast, comparison(prior, sum, "=", termOf(y), a).implying(atMost.text, atLeast.text)}
}

// unequal writes x != y, with the names in the order of the input.
func unequal(x, y *name) string {
	if y.Slot < x.Slot {
		x, y = y, x
	}
	return x.term + " != " + y.term
}

func differentValue(_ *problem, x, y *name) []*claim {
	if x.Slot > y.Slot || x.Kind != y.Kind || x.Kind == format.Real || x.isSize || y.isSize {
		return nil
	}
	prior := 0.0
	switch {
	case x.Kind == format.String && (x.Scalar() && y.Scalar() || x.pairsWith(y)):
		return []*claim{newClaim(0.03, "%s != %s", x, y)}
	case x.Kind == format.String:
	case x.isColumn() && x.gapTo(y) == 1 && x.isCode() == y.isCode():
		prior = 0.2
	case x.Scalar() && y.Scalar() && x.gapTo(y) == 1 && !x.isLeading:
		prior = 0.06
	case x.Scalar() && y.Scalar() && (x.Block == y.Block || x.place() == y.place()), x.pairsWith(y):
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
	onOneLine := x.Scalar() && y.Scalar() && x.gapTo(y) > 0
	if !onOneLine || x.isBounded() || x.Kind != y.Kind || !slices.ContainsFunc(p.spec.Blocks, countsRows) {
		return nil
	}
	return []*claim{comparison(0.3, termOf(y), "=", termOf(x)).implying(fill(divides, x, y), fill(divides, y, x))}
}

// divides is the pattern for "the second name divides the first".
const divides = "%s %% %s = 0"

func divisor(_ *problem, x, y *name) []*claim {
	if !y.isLeading || !x.Scalar() || !x.isInteger() || x.seen.Lo < 1 {
		return nil
	}
	return []*claim{newClaim(0.005, divides, y, x).withHabit(orderingHabit)}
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
		sum, product := sumOf(scalars[i-1:i+1]), term{text: fill("%s*%s", x, y)}
		for _, z := range p.names {
			switch {
			case x.gapTo(y) != 1 || z == x || z == y || !z.Scalar() || z.Kind == format.Real:
			case z.Kind == format.String && z.Slot > y.Slot:
				claims = append(claims, comparison(0.03, termOf(z), "=", product, x, y).spanning(z))
				claims = append(claims, comparison(0.03, termOf(z), "=", sum, x, y).spanning(z))
			case z.Slot < x.Slot && z.isLeading:
				claims = append(claims, comparison(0.02, sum, "<=", termOf(z), x, y), comparison(0.01, sum, "=", termOf(z), x, y))
			case z.Slot > y.Slot && x.isLeading:
				claims = append(claims, comparison(0.03, termOf(z), "<=", product, x, y), comparison(0.01, termOf(z), "<=", sum, x, y))
			}
		}
	}
	return claims
}

// lineSum proposes that the scalars of a line always have the same sum, or that they are not all zero.
func lineSum(p *problem) (claims []*claim) {
	for _, block := range p.spec.Blocks {
		names := slices.DeleteFunc(p.integerScalars(), func(n *name) bool { return n.Block != block || n.seen.Lo >= n.seen.Hi })
		if len(names) < 2 {
			continue
		}
		first := int64(0)
		for _, n := range names {
			first += n.pool[0] // if this overflows, the claim does not hold
		}
		claims = append(claims, comparison(0.001, sumOf(names), "=", number(first, 0), names...))
		if zeros := slices.DeleteFunc(names, func(n *name) bool { return n.seen.Lo != 0 }); len(zeros) > 1 {
			claims = append(claims, comparison(0.15, number(0, 0), "<", sumOf(zeros), zeros...))
		}
	}
	return claims
}

func sumOf(names []*name) term {
	return term{text: fill("%s"+strings.Repeat("+%s", len(names)-1), names...)}
}

// differentPoints pairs off the scalars on each line that has an even number, and proposes that the pairs differ.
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
