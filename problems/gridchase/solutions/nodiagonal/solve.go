// Package nodiagonal is wrong: its officer never moves diagonally.
package nodiagonal

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
)

// Solve prints, for each sub-case, whether the thief escapes.
func Solve(in io.Reader, out io.Writer) {
	next := numbers(in)
	for range next() {
		n, m := next(), next()
		x, y := next(), next()
		a, b := next(), next()
		thiefMoves := (n - x) + (m - y)
		officerMoves := (n - a) + (m - b)
		if thiefMoves <= officerMoves {
			fmt.Fprintln(out, "YES")
		} else {
			fmt.Fprintln(out, "NO")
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
