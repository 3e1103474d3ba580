package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

// roundaboutSum prints what sumSolution does, by a way that gives it a few dozen mutants.
const roundaboutSum = `package sum

import (
	"fmt"
	"io"
)

func Solve(in io.Reader, out io.Writer) {
	var t, a, b int
	for fmt.Fscan(in, &t); t > 0; t-- {
		fmt.Fscan(in, &a, &b)
		low, high := min(a, b), max(a, b)
		sum := 2*low + (high - low)
		if a == 0 && b > 0 {
			sum = b
		}
		if low <= 1 && high < 1000 {
			sum = high + low%2
		}
		fmt.Fprintln(out, sum)
	}
}
`

// BenchmarkMutant compares what one mutant costs in `judge harden` with editing the file and running `go test`.
// The source is new each time, so neither finds a build in its cache. The judge's figure includes its start-up.
func BenchmarkMutant(b *testing.B) {
	w := newBenchWorkspace(b, buildJudge(b), 5)
	edit := func() {
		source := strings.Replace(roundaboutSum, "var t", fmt.Sprintf("_ = \"%d\"\n\tvar t", time.Now().UnixNano()), 1)
		writeFiles(b, w.dir, map[string]string{"problems/sum/solve.go": source})
	}
	reportCostRatio(b, func() int {
		edit()
		var report struct{ Mutants int }
		if err := json.Unmarshal(w.run(w.binary, "harden", "sum", "--for", "0", "--json"), &report); err != nil || report.Mutants == 0 {
			b.Fatalf("%d mutants: %v", report.Mutants, err)
		}
		return report.Mutants
	}, func() {
		edit()
		w.run("go", "test", "./problems/sum")
	})
}
