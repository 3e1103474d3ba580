package harden

import (
	"slices"
	"testing"

	"cpjudge/judge/internal/build/mutate"
)

func TestEveryLineAndKindComesBeforeTheRest(t *testing.T) {
	mutants := slices.Repeat([]mutate.Mutant{{Line: 1, Kind: mutate.Constant}}, 100)
	mutants = append(mutants, mutate.Mutant{Line: 2, Kind: mutate.Constant}, mutate.Mutant{Line: 1, Kind: mutate.Reset})
	order := fairOrder(mutants)
	if first := order[:4]; !slices.Contains(first, 100) || !slices.Contains(first, 101) {
		t.Errorf("the first mutants are %v, want the lone line 100 and the lone kind 101 among them", first)
	}
	slices.Sort(order)
	if got := len(slices.Compact(order)); got != len(mutants) {
		t.Errorf("%d different mutants are in the order, want %d", got, len(mutants))
	}
}
