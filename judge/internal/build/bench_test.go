package build

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkGo times an isolated build as a ratio to `go build` of the same package.
func BenchmarkGo(b *testing.B) {
	for _, edits := range []bool{false, true} {
		b.Run(fmt.Sprint("edited=", edits), func(b *testing.B) {
			source := goSolve("main", `"os"`, goDouble) + "func main() { Solve(os.Stdin, os.Stdout) }\n"
			dir := files{"go.mod": "module m\ngo 1.22\n", "a.go": source}.write(b)
			options, binary := newBuilder(b, "").options, filepath.Join(b.TempDir(), "a")
			var ours, theirs time.Duration
			round := func() {
				if edits {
					files{"a.go": source + fmt.Sprintf("func init() { print(%d) }", time.Now().UnixNano())}.writeTo(b, dir)
				}
				start := time.Now()
				mustBuild(b, New(options), Source{Path: dir})
				ours += time.Since(start)
				start = time.Now()
				must(b, exec.Command("go", "build", "-C", dir, "-buildvcs=false", "-ldflags=-s -w", "-o", binary).Run())
				theirs += time.Since(start)
			}
			round()
			ours, theirs = 0, 0
			for b.Loop() {
				round()
			}
			b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
			b.ReportMetric(float64(ours)/float64(theirs), "x-go-build")
		})
	}
}
