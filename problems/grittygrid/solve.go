// Package grittygrid solves Gritty Grid by parity: every step changes the distance
// between Alice and Bob from even to odd, or from odd to even.
package grittygrid

import (
	"fmt"
	"io"
)

// Solve prints, for each sub-case, whether Alice and Bob can meet.
func Solve(in io.Reader, out io.Writer) {
	var t int
	fmt.Fscan(in, &t)
	for range t {
		var n, m, x, y int
		fmt.Fscan(in, &n, &m, &x, &y)
		distance := (n - 1) + (m - 1)
		if x%2 == distance%2 || (x+y)%2 == 1 {
			fmt.Fprintln(out, "Yes")
		} else {
			fmt.Fprintln(out, "No")
		}
	}
}
