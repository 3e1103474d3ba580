// Package togglemaze solves Toggle Maze in O(N + Q) by counting barriers: pairs
// of blocked cells in opposite rows, at most one column apart.
package togglemaze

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
		// Columns 0 and n+1 stay open, so that every cell has three opposite it.
		blocked := [2][]bool{make([]bool, n+2), make([]bool, n+2)}
		barriers := 0
		for range q {
			row, column := next()-1, next()
			blocked[row][column] = !blocked[row][column]
			change := -1
			if blocked[row][column] {
				change = +1
			}
			for _, opposite := range blocked[1-row][column-1 : column+2] {
				if opposite {
					barriers += change
				}
			}
			if barriers == 0 && !blocked[0][1] && !blocked[1][n] {
				fmt.Fprintln(out, "Yes")
			} else {
				fmt.Fprintln(out, "No")
			}
		}
	}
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
