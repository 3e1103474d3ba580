package guess

import (
	"math"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

// Nearly every problem allows these values, so a narrow range is widened to cover them.
const (
	commonLow      = 5
	commonHigh     = 8
	commonSubCases = 5
)

// maxCoincidences is how many times a name may have one value before that suggests a lower bound.
const maxCoincidences = 2

// ranges gives each name its range: what the format states, and otherwise about what was seen.
func (p *problem) ranges(claims []*claim) map[*name]solve.Range {
	ranges := map[*name]solve.Range{}
	for _, n := range p.names {
		ranges[n] = n.ownRange()
	}
	if p.count != nil {
		ranges[p.count] = solve.Range{Lo: min(1, p.count.seen.Lo), Hi: max(p.count.seen.Hi, commonSubCases, p.count.stated.Lo)}
	}
	for _, c := range claims {
		for _, n := range c.spans {
			ranges[n] = solve.AtLeast(min(1, n.seen.Lo))
		}
	}
	for changed := true; changed; {
		changed = false
		for _, c := range claims {
			changed = shareBounds(c, ranges) || changed
		}
	}
	return ranges
}

// shareBounds widens ranges along the claim x <= y, where a bound of their own is more likely an accident of the
// samples: K can reach N, and R can be as low as L. It reports whether it changed any.
func shareBounds(c *claim, ranges map[*name]solve.Range) bool {
	x, y := c.left.name, c.right.name
	if x == nil || y == nil {
		return false
	}
	oldX, oldY := ranges[x], ranges[y]
	newX, newY := oldX, oldY
	if !x.isCapped() && (y.hasUpperBound() || oldY.Hi <= nextCommonBound(x.ownRange().Hi)) {
		newX.Hi = max(oldX.Hi, oldY.Hi)
	}
	if x.isColumn() && x.gapTo(y) == 1 {
		newY.Lo = min(oldY.Lo, oldX.Lo)
	}
	ranges[x], ranges[y] = newX, newY
	return newX != oldX || newY != oldY
}

// nextCommonBound rounds n up to a power of ten, but at least to 50. Few true bounds lie between n and the result.
func nextCommonBound(n int64) int64 {
	const least = 50
	power := int64(1)
	for power < n && power <= math.MaxInt64/10 {
		power *= 10
	}
	return max(power, least)
}

// ownRange is the range of n, if no other name is considered.
func (n *name) ownRange() solve.Range {
	r := n.seen
	switch {
	case r.Empty():
		r = solve.Point(n.stated.Nearest(1))
	case n.Kind == format.Real || n.isCapped():
	case r.Single() && n.runs <= maxCoincidences:
		r = r.Hull(solve.Range{Lo: commonLow, Hi: commonHigh})
	default:
		r.Hi = max(r.Hi, commonHigh)
	}
	if n.hasLowerBound() {
		r.Lo = n.stated.Lo
	}
	if n.hasUpperBound() {
		r.Hi = n.stated.Hi
	}
	return r
}

// isCapped reports whether n stays below commonHigh more steadily than chance explains, as a flag or a type does.
func (n *name) isCapped() bool {
	const minOdds = 0.3 // higher than for a claim, since a needless cap leaves very few inputs
	switch {
	case n.seen.Empty() || n.seen.Hi >= commonHigh:
		return false
	case n.seen.Hi <= 0:
		return true
	}
	// Authors prefer small values: about half of them are at most 2, and two thirds at most 4.
	chance := float64(n.seen.Hi) / float64(n.seen.Hi+2)
	if n.seen.Single() {
		chance = min(chance, 1.0/3)
	}
	// One author's values are not independent, so many of them count for less than their number.
	trials := min(float64(n.runs), 2*math.Sqrt(float64(n.runs)))
	return n.capPrior()/math.Pow(chance, trials) >= minOdds
}

// capPrior is the share of problems in which a name like n can go no higher than the small value seen.
func (n *name) capPrior() float64 {
	const mostTypes = 3
	switch {
	case n.Kind == format.String && n.seen.Single():
		return 0.05 // a word of fixed length
	case n.isSize || n.isLeading || n.Kind == format.String:
		return 0.001
	case n.seen.Hi > mostTypes:
		return 0.003
	case n.Scalar():
		return 0.01
	case n.seen.Lo <= 0 && n.seen.Hi == 1:
		return 0.1 // flags
	}
	return 0.02
}

// bounds writes the ends of each range that the format lacks.
func (p *problem) bounds(ranges map[*name]solve.Range) (claims []*claim) {
	names := p.names
	if p.count != nil {
		names = append([]*name{p.count}, names...)
	}
	for _, n := range names {
		r := ranges[n]
		if r.Single() && !n.hasLowerBound() && !n.hasUpperBound() {
			claims = append(claims, bound(termOf(n), "=", number(r.Lo, n.Places)))
			continue
		}
		if !n.hasLowerBound() {
			claims = append(claims, bound(number(r.Lo, n.Places), "<=", termOf(n)))
		}
		isSpanned := r.Hi == math.MaxInt64 && n.seen.Hi < r.Hi
		if !n.hasUpperBound() && !isSpanned {
			claims = append(claims, bound(termOf(n), "<=", number(r.Hi, n.Places)))
		}
	}
	return claims
}

func bound(left term, sign string, right term) *claim {
	c := comparison(1, left, sign, right)
	c.isBound = true
	return c
}

// number writes value divided by 10^places as a person would: 250, 2e5 or 0.5.
func number(value int64, places int) term {
	const minZeros = 4
	text := string(format.AppendNumber(nil, value, places))
	if places > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	digits := strings.TrimRight(text, "0")
	if zeros := len(text) - len(digits); zeros >= minZeros && len(strings.TrimPrefix(digits, "-")) == 1 {
		text = digits + "e" + strconv.Itoa(zeros)
	}
	return term{text: text}
}
