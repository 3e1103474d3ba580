package check

import (
	"math/big"
	"slices"
	"strings"
)

// A decimal is exactly digits * 10^exponent. Unlike a big.Rat, it is no larger than its text, whatever the exponent.
type decimal struct{ digits, exponent *big.Int }

// newDecimal converts text that approximate takes for a number.
func newDecimal(number string) decimal {
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(number), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	d := decimal{new(big.Int), new(big.Int)}
	d.digits.SetString(whole+fraction, 10)
	if hasExponent {
		d.exponent.SetString(exponent, 10)
	}
	d.exponent.Sub(d.exponent, big.NewInt(int64(len(fraction))))
	return d
}

func (d decimal) negated() decimal { return decimal{new(big.Int).Neg(d.digits), d.exponent} }

func (d decimal) abs() decimal { return decimal{new(big.Int).Abs(d.digits), d.exponent} }

func (d decimal) times(e decimal) decimal {
	return decimal{new(big.Int).Mul(d.digits, e.digits), new(big.Int).Add(d.exponent, e.exponent)}
}

// signOfSum returns the sign of a+b+c.
//
// It adds the terms from the highest exponent down. Where the next exponent is lower by more than any term has digits,
// the remaining terms matter only if the sum so far is 0. So such a gap can be narrowed without changing the sign.
func signOfSum(a, b, c decimal) int {
	const bitsPerDigit = 3 // rounded down, so that the digits are never undercounted
	mostDigits := max(a.digits.BitLen(), b.digits.BitLen(), c.digits.BitLen())/bitsPerDigit + 1
	widestGap := big.NewInt(int64(mostDigits + 1))

	terms := []decimal{a, b, c}
	slices.SortFunc(terms, func(x, y decimal) int { return y.exponent.Cmp(x.exponent) })
	sum := new(big.Int).Set(terms[0].digits)
	for i := 1; i < len(terms); i++ {
		gap := new(big.Int).Sub(terms[i-1].exponent, terms[i].exponent)
		if gap.Cmp(widestGap) > 0 {
			gap = widestGap
		}
		sum.Mul(sum, new(big.Int).Exp(big.NewInt(10), gap, nil))
		sum.Add(sum, terms[i].digits)
	}
	return sum.Sign()
}
