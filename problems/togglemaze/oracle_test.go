package togglemaze

import (
	"fmt"
	"strings"
	"testing"

	"cpjudge/problems/togglemaze/solutions/dfs"
)

func TestEveryFlipOfEveryMazeUpTo6Columns(t *testing.T) {
	for n := 2; n <= 6; n++ {
		for walls := range 1 << (2 * n) {
			// Build the maze, then flip each cell twice.
			var build, probe []string
			for cell := range 2 * n {
				flip := fmt.Sprintln(cell/n+1, cell%n+1)
				if walls>>cell&1 == 1 {
					build = append(build, flip)
				}
				probe = append(probe, flip, flip)
			}
			flips := append(build, probe...)
			input := fmt.Sprintf("1\n%d %d\n%s", n, len(flips), strings.Join(flips, ""))
			var got, want strings.Builder
			Solve(strings.NewReader(input), &got)
			dfs.Solve(strings.NewReader(input), &want)
			if answers := strings.Count(got.String(), "\n"); answers != len(flips) {
				t.Fatalf("got %d answers to the %d flips of\n%s", answers, len(flips), input)
			}
			if got.String() != want.String() {
				t.Fatalf("got %q, but dfs says %q for\n%s", &got, &want, input)
			}
		}
	}
}
