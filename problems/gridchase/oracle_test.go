package gridchase

import (
	"fmt"
	"strings"
	"testing"

	"cpjudge/problems/gridchase/solutions/minimax"
)

func TestEveryPositionUpTo7x7(t *testing.T) {
	var games []string
	for n := 3; n <= 7; n++ {
		for m := 3; m <= 7; m++ {
			// Cells are numbered by rows; the last is the exit.
			for thief := range n*m - 1 {
				for officer := range n*m - 1 {
					if thief != officer {
						games = append(games, fmt.Sprintln(n, m, thief/m+1, thief%m+1, officer/m+1, officer%m+1))
					}
				}
			}
		}
	}
	input := fmt.Sprintln(len(games)) + strings.Join(games, "")
	var fast, oracle strings.Builder
	Solve(strings.NewReader(input), &fast)
	minimax.Solve(strings.NewReader(input), &oracle)

	got, want := strings.Fields(fast.String()), strings.Fields(oracle.String())
	if len(got) != len(games) || len(want) != len(games) {
		t.Fatalf("%d games got %d answers, and %d from minimax", len(games), len(got), len(want))
	}
	for i, game := range games {
		if got[i] != want[i] {
			t.Fatalf("got %s, but minimax says %s for N M X Y A B = %s", got[i], want[i], game)
		}
	}
}
