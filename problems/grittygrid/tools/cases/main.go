// Command cases writes the hidden cases of Gritty Grid, the same on every run.
// Run it in the workspace's root.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"cpjudge/problems/grittygrid"
)

const (
	maxT     = 1000
	maxSide  = 1_000_000
	maxSteps = 1_000_000_000
)

func main() {
	r := random{rand.New(rand.NewPCG(1, 2))}
	write("all-small", combinations([]int{2, 3, 4, 5}, []int{1, 2, 3, 4, 5, 6, 7}))
	write("alone", []game{{2, 3, 2, 2}})
	write("large-bounds", combinations([]int{maxSide, maxSide - 1, 3, 2}, []int{maxSteps, maxSteps - 1, 4, 3, 2, 1}))
	write("large-mixed", r.balanced(func() game {
		return game{r.anySize(2, maxSide), r.anySize(2, maxSide), r.anySize(1, maxSteps), r.anySize(1, maxSteps)}
	}))
	write("large-one-move", r.balanced(r.aboutOneMoveApart))
	write("large-random", r.balanced(func() game {
		return game{r.between(2, maxSide), r.between(2, maxSide), r.between(1, maxSteps), r.between(1, maxSteps)}
	}))
}

type game struct{ n, m, x, y int }

func combinations(sides, steps []int) (games []game) {
	for _, n := range sides {
		for _, m := range sides {
			for _, x := range steps {
				for _, y := range steps {
					games = append(games, game{n, m, x, y})
				}
			}
		}
	}
	return games
}

type random struct{ *rand.Rand }

func (r random) between(lo, hi int) int { return lo + r.IntN(hi-lo+1) }

// anySize picks a number from lo to hi so that small ones are as common as large ones.
func (r random) anySize(lo, hi int) int {
	return r.between(lo, max(lo+3, hi>>r.IntN(32)))
}

// balanced returns a file's worth of games, about half of which have the answer No. Three random
// games in four have the answer Yes, so it keeps only a third of those.
func (r random) balanced(draw func() game) (games []game) {
	for len(games) < maxT {
		g := draw()
		if _, answer := solve([]game{g}); string(answer) == "No\n" || r.IntN(3) == 0 {
			games = append(games, g)
		}
	}
	return games
}

// aboutOneMoveApart returns a game in which one move is about as long as the distance between the players.
func (r random) aboutOneMoveApart() game {
	n, m := r.between(maxSide/2, maxSide), r.between(2, maxSide)
	return game{n, m, n + m + r.between(-5, 1), n + m + r.between(-5, 1)}
}

func solve(games []game) (input, answer []byte) {
	input = fmt.Appendln(nil, len(games))
	for _, g := range games {
		input = fmt.Appendln(input, g.n, g.m, g.x, g.y)
	}
	var out bytes.Buffer
	grittygrid.Solve(bytes.NewReader(input), &out)
	return input, out.Bytes()
}

func write(name string, games []game) {
	input, answer := solve(games)
	path := "cases/grittygrid/hidden/" + name
	if err := errors.Join(os.WriteFile(path+".in", input, 0o644), os.WriteFile(path+".out", answer, 0o644)); err != nil {
		log.Fatal(err)
	}
}
