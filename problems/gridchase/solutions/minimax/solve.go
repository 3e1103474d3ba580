// Package minimax is the oracle for Grid Chase: it tries every move of both
// players.
package minimax

import (
	"fmt"
	"io"
)

// Solve prints, for each sub-case, whether the thief escapes.
func Solve(in io.Reader, out io.Writer) {
	known := outcomes{}
	var t int
	fmt.Fscan(in, &t)
	for range t {
		var n, m, x, y, a, b int32
		fmt.Fscan(in, &n, &m, &x, &y, &a, &b)
		if known.escapes(position{thief: cell{n - x, m - y}, officer: cell{n - a, m - b}}) {
			fmt.Fprintln(out, "YES")
		} else {
			fmt.Fprintln(out, "NO")
		}
	}
}

// A cell is given by how many rows lie below it and how many columns to its right, so the exit is {0, 0}.
// Nobody moves up or left, so a position described this way has the same outcome on a grid of any size.
type cell struct{ below, right int32 }

func (c cell) moved(by cell) (to cell, inside bool) {
	to = cell{c.below - by.below, c.right - by.right}
	return to, to.below >= 0 && to.right >= 0
}

type position struct{ thief, officer cell }

// outcomes remembers, for positions with the thief to move, whether he escapes.
type outcomes map[position]bool

// maxOutcomes limits the remembered positions, so that a large grid runs out of time and not out of memory.
const maxOutcomes = 1 << 18

// escapes reports whether the thief, who is to move, can force a win.
func (known outcomes) escapes(p position) bool {
	wins, ok := known[p]
	if ok {
		return wins
	}
	for _, by := range [...]cell{{1, 0}, {0, 1}} {
		to, inside := p.thief.moved(by)
		if inside && to != p.officer && (to == cell{} || !known.catches(position{to, p.officer})) {
			wins = true
			break
		}
	}
	if len(known) == maxOutcomes {
		clear(known)
	}
	known[p] = wins
	return wins
}

// catches reports whether the officer, who is to move, can force a win.
func (known outcomes) catches(p position) bool {
	for _, by := range [...]cell{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		if to, inside := p.officer.moved(by); inside && !known.escapes(position{p.thief, to}) {
			return true
		}
	}
	return false
}
