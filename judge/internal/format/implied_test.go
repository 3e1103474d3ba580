package format_test

import (
	"math"
	"testing"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/solve"
)

func TestAllRulesBoundWhatIndexedRulesBound(t *testing.T) {
	const array, lowest, highest = "A[N]; ---; ", math.MinInt64, math.MaxInt64
	for src, want := range map[string][2]int64{
		"A[2..N]; ---; 1 <= A_i < i":                         {1, 8},
		"N-1 lines: A; ---; 1 <= A_i <= i":                   {1, 8},
		array + "0 <= A_i <= N - i":                          {0, 8},
		array + "A_1 = -1; 1 <= A_i < i for all 2 <= i <= N": {-1, 8},
		array + "0 < A_i < 7 for all i < N; A_N = 0":         {0, 6},
		array + "A_1, A_N = 0; 1 <= A_i <= 5 for 1 < i < N":  {0, 5},
		array + "3 < A_1; A_i < A_{i+1}; A_N = 50":           {4, 50},
		array + "A_1 <= 50; A_i >= A_{i+1}; 3 = A_N":         {3, 50},
		array + "sorted(A); A_1 = 3":                         {3, highest},
		array + "A_1 = 3":                                    {lowest, highest},
		array + "A_2 = 3; A_i < A_{i+1}":                     {lowest, highest},
		array + "A_1 = 3; A_i < A_{i+2}":                     {lowest, highest},
		array + "A_1 = 3; A_i < A_{i+1} for all i > 1":       {lowest, highest},
		array + "A_1 = 0; A_i = 1 for all i > 2":             {lowest, highest},
		array + "A_i = 1 for all i > 1; A_i = 1 for i < N":   {lowest, highest}, // neither applies if N is 1
		array + "A_i <= 5 for all i > 1; A_i <= A_{i+1}":     {lowest, highest},
	} {
		s := parse(t, "N; "+src+"; 1 <= N <= 9")
		solver := solve.New(s.Slots())
		possible := solver.ApplyAll(format.Constraints(s.AllRules()))
		if got := solver.Slot(s.Vars[1].Slot); !possible || [...]int64{got.Lo, got.Hi} != want {
			t.Errorf("%s: got %v, want %v", src, got, want)
		}
	}
}
