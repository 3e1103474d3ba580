package format

import (
	"math/big"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format/expr"
)

// maxConstantBits limits the intermediate results of a constant. They may need more than 64 bits, as in 2^63-1.
const maxConstantBits = 256

// operand is a compiled number: an integer divided by 10^places. 2.5 is the constant 25 with one place.
type operand struct {
	node     *expr.Expr
	constant *big.Int // if it is not nil, node is unused
	places   int
}

func constant(n int64) operand { return operand{constant: big.NewInt(n)} }

// number reads a literal such as 12, 0.5 or 2.5e5.
func (c *compiler) number(written string) operand {
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(written), "e")
	units, fraction, _ := strings.Cut(mantissa, ".")
	shift, err := strconv.Atoi(exponent)
	if hasExponent && err != nil || max(shift, len(written)) > 64 || shift < -64 {
		c.fail("%s is out of range; numbers must fit in 64 bits", written)
		return constant(0)
	}
	digits := strings.TrimRight(units+fraction, "0")
	value, nonzero := new(big.Int).SetString(digits, 10)
	if !nonzero {
		return constant(0)
	}
	places := len(digits) - len(units) - shift // negative if zeros must be added, as for 2e5
	return c.withPlaces(operand{constant: value, places: places}, 0)
}

// toExpr gives x as an expression. A constant must fit in 64 bits by then.
func (c *compiler) toExpr(x operand) *expr.Expr {
	if x.constant == nil {
		return x.node
	}
	if !x.constant.IsInt64() {
		c.overflow()
	}
	return expr.Number(x.constant.Int64())
}

func (c *compiler) overflow() {
	c.fail("`%s` overflows; numbers must fit in 64 bits, up to 2^63-1, with the decimal places of a real counted", c.at.Text)
}

// aligned gives x and y as expressions with the same number of places.
func (c *compiler) aligned(x, y operand) (*expr.Expr, *expr.Expr) {
	return c.toExpr(c.withPlaces(x, y.places)), c.toExpr(c.withPlaces(y, x.places))
}

// withPlaces scales x up so that it has at least the given number of decimal places.
func (c *compiler) withPlaces(x operand, places int) operand {
	if places > x.places {
		scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places-x.places)), nil)
		x = c.apply(expr.Mul, x, operand{constant: scale})
		x.places = places
	}
	return x
}

// combine is x op y, with the decimal places of the result worked out.
func (c *compiler) combine(op expr.Op, x, y operand) operand {
	places := max(x.places, y.places)
	switch op {
	case expr.Mul:
		places = x.places + y.places
	case expr.Div, expr.Mod, expr.Pow:
		if places > 0 {
			c.fail("`%s` uses /, %% or ^ on a decimal; they take only integers", c.at.Text)
		} else if op == expr.Pow && y.constant != nil && y.constant.Sign() < 0 {
			return c.negativePower(x, y)
		}
	default:
		x, y = c.withPlaces(x, places), c.withPlaces(y, places)
	}
	if places > 2*maxPlaces {
		c.overflow()
		return constant(0)
	}
	result := c.apply(op, x, y)
	result.places = places
	return result
}

// negativePower reads 10^-6 as a decimal.
func (c *compiler) negativePower(base, exponent operand) operand {
	if base.constant == nil || base.constant.Cmp(big.NewInt(10)) != 0 || exponent.constant.CmpAbs(big.NewInt(maxPlaces)) > 0 {
		c.fail("`%s` has a negative power; write a decimal, such as 0.25 or 10^-6", c.at.Text)
		return constant(0)
	}
	return operand{constant: big.NewInt(1), places: int(-exponent.constant.Int64())}
}

// apply is x op y on the integers, ignoring decimal places. If both are constants, so is the result.
func (c *compiler) apply(op expr.Op, x, y operand) operand {
	if (op == expr.Div || op == expr.Mod) && y.constant != nil && y.constant.Sign() == 0 {
		c.fail("`%s` divides by zero; change the divisor", c.at.Text)
	}
	switch {
	case c.err != nil:
		return constant(0)
	case x.constant == nil || y.constant == nil:
		return operand{node: expr.New(op, c.toExpr(x), c.toExpr(y))}
	}
	result := applyBig(op, x.constant, y.constant)
	if result == nil || result.BitLen() > maxConstantBits {
		c.overflow()
		return constant(0)
	}
	return operand{constant: result}
}

// applyBig is expr.Apply without the limit of 64 bits. It is nil for a power that is far too large.
func applyBig(op expr.Op, x, y *big.Int) *big.Int {
	z := new(big.Int)
	switch op {
	case expr.Add:
		return z.Add(x, y)
	case expr.Sub:
		return z.Sub(x, y)
	case expr.Mul:
		return z.Mul(x, y)
	case expr.Div:
		ratio := new(big.Rat).SetFrac(x, y)
		return z.Div(ratio.Num(), ratio.Denom())
	case expr.Mod:
		return z.Sub(x, z.Mul(y, applyBig(expr.Div, x, y)))
	case expr.Pow:
		if y.Cmp(big.NewInt(maxConstantBits)) > 0 {
			return nil
		}
		return z.Exp(x, y, nil)
	}
	if (x.Cmp(y) < 0) == (op == expr.Min) {
		return x
	}
	return y
}
