package compare

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

// spin does a percentage of the work that its input asks for.
const spin = `package spin

import (
	"fmt"
	"io"
)

func Solve(in io.Reader, out io.Writer) {
	var n, x uint64
	fmt.Fscan(in, &n)
	for range n * %d / 100 {
		x = (x^x>>7)*6364136223846793005 + 1
	}
	fmt.Fprintln(out, x != 0)
}
`

// BenchmarkAlarms counts how often a comparison fails: a program against itself, which should
// be at most 1 time in 100, and against one with 30% more work, which should be 19 times in 20.
// Give the count with -benchtime, as in 100x. Timing has a fifth of the command's budget.
func BenchmarkAlarms(b *testing.B) {
	problem := spinProblem(b)
	for _, name := range []string{"itself", "slower"} {
		b.Run(name, func(b *testing.B) {
			comparison, err := New(b.Context(), problem, "itself", name)
			if err != nil {
				b.Fatal(err)
			}
			alarms, verdicts := 0, map[Pace]int{}
			for b.Loop() {
				result, err := comparison.Run(b.Context(), Options{MaxSlowdown: 0.1, TimeFor: 2 * time.Second, Progress: silent{}})
				if err != nil || result.Difference != nil {
					b.Fatalf("got the difference %v and the error %v", result.Difference, err)
				}
				if verdicts[result.Speed.Verdict]++; !result.OK() {
					alarms++
				}
			}
			b.ReportMetric(float64(alarms), "alarms")
			for _, pace := range []Pace{Faster, Slower, Same, Inconclusive} {
				b.ReportMetric(float64(verdicts[pace]), string(pace))
			}
		})
	}
}

func spinProblem(b *testing.B) *harness.Problem {
	b.Setenv("JUDGE_CACHE", b.TempDir())
	root := b.TempDir()
	must := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	for name, content := range map[string]string{
		"problems/spin/solutions/itself/solve.go": fmt.Sprintf(spin, 100),
		"problems/spin/solutions/slower/solve.go": fmt.Sprintf(spin, 130),
		"cases/spin/heavy.in":                     "8000000\n",
		"cases/spin/heavy.out":                    "true\n",
	} {
		path := filepath.Join(root, name)
		must(os.MkdirAll(filepath.Dir(path), 0o777))
		must(os.WriteFile(path, []byte(content), 0o666))
	}
	w, err := workspace.Find(root)
	must(err)
	stored, err := w.Problem("spin")
	must(err)
	h, err := harness.New(w, harness.Options{Isolate: harness.IsolateAuto})
	must(err)
	problem, err := h.Open(stored)
	must(err)
	return problem
}

type silent struct{}

func (silent) Searching(stress.Tally)         {}
func (silent) Shrinking(verdict.Verdict, int) {}
func (silent) Judging(string, int, int)       {}
func (silent) Timing(int)                     {}
