package check

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

// spell writes x, which has at most the given number of decimal places, in a random one of its many forms.
func spell(rng *rand.Rand, x *big.Rat, places int) string {
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	zeros := func() string { return strings.Repeat("0", []int{0, 0, 0, 1, 9, 510, 900}[rng.IntN(7)]) }
	sign := func(negative bool) string {
		if negative {
			return "-"
		}
		return pick("", "+")
	}
	whole, fraction, _ := strings.Cut(new(big.Rat).Abs(x).FloatString(places), ".")
	whole = zeros() + whole
	digits := whole + strings.TrimRight(fraction, "0") + zeros()
	point := []int{0, len(whole), len(digits), rng.IntN(len(digits))}[rng.IntN(4)]
	mantissa := sign(x.Sign() < 0) + strings.TrimSuffix(digits[:point]+"."+digits[point:], pick("", "."))
	exponent := len(whole) - point
	if exponent == 0 && rng.IntN(2) == 0 {
		return mantissa
	}
	return fmt.Sprint(mantissa, pick("e", "E"), sign(exponent < 0), zeros(), max(exponent, -exponent))
}

// Most pairs are at the edge of the tolerance, or just inside or outside it.
func TestToleranceAgainstBigRat(t *testing.T) {
	const rounds, places = 3000, 1000
	rng := rand.New(rand.NewPCG(3, 4))
	rational := func(s string) *big.Rat {
		x, ok := new(big.Rat).SetString(s)
		if !ok {
			t.Fatalf("%q is no number", s)
		}
		return x
	}
	random := func(most int) *big.Rat {
		exponent := []int{0, 0, -3, -8, -20, -320, -900, 20, 305, 900}[rng.IntN(10)]
		return rational(fmt.Sprintf("%de%d", rng.IntN(2*most+1)-most, exponent))
	}
	accepted := 0
	for range rounds {
		tolerances := []float64{0, 1e-9, 1e-6, 0.25, 1, 3}
		abs, rel := tolerances[rng.IntN(len(tolerances))], tolerances[rng.IntN(len(tolerances))]
		x := random([]int{1, 99_999}[rng.IntN(2)])
		limit := new(big.Rat).Mul(new(big.Rat).Abs(x), rational(fmt.Sprint(rel)))
		if least := rational(fmt.Sprint(abs)); limit.Cmp(least) < 0 {
			limit = least
		}
		offset := new(big.Rat).Mul(limit, big.NewRat(rng.Int64N(3)-1, 1))
		offset.Add(offset, random(1))
		within := new(big.Rat).Abs(offset).Cmp(limit) <= 0

		want, got := spell(rng, x, places), spell(rng, offset.Add(offset, x), places)
		m := compare(t, Rules{AbsTolerance: &abs, RelTolerance: &rel}, want+" end", got+" end")
		if (m == nil) != within {
			t.Fatalf("%s against %s, abs %g, rel %g: got %+v, want accepted = %t", got, want, abs, rel, m, within)
		}
		if within {
			accepted++
		}
	}
	if accepted < rounds/4 || accepted > rounds*3/4 {
		t.Errorf("%d of %d pairs were accepted, so one result is hardly tested", accepted, rounds)
	}
}
