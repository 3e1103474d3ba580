// Command cases writes the hidden cases of Grid Chase, the same on every run.
// Run it in the workspace's root.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"cpjudge/problems/gridchase"
)

const (
	maxT    = 100_000
	maxSide = 100_000
)

func main() {
	r := random{rand.New(rand.NewPCG(1, 1))}
	write("all-small", placements([]int{3, 4, 5, 6}, func(int) []int { return []int{1, 2, 3, 4, 5, 6} }))
	write("alone", []game{{3, 3, cell{1, 2}, cell{1, 1}}})
	write("close-medium", validGames(2000, func() game { return r.closeRace(r.between(7, 16), r.between(7, 16)) }))
	write("large-close", validGames(3000, func() game { return r.closeRace(r.side(), r.side()) }))
	write("large-corners", placements([]int{maxSide, maxSide - 1, 4}, func(side int) []int { return []int{1, 2, side - 1, side} }))
	write("large-many", validGames(maxT, func() game { return r.closeRace(r.anySide(), r.anySide()) }))
	write("large-random", validGames(2000, func() game { return r.game(r.side(), r.side()) }))
}

type cell struct{ row, column int }

type game struct {
	n, m           int
	thief, officer cell
}

func (g game) valid() bool {
	allowed := func(c cell) bool {
		return 1 <= c.row && c.row <= g.n && 1 <= c.column && c.column <= g.m && c != cell{g.n, g.m}
	}
	return allowed(g.thief) && allowed(g.officer) && g.thief != g.officer
}

// placements returns every valid game on a grid with two of the given sides, in which both players start on
// the rows and columns that lines picks for those sides.
func placements(sides []int, lines func(side int) []int) (games []game) {
	for _, n := range sides {
		for _, m := range sides {
			var cells []cell
			for _, row := range lines(n) {
				for _, column := range lines(m) {
					cells = append(cells, cell{row, column})
				}
			}
			for _, thief := range cells {
				for _, officer := range cells {
					games = append(games, game{n, m, thief, officer})
				}
			}
		}
	}
	return slices.DeleteFunc(games, func(g game) bool { return !g.valid() })
}

// validGames calls draw until it has given count valid games.
func validGames(count int, draw func() game) (games []game) {
	for len(games) < count {
		if g := draw(); g.valid() {
			games = append(games, g)
		}
	}
	return games
}

type random struct{ *rand.Rand }

func (r random) between(lo, hi int) int { return lo + r.IntN(hi-lo+1) }

func (r random) cell(n, m int) cell { return cell{r.between(1, n), r.between(1, m)} }

// side picks a side length that is either one of the bounds or too large for a signed 16-bit integer.
func (r random) side() int {
	return [...]int{3, maxSide, maxSide, r.between(1<<15, maxSide)}[r.IntN(4)]
}

// anySide picks a side length so that short, medium and long ones are all common.
func (r random) anySide() int {
	return r.between(3, [...]int{9, 99, 999, 9999, maxSide}[r.IntN(5)])
}

func (r random) game(n, m int) game { return game{n, m, r.cell(n, m), r.cell(n, m)} }

// closeRace returns a game in which the thief and the officer need almost the same number of moves to the exit.
// The game may be invalid.
func (r random) closeRace(n, m int) game {
	officer := r.cell(n, m)
	moves := max(n-officer.row, m-officer.column) + r.between(-1, 2)
	if moves < 1 || moves > n+m-2 {
		return game{}
	}
	down := r.between(max(0, moves-(m-1)), min(moves, n-1))
	return game{n, m, cell{n - down, m - (moves - down)}, officer}
}

func write(name string, games []game) {
	input := fmt.Appendln(nil, len(games))
	for _, g := range games {
		input = fmt.Appendf(input, "%d %d\n%d %d\n%d %d\n", g.n, g.m, g.thief.row, g.thief.column, g.officer.row, g.officer.column)
	}
	var answer bytes.Buffer
	gridchase.Solve(bytes.NewReader(input), &answer)
	path := "cases/gridchase/hidden/" + name
	if err := errors.Join(os.WriteFile(path+".in", input, 0o644), os.WriteFile(path+".out", answer.Bytes(), 0o644)); err != nil {
		log.Fatal(err)
	}
}
