// Command cases writes the hidden cases of Toggle Maze, the same on every run.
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

	"cpjudge/problems/togglemaze"
)

const maxSize = 100_000 // of N, and of Q

func main() {
	r := random{rand.New(rand.NewPCG(1, 3))}
	write("small/all-narrow", slices.Concat(everyFlip(4), everyFlip(2), everyFlip(3), everyFlip(5)))
	write("small/alone", []maze{{2, []cell{{2, 2}}}})
	write("small/many", r.mazes(1000, 10, 10))
	write("small/max", r.mazes(20, 500, 500))
	write("large/ends", []maze{r.mostlyOpen(maxSize, 20_000, r.nearEnds), r.mostlyOpen(maxSize-1, 2000, r.nearEnds)})
	write("large/many", r.mazes(10_000, 20, 20))
	write("large/max", r.mazes(2, maxSize, maxSize))
	write("large/pile", []maze{manyBarriers(), r.mostlyOpen(300, 20_000, r.anywhere)})
	write("large/uneven", []maze{{maxSize, []cell{{1, maxSize}}}, r.mostlyOpen(2, maxSize, r.anywhere)})
}

type cell struct{ row, column int }

type maze struct {
	n     int
	flips []cell
}

// everyFlip returns a sub-case for each maze of n columns whose entrance and exit are open.
// The sub-case builds that maze, and then flips each cell twice.
func everyFlip(n int) (mazes []maze) {
	for walls := 0; walls < 1<<(2*n-1); walls += 2 {
		var build, probe []cell
		for i := range 2 * n {
			c := cell{i/n + 1, i%n + 1}
			if walls>>i&1 == 1 {
				build = append(build, c)
			}
			probe = append(probe, c, c)
		}
		mazes = append(mazes, maze{n, append(build, probe...)})
	}
	return mazes
}

// manyBarriers blocks whole columns until there are over 2^16 barriers, which overflows a 16-bit counter.
func manyBarriers() maze {
	m := maze{n: 22_000}
	for column := 2; column < m.n; column++ {
		m.flips = append(m.flips, cell{1, column}, cell{2, column})
	}
	return m
}

type random struct{ *rand.Rand }

func (r random) mazes(count, n, q int) (mazes []maze) {
	for range count {
		mazes = append(mazes, r.mostlyOpen(n, q, r.anywhere))
	}
	return mazes
}

func (r random) anywhere(n int) int { return 1 + r.IntN(n) }

// nearEnds picks a column near the entrance or the exit, or 2^16 away from such a column,
// which a 16-bit index would confuse with it. n must be well over 2^16.
func (r random) nearEnds(n int) int {
	in := r.IntN(4)
	return [...]int{1 + in, n - in, 1 + in + 1<<16, n - in - 1<<16}[r.IntN(4)]
}

// mostlyOpen flips cells at random, but soon reopens any cell that blocks the way through.
// Otherwise the way would be blocked early, and every later answer would be No.
func (r random) mostlyOpen(n, q int, pickColumn func(n int) int) maze {
	m := maze{n: n}
	blocked := map[cell]bool{}
	var cuts []cell
	for len(m.flips) < q {
		c := cell{1 + r.IntN(2), pickColumn(n)}
		switch {
		case len(cuts) > 0 && r.IntN(4) > 0:
			c = cuts[r.IntN(len(cuts))]
		case len(m.flips) > 0 && r.IntN(3) == 0:
			earlier := m.flips[r.IntN(len(m.flips))]
			c.column = min(max(earlier.column+r.IntN(5)-2, 1), n)
		}
		m.flips = append(m.flips, c)
		blocked[c] = !blocked[c]
		cuts = slices.DeleteFunc(append(cuts, c), func(c cell) bool { return !cutsWay(c, n, blocked) })
	}
	return m
}

// cutsWay reports whether c is blocked and is the entrance, the exit or part of a barrier.
func cutsWay(c cell, n int, blocked map[cell]bool) bool {
	other := 3 - c.row
	return blocked[c] && (c == cell{1, 1} || c == cell{2, n} ||
		blocked[cell{other, c.column - 1}] || blocked[cell{other, c.column}] || blocked[cell{other, c.column + 1}])
}

func write(name string, mazes []maze) {
	input := fmt.Appendln(nil, len(mazes))
	for _, m := range mazes {
		input = fmt.Appendln(input, m.n, len(m.flips))
		for _, c := range m.flips {
			input = fmt.Appendln(input, c.row, c.column)
		}
	}
	var answer bytes.Buffer
	togglemaze.Solve(bytes.NewReader(input), &answer)
	path := "cases/togglemaze/hidden/" + name
	if err := errors.Join(os.WriteFile(path+".in", input, 0o644), os.WriteFile(path+".out", answer.Bytes(), 0o644)); err != nil {
		log.Fatal(err)
	}
}
