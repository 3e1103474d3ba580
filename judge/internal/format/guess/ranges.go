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
	if !x.isCapped() && (y.hasUpperBound() || oldY.Hi <= nextPowerOfTen(x.ownRange().Hi)) {
		newX.Hi = max(oldX.Hi, oldY.Hi)
	}
	if x.isColumn() && x.gapTo(y) == 1 {
		newY.Lo = min(oldY.Lo, oldX.Lo)
	}
	ranges[x], ranges[y] = newX, newY
	return newX != oldX || newY != oldY
}

// nextPowerOfTen rounds n up. True bounds tend to be round, so few of them lie between n and the result.
func nextPowerOfTen(n int64) int64 {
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
	case r.Single() && n.values <= maxCoincidences:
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
	const threshold = 0.3
	if n.values == 0 || n.seen.Hi >= commonHigh {
		return false
	}
	prior := 0.003
	switch {
	case n.seen.Hi <= 0:
		return true
	case n.Kind == format.String && n.seen.Single():
		prior = 0.05
	case n.isSize || n.isLeading || n.Kind == format.String:
		prior = 0.001
	case n.seen.Lo <= 0 && n.seen.Hi == 1 && !n.Scalar():
		prior = 0.1
	case n.seen.Hi <= 3 && n.Scalar():
		prior = 0.01
	case n.seen.Hi <= 3:
		prior = 0.02
	}
	// Authors prefer small values: half of them are at most 2, and two thirds at most 4.
	chance := float64(n.seen.Hi) / float64(n.seen.Hi+2)
	if n.seen.Single() {
		chance = min(chance, 1.0/3)
	}
	return prior/math.Pow(chance, math.Min(float64(n.values), 2*math.Sqrt(float64(n.values)))) >= threshold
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
		if !n.hasUpperBound() && (r.Hi < math.MaxInt64 || n.seen.Hi == r.Hi) {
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
