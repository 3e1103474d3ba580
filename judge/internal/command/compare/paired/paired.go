// Package paired estimates the ratio between two quantities that were measured in pairs.
//
// It uses the Hodges-Lehmann estimate of the log-ratio, with the exact interval of Wilcoxon's
// signed-rank test. A few wild pairs do not move that estimate. It assumes only that noise is as
// likely to favour one side as the other, which holds if each pair is measured in random order.
package paired

import (
	"math"
	"slices"
)

// Interval is an estimate of a ratio, which lies from Low to High with the given confidence.
type Interval struct {
	Ratio, Low, High float64
	Confidence       float64
}

// Estimate returns the narrowest interval that misses the true ratio with a chance of at most risk. With too few
// ratios for that, it returns their whole range, at a lower confidence. There must be at least one, and all must be positive.
func Estimate(ratios []float64, risk float64) Interval {
	var means []float64 // geometric, of every two ratios and of each with itself
	for i, a := range ratios {
		for _, b := range ratios[i:] {
			means = append(means, math.Sqrt(a*b))
		}
	}
	slices.Sort(means)
	last := len(means) - 1

	// The interval is the sorted means, less as many from each end as the risk allows.
	chances := rankSumChances(len(ratios))
	cut, tail := 0, chances[0]
	for cut < last/2 && 2*(tail+chances[cut+1]) <= risk {
		cut++
		tail += chances[cut]
	}
	return Interval{Ratio: math.Sqrt(means[last/2] * means[(last+1)/2]), Low: means[cut], High: means[last-cut], Confidence: 1 - 2*tail}
}

// rankSumChances gives the chance of each sum of a random subset of 1..n.
func rankSumChances(n int) []float64 {
	chances := make([]float64, n*(n+1)/2+1)
	chances[0] = 1
	for rank := 1; rank <= n; rank++ {
		for sum := rank * (rank + 1) / 2; sum >= 0; sum-- {
			chances[sum] /= 2
			if sum >= rank {
				chances[sum] += chances[sum-rank] / 2
			}
		}
	}
	return chances
}
