// Command open prints a maze that can be crossed after most of its flips. The format cannot
// make one: random flips soon block the way, and every later answer is then No.
package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
)

type cell struct{ row, column int }

func main() {
	n, q := flag.Int("n", 100_000, "columns"), flag.Int("q", 100_000, "flips")
	ends := flag.Bool("ends", false, "keep near the ends, and to the columns that a 16-bit index confuses with those")
	seed := flag.Uint64("seed", 0, "")
	flag.Parse()

	random := rand.New(rand.NewPCG(*seed, 0))
	blocked := map[cell]bool{}
	leavesWayOpen := func(c cell) bool {
		other := 3 - c.row
		inBarrier := blocked[cell{other, c.column - 1}] || blocked[cell{other, c.column}] || blocked[cell{other, c.column + 1}]
		return !blocked[c] || c != cell{1, 1} && c != cell{2, *n} && !inBarrier
	}
	var inTheWay []cell
	input := fmt.Appendf(nil, "1\n%d %d\n", *n, *q)
	for range *q {
		c := cell{1 + random.IntN(2), 1 + random.IntN(*n)}
		if len(inTheWay) > 0 && random.IntN(4) > 0 {
			c = inTheWay[random.IntN(len(inTheWay))]
		} else if *ends {
			in := random.IntN(4) + random.IntN(2)<<16
			c.column = []int{1 + in, *n - in}[random.IntN(2)]
		}
		blocked[c] = !blocked[c]
		inTheWay = slices.DeleteFunc(append(inTheWay, c), leavesWayOpen)
		input = fmt.Appendln(input, c.row, c.column)
	}
	os.Stdout.Write(input)
}
