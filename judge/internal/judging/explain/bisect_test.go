package explain

import (
	"math/bits"
	"testing"
)

func TestFirstTrue(t *testing.T) {
	const hi = 70
	for want := 1; want <= hi; want++ {
		for guess := 0; guess <= hi; guess++ {
			probes := 0
			got := firstTrue(0, hi, guess, func(n int) bool {
				probes++
				return n >= want
			})
			limit := 2 * bits.Len(hi)
			if guess == want {
				limit = 2
			}
			if got != want || probes > limit {
				t.Fatalf("guess %d: got %d in %d probes, want %d in at most %d", guess, got, probes, want, limit)
			}
		}
	}
}
