// Package search is the oracle for Gritty Grid: it follows every walk, a step
// at a time.
package search

import (
	"fmt"
	"io"
)

// Solve prints, for each sub-case, whether Alice and Bob can meet.
func Solve(in io.Reader, out io.Writer) {
	answers := map[game]string{} // small games come up again and again
	var t int
	fmt.Fscan(in, &t)
	for range t {
		var g game
		fmt.Fscan(in, &g.rows, &g.columns, &g.aliceSteps, &g.bobSteps)
		if answers[g] == "" {
			answers[g] = "No"
			if g.canMeet() {
				answers[g] = "Yes"
			}
		}
		fmt.Fprintln(out, answers[g])
	}
}

type game struct{ rows, columns, aliceSteps, bobSteps int32 }

type cell struct{ row, column int32 }

// A position holds the cells of both players. The walker is the one whose turn it is.
type position struct{ walker, waiter cell }

// canMeet plays rounds of one move each, until they meet or a round ends in no new position.
func (g game) canMeet() bool {
	start := position{cell{1, 1}, cell{g.rows, g.columns}}
	seen := map[position]bool{start: true}
	for starts := []position{start}; len(starts) > 0; {
		afterAlice, met := g.move(starts, g.aliceSteps)
		if met {
			return true
		}
		afterBob, _ := g.move(afterAlice, g.bobSteps)
		starts = nil
		for _, p := range afterBob {
			if !seen[p] {
				seen[p] = true
				starts = append(starts, p)
			}
		}
	}
	return false
}

// move plays one move from each position. It returns the positions in which the move can end with the
// players still apart, with their roles swapped. met reports whether its last step can bring them together.
func (g game) move(positions []position, steps int32) (ends []position, met bool) {
	reached := map[position]bool{}
	for range steps {
		clear(reached)
		ends, met = nil, false
		for _, p := range positions {
			for _, by := range [...]cell{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				next := position{cell{p.walker.row + by.row, p.walker.column + by.column}, p.waiter}
				if next.walker == next.waiter {
					met = true
				} else if g.contains(next.walker) && !reached[next] {
					reached[next] = true
					ends = append(ends, next)
				}
			}
		}
		positions = ends
	}
	for i, p := range ends {
		ends[i] = position{p.waiter, p.walker}
	}
	return ends, met
}

func (g game) contains(c cell) bool {
	return 1 <= c.row && c.row <= g.rows && 1 <= c.column && c.column <= g.columns
}
