package guess

import (
	"math"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

const (
	// Nearly every problem allows a size of commonSize, and commonSubCases sub-cases.
	commonSize     = 8
	commonSubCases = 5
	// maxCode is the highest value of a typical flag, type or direction.
	maxCode = 3
)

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
// samples: K can reach N if it came near, and R can be as low as L. It reports whether it changed any.
func shareBounds(c *claim, ranges map[*name]solve.Range) bool {
	x, y := c.left.name, c.right.name
	if x == nil || y == nil {
		return false
	}
	oldX, oldY := ranges[x], ranges[y]
	newX, newY := oldX, oldY
	isInterval := x.isColumn() && x.gapTo(y) == 1
	cameNear := x.isInteger() && (y.isLeading || isInterval) && x.seen.Hi >= y.seen.Hi/2
	if cameNear && !x.isCapped() || y.hasUpperBound() && !x.isCode() {
		newX.Hi = max(oldX.Hi, oldY.Hi)
	}
	if isInterval && !x.isCapped() {
		newY.Lo = min(oldY.Lo, oldX.Lo)
	}
	ranges[x], ranges[y] = newX, newY
	return newX != oldX || newY != oldY
}

// ownRange is the range of n, if no other name is considered. Only a size goes beyond what was seen, since any other
// value may have a low bound of its own.
func (n *name) ownRange() solve.Range {
	r := n.seen
	switch {
	case r.Empty():
		r = solve.Point(n.stated.Nearest(1))
	case n.isCapped():
	case n.isSize || n.isLeading || n.Kind == format.String && n.Scalar():
		r.Hi = max(r.Hi, commonSize)
	}
	if n.hasLowerBound() {
		r.Lo = n.stated.Lo
	}
	if n.hasUpperBound() {
		r.Hi = n.stated.Hi
	}
	return r
}

// isCapped reports whether n may well be unable to go higher than was seen. It may be a code, or a constant. Even a
// count that never changed may be no count at all, in a layout that fits only by chance.
func (n *name) isCapped() bool { return n.seen.Single() || n.isCode() }

// isCode reports whether n is so small that it may be a flag, a type or a direction.
func (n *name) isCode() bool { return n.isInteger() && !n.isSize && n.seen.Hi <= maxCode }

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
