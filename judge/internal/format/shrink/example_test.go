package shrink_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/shrink"
)

// This is the example of the package comment. It prints each candidate that still fails.
func ExampleMinimize() {
	spec, err := format.Parse("format.txt", []byte("N; A[N]; I; ---; 1 <= I <= N <= 9; 1 <= A <= 99"))
	if err != nil {
		panic(err)
	}
	shrink.Minimize(context.Background(), spec, []byte("4\n5 6 77 8\n3\n"), func(candidate []byte) bool {
		words := strings.Fields(string(candidate))
		i, _ := strconv.Atoi(words[len(words)-1])
		element, _ := strconv.Atoi(words[i])
		if element >= 50 {
			fmt.Printf("%q\n", candidate)
		}
		return element >= 50
	})
	// Output:
	// "2\n77 8\n1\n"
	// "1\n77\n1\n"
	// "1\n75\n1\n"
	// "1\n59\n1\n"
	// "1\n51\n1\n"
	// "1\n50\n1\n"
}
