package paired

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestRankSumChancesMatchEnumeration(t *testing.T) {
	for n := 1; n <= 10; n++ {
		want := make([]float64, n*(n+1)/2+1)
		for subset := range 1 << n {
			sum := 0
			for rank := 1; rank <= n; rank++ {
				sum += rank * (subset >> (rank - 1) & 1)
			}
			want[sum] += math.Ldexp(1, -n)
		}
		if diff := cmp.Diff(want, rankSumChances(n)); diff != "" {
			t.Errorf("n = %d (-want +got):\n%s", n, diff)
		}
	}
}

func TestEstimate(t *testing.T) {
	for name, test := range map[string]struct {
		ratios []float64
		risk   float64
		want   Interval
	}{
		"one ratio":            {[]float64{2}, 0.01, Interval{2, 2, 2, 0}},
		"too few for the risk": {[]float64{1, 4, 16}, 0.01, Interval{4, 1, 16, 0.75}},
		"one mean cut off":     {[]float64{1, 4, 16}, 0.5, Interval{4, 2, 8, 0.5}},
	} {
		if diff := cmp.Diff(test.want, Estimate(test.ratios, test.risk), cmpopts.EquateApprox(1e-12, 0)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestEstimateCoversTheTruthAmongWildPairs(t *testing.T) {
	const truth, trials = 1.3, 2000
	random := rand.New(rand.NewPCG(1, 2))
	measure := func() float64 {
		if random.IntN(20) == 0 {
			return 5 + 10*random.Float64()
		}
		return 1 + random.ExpFloat64()/20
	}
	missed, narrow := 0, 0
	for range trials {
		ratios := make([]float64, 40)
		for i := range ratios {
			ratios[i] = truth * measure() / measure()
		}
		got := Estimate(ratios, 0.05)
		if truth < got.Low || got.High < truth {
			missed++
		}
		if got.High/got.Low < 1.15 {
			narrow++
		}
	}
	if missed < trials*3/100 || missed > trials*7/100 || narrow < trials*9/10 {
		t.Errorf("of %d intervals at 95%%, %d missed and %d were narrow", trials, missed, narrow)
	}
}
