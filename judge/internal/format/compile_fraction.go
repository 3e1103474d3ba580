package format

import (
	"strconv"

	"cpjudge/judge/internal/format/syntax"
)

// A \frac is exact, but expressions have only integers. So the functions here rewrite the syntax tree
// before it is compiled: K < \frac{N}{2} becomes K < N/2 with the division rounded up.

// maxParts limits a comparison once it is rewritten, since a common denominator is repeated in each term.
const maxParts = 1 << 13

func (c *compiler) failTooManyParts() {
	c.fail("`%s` has more than %d parts once its fractions and sets are written out; simplify it", c.at.Text, maxParts)
}

// hasFraction reports whether e has a \frac that no \lfloor or \lceil rounds.
func hasFraction(e *syntax.Expr) bool {
	found := e.Kind == syntax.Fraction
	for _, arg := range e.Args {
		found = found || e.Kind != syntax.Rounded && hasFraction(arg)
	}
	return found
}

// ratio puts e over one denominator, which is nil if it needs none. With exactSlash, a / counts as a \frac.
func (c *compiler) ratio(e *syntax.Expr, exactSlash bool) (numerator, denominator *syntax.Expr) {
	numerator, denominator = overOneDenominator(e, exactSlash)
	parts := 0
	isTooMany := func(*syntax.Expr) bool {
		parts++
		return parts > maxParts
	}
	if times(numerator, denominator).Contains(isTooMany) {
		c.failTooManyParts()
		return literal(0), nil
	}
	return numerator, denominator
}

func overOneDenominator(e *syntax.Expr, exactSlash bool) (numerator, denominator *syntax.Expr) {
	divides := e.Kind == syntax.Fraction || exactSlash && e.Kind == syntax.Binary && e.Text == "/"
	isArithmetic := e.Kind == syntax.Binary && (e.Text == "+" || e.Text == "-" || e.Text == "*")
	if !divides && !isArithmetic {
		return e, nil
	}
	a, b := overOneDenominator(e.Args[0], exactSlash || divides)
	x, y := overOneDenominator(e.Args[1], exactSlash || divides)
	switch {
	case divides:
		return times(a, y), times(b, x)
	case e.Text == "*":
		return times(a, x), times(b, y)
	}
	return operation(e.Text, times(a, y), times(x, b)), times(b, y)
}

// rounded is the exact value of e rounded down, or up.
func (c *compiler) rounded(e *syntax.Expr, up, exactSlash bool) *syntax.Expr {
	if e.Kind == syntax.Call && len(e.Args) > 1 { // min and max keep the order of values, as rounding does
		result := *e
		result.Args = nil
		for _, arg := range e.Args {
			result.Args = append(result.Args, c.rounded(arg, up, exactSlash))
		}
		return &result
	}
	numerator, denominator := c.ratio(e, exactSlash)
	if denominator == nil {
		return e
	}
	result := operation("/", numerator, denominator)
	if up {
		result = operation("-", literal(0), operation("/", operation("-", literal(0), numerator), denominator))
	}
	result.Source = e.Source
	return result
}

// withoutFractions rewrites a comparison whose relation is <, <=, = or != so that it has no \frac.
func (c *compiler) withoutFractions(written syntax.Comparison) syntax.Comparison {
	left, right := written.Left, written.Right
	inLeft, inRight := hasFraction(left), hasFraction(right)
	isStrict := written.Relation == "<"
	switch {
	case !inLeft && !inRight:
	case written.Relation[0] != '<' || left.Contains(c.isDecimal) || right.Contains(c.isDecimal):
		return c.multipliedOut(written)
	case inLeft && inRight:
		written.Left, written.Right = literal(0), c.rounded(operation("-", right, left), isStrict, false)
		written.Right.Source = right.Source + " - " + left.Source
	case inLeft:
		written.Left = c.rounded(left, !isStrict, false)
	default:
		written.Right = c.rounded(right, isStrict, false)
	}
	return written
}

// multipliedOut multiplies both sides by both denominators. An order survives that only if they are positive.
func (c *compiler) multipliedOut(written syntax.Comparison) syntax.Comparison {
	a, b := c.ratio(written.Left, false)
	x, y := c.ratio(written.Right, false)
	if both := times(b, y); both != nil && written.Relation[0] == '<' {
		if value := c.newScope().compileExpr(both).constant; value == nil || value.Sign() <= 0 {
			c.fail("`%s` divides a decimal by more than a positive number; multiply both sides by the divisor", c.at.Text)
		}
	}
	left, right := *times(a, y), *times(x, b)
	left.Source, right.Source = written.Left.Source, written.Right.Source
	return syntax.Comparison{Left: &left, Relation: written.Relation, Right: &right}
}

func (c *compiler) isDecimal(e *syntax.Expr) bool {
	v, _ := c.find(e.Text)
	return e.Kind == syntax.Name && v != nil && v.Kind == Real || e.Kind == syntax.Number && c.number(e.Text).places > 0
}

// binomial rewrites \binom{n}{k} as a product of k factors over k!.
func (c *compiler) binomial(e *syntax.Expr) *syntax.Expr {
	const largest = 5
	k, err := strconv.ParseInt(e.Args[1].Text, 10, 64)
	if err != nil || k < 1 || k > largest || e.Args[0].Contains(func(e *syntax.Expr) bool { return e.Kind == syntax.Binomial }) {
		c.fail(`cannot work out %s; write it like \binom{n}{2}, with a number from 1 to %d below`, e.Source, largest)
		return literal(0)
	}
	var product, factorial *syntax.Expr
	for i := range k {
		product, factorial = times(product, operation("-", e.Args[0], literal(i))), times(factorial, literal(i+1))
	}
	return operation("/", product, factorial)
}
