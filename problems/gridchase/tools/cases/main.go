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

	"cpjudge/problems/gridchase"
)

const (
	maxT    = 100_000
	maxSide = 100_000
)

func main() {
	r := random{rand.New(rand.NewPCG(1, 1))}
	err := errors.Join(
		write("all-small", allSmall()),
		write("alone", []game{{3, 3, cell{1, 2}, cell{1, 1}}}),
		write("close-medium", r.closeRaces(2000, func() (int, int) { return r.between(7, 16), r.between(7, 16) })),
		write("large-close", r.closeRaces(3000, func() (int, int) { return r.side(), r.side() })),
		write("large-corners", corners()),
		write("large-many", r.closeRaces(maxT, func() (int, int) { return r.anySide(), r.anySide() })),
		write("large-random", r.games(2000)),
	)
	if err != nil {
		log.Fatal(err)
	}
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

// placements returns every game in which both players start on one of the given rows and one of the given columns.
func placements(n, m int, rows, columns []int) []game {
	var cells []cell
	for _, row := range rows {
		for _, column := range columns {
			cells = append(cells, cell{row, column})
		}
	}
	var games []game
	for _, thief := range cells {
		for _, officer := range cells {
			if g := (game{n, m, thief, officer}); g.valid() {
				games = append(games, g)
			}
		}
	}
	return games
}

func allSmall() (games []game) {
	lines := []int{1, 2, 3, 4, 5, 6}
	for n := 3; n <= 6; n++ {
		for m := 3; m <= 6; m++ {
			games = append(games, placements(n, m, lines[:n], lines[:m])...)
		}
	}
	return games
}

func corners() (games []game) {
	sides := []int{maxSide, maxSide - 1, 4}
	for _, n := range sides {
		for _, m := range sides {
			games = append(games, placements(n, m, []int{1, 2, n - 1, n}, []int{1, 2, m - 1, m})...)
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

func (r random) games(count int) (games []game) {
	for len(games) < count {
		n, m := r.side(), r.side()
		if g := (game{n, m, r.cell(n, m), r.cell(n, m)}); g.valid() {
			games = append(games, g)
		}
	}
	return games
}

// closeRaces returns games in which the thief and the officer need almost the same number of moves to the exit.
func (r random) closeRaces(count int, size func() (n, m int)) (games []game) {
	for len(games) < count {
		n, m := size()
		officer := r.cell(n, m)
		moves := max(n-officer.row, m-officer.column) + r.between(-1, 2)
		if moves < 1 || moves > n+m-2 {
			continue
		}
		down := r.between(max(0, moves-(m-1)), min(moves, n-1))
		if g := (game{n, m, cell{n - down, m - (moves - down)}, officer}); g.valid() {
			games = append(games, g)
		}
	}
	return games
}

func write(name string, games []game) error {
	input := fmt.Appendln(nil, len(games))
	for _, g := range games {
		input = fmt.Appendf(input, "%d %d\n%d %d\n%d %d\n", g.n, g.m, g.thief.row, g.thief.column, g.officer.row, g.officer.column)
	}
	var answer bytes.Buffer
	gridchase.Solve(bytes.NewReader(input), &answer)
	path := "cases/gridchase/hidden/" + name
	return errors.Join(os.WriteFile(path+".in", input, 0o644), os.WriteFile(path+".out", answer.Bytes(), 0o644))
}
