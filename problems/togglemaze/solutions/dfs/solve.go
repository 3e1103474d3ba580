// Package dfs is the oracle for Toggle Maze: it searches the maze after every
// flip, in O(NQ).
package dfs

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
)

// Solve prints, after each flip, whether the maze can be crossed.
func Solve(in io.Reader, out io.Writer) {
	next := numbers(in)
	for range next() {
		n, q := next(), next()
		m := maze{columns: n, blocked: make([][2]bool, n), seen: make([][2]bool, n)}
		for range q {
			row, column := next()-1, next()-1
			m.blocked[column][row] = !m.blocked[column][row]
			clear(m.seen)
			if m.leadsOut(0, 0) {
				fmt.Fprintln(out, "Yes")
			} else {
				fmt.Fprintln(out, "No")
			}
		}
	}
}

type maze struct {
	columns       int
	blocked, seen [][2]bool // by column, then row
}

// leadsOut reports whether the exit can be reached from this cell through open cells that have not been seen.
func (m *maze) leadsOut(row, column int) bool {
	if column < 0 || column >= m.columns || m.blocked[column][row] || m.seen[column][row] {
		return false
	}
	m.seen[column][row] = true
	return row == 1 && column == m.columns-1 ||
		m.leadsOut(row, column+1) || m.leadsOut(1-row, column) || m.leadsOut(row, column-1)
}

// numbers returns a function that reads the next integer. It is several times
// faster than fmt.Fscan.
func numbers(in io.Reader) func() int {
	words := bufio.NewScanner(in)
	words.Split(bufio.ScanWords)
	return func() int {
		words.Scan()
		n, _ := strconv.Atoi(words.Text())
		return n
	}
}
