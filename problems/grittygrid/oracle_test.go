package grittygrid

import (
	"fmt"
	"strings"
	"testing"

	"cpjudge/problems/grittygrid/solutions/search"
)

func TestEveryGameUpTo6x6With8Steps(t *testing.T) {
	for n := 2; n <= 6; n++ {
		for m := 2; m <= 6; m++ {
			for x := 1; x <= 8; x++ {
				for y := 1; y <= 8; y++ {
					input := fmt.Sprintf("1\n%d %d %d %d\n", n, m, x, y)
					var got, want strings.Builder
					Solve(strings.NewReader(input), &got)
					search.Solve(strings.NewReader(input), &want)
					if got.Len() == 0 || got.String() != want.String() {
						t.Fatalf("got %q, but search says %q for\n%s", &got, &want, input)
					}
				}
			}
		}
	}
}
