package guess

import (
	"math"
	"slices"
	"strconv"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/expr"
	"cpjudge/judge/internal/format/solve"
)

const (
	// commonTotal is allowed by nearly every limit on a sum over the sub-cases.
	commonTotal = 500
	// minSummed is the smallest value that may use up a limit by itself, as when N^2 is summed.
	minSummed = 100
	// maxSummed is the largest value that a program could count up to. Problems put no limit on sums of larger ones.
	maxSummed = 5e6
)

// amount is a quantity whose sum over a file a problem may limit, such as N, N*M or len(S).
type amount struct {
	text         string
	value        *expr.Expr
	names        []*name
	over         format.Domain // it has a value at each position of these
	largestTotal int64         // in any input
}

// findAmounts lists the number of values or characters that each name has, and the first two scalars.
func (p *problem) findAmounts() (amounts []*amount) {
	add := func(value *expr.Expr) {
		a := &amount{text: p.write(value), value: value}
		for _, n := range p.names {
			if slices.Contains(value.Slots(), n.Slot) {
				a.names = append(a.names, n)
				if !n.Scalar() {
					a.over = append(a.over, n.Var)
				}
			}
		}
		if len(a.names) > 0 && !slices.ContainsFunc(amounts, func(b *amount) bool { return b.text == a.text }) {
			amounts = append(amounts, a)
		}
	}
	for _, n := range p.names {
		inRow := func(slot int) bool { return !p.spec.Vars[slot].Scalar() }
		switch {
		case n.Kind == format.String:
			add(expr.Load(n.Slot))
		case n.Matrix() && !slices.ContainsFunc(n.Len.Slots(), inRow):
			add(expr.New(expr.Mul, n.Block.Count, n.Len))
		case isOneShort(n.SequenceLen()):
			add(n.SequenceLen().X)
		case !n.Scalar():
			add(n.SequenceLen())
		case n.isInteger() && (n.isFirst || p.isSecond(n)):
			add(expr.Load(n.Slot))
		}
	}
	return amounts
}

// isOneShort reports whether a count has the form N-1.
func isOneShort(count *expr.Expr) bool {
	return count != nil && count.Op == expr.Sub && count.Y.Op == expr.Const && count.Y.Value == 1
}

// addTo adds the amount in a sub-case to a running total, which stops at the largest int64.
func (a *amount) addTo(total int64, c *format.SubCaseValues) int64 {
	c.All(a.over, func(format.Position) bool {
		value, _ := a.value.Eval(c.Slots)
		total = expr.Clipped(expr.Add, total, value)
		return true
	})
	return total
}

// totals keeps each amount with a guessed bound near the most that an input had. Otherwise T copies of a sample's one
// large value might break a limit on its sum.
func (p *problem) totals(ranges map[*name]solve.Range) (claims []*claim) {
	// A string is limited enough if the value that gives its length has a stated bound.
	limited := slices.DeleteFunc(slices.Clone(p.amounts), func(a *amount) bool { return !a.names[0].hasUpperBound() })
	for _, a := range p.amounts {
		isGuessed := slices.ContainsFunc(a.names, func(n *name) bool { return n.doubted && !n.hasUpperBound() })
		mayBeNegative := slices.ContainsFunc(a.names, func(n *name) bool { return ranges[n].Lo < 0 })
		if !isGuessed || mayBeNegative || !a.mayBeLimited() || slices.ContainsFunc(limited, a.isLengthGivenBy) {
			continue
		}
		limited = append(limited, a)
		limit := a.largestTotal
		if !slices.ContainsFunc(a.names, func(n *name) bool { return n.seen.Hi >= minSummed }) {
			limit = max(limit, commonTotal)
		}
		total := term{text: a.text}
		if p.count != nil || len(a.over) > 0 {
			total.text = "total(" + a.text + ")"
		}
		c := comparison(1, total, "<=", number(limit, 0), a.names...)
		c.isTotal = true
		claims = append(claims, c)
	}
	return claims
}

// mayBeLimited reports whether a problem might limit the sum of a. A plain number must be of a size that problems sum.
func (a *amount) mayBeLimited() bool {
	n := a.names[0]
	if n.isInteger() && !n.IsCount {
		return a.largestTotal <= maxSummed && (n.isFirst || n.seen.Hi >= minSummed)
	}
	return a.largestTotal < math.MaxInt64
}

// isLengthGivenBy reports whether a is a string's length and other is the scalar that announces it.
func (a *amount) isLengthGivenBy(other *amount) bool {
	return a.names[0].Kind == format.String && other.names[0].isSize && a.largestTotal == other.largestTotal
}

// write spells out a count of the layout.
func (p *problem) write(e *expr.Expr) string {
	operand := func(e *expr.Expr) string {
		if e.X != nil {
			return "(" + p.write(e) + ")"
		}
		return p.write(e)
	}
	switch e.Op {
	case expr.Const:
		return strconv.FormatInt(e.Value, 10)
	case expr.Slot:
		return p.spec.Vars[e.Slot].Label()
	case expr.Abs:
		return "|" + p.write(e.X) + "|"
	case expr.Min:
		return "min(" + p.write(e.X) + ", " + p.write(e.Y) + ")"
	case expr.Max:
		return "max(" + p.write(e.X) + ", " + p.write(e.Y) + ")"
	}
	signs := map[expr.Op]string{expr.Add: "+", expr.Sub: "-", expr.Mul: "*", expr.Div: "/", expr.Mod: "%", expr.Pow: "^"}
	return operand(e.X) + signs[e.Op] + operand(e.Y)
}
