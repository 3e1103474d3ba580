package format_test

import (
	"fmt"

	"cpjudge/judge/internal/format"
)

// This is the example of the package comment.
func Example() {
	const src = "T cases\nN\nA[N]\n---\n1 <= A <= N\ndistinct(A)\nsum(A) <= 9\ntotal(N) <= 5\n"
	spec, err := format.Parse("format.txt", []byte(src))
	if err != nil {
		panic(err)
	}
	fmt.Println("slots:", spec.Count.Slot, spec.Vars[1].Slot, spec.Vars[2].Slot, spec.Folds[0].Slot, spec.Totals[0].Slot)
	fmt.Println(spec.Validate("in", []byte("1\n2\n1 3\n")))
	// Output:
	// slots: 0 1 2 3 4
	// in:3: A[2] = 3, N = 2 breaks `1 <= A <= N` (format.txt:5)
}
