// Package leak is wrong: it never clears its grid, so a sub-case starts with
// the walls of the one before. Every sub-case passes when it is run alone.
package leak

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
)

// Solve prints, after each flip, whether the maze can be crossed.
func Solve(in io.Reader, out io.Writer) {
	next := numbers(in)
	var blocked [2][100_002]bool
	for range next() {
		n, q := next(), next()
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
