package compare

import (
	"fmt"
	"testing"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/harness/harnesstest"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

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
	problem := harnesstest.Open(b, map[string]string{
		"problems/p/solutions/itself/solve.go": fmt.Sprintf(spin, 100),
		"problems/p/solutions/slower/solve.go": fmt.Sprintf(spin, 130),
		"cases/p/heavy.in":                     "8000000\n",
		"cases/p/heavy.out":                    "true\n",
	}, harness.Options{Isolate: harness.IsolateAuto})
	for _, name := range []string{"itself", "slower"} {
		b.Run(name, func(b *testing.B) {
			comparison, err := New(b.Context(), problem, "itself", name)
			if err != nil {
				b.Fatal(err)
			}
			alarms, verdicts := 0, map[SpeedVerdict]int{}
			for b.Loop() {
				result, err := comparison.Run(b.Context(), Options{MaxSlowdown: 0.1, TimeFor: 2 * time.Second, Progress: silent{}})
				if err != nil || result.Finding != nil {
					b.Fatalf("got the difference %v and the error %v", result.Finding, err)
				}
				verdicts[result.Speed.Verdict]++
				if !result.OK() {
					alarms++
				}
			}
			b.ReportMetric(float64(alarms), "alarms")
			for _, v := range []SpeedVerdict{Faster, Slower, Same, Inconclusive} {
				b.ReportMetric(float64(verdicts[v]), string(v))
			}
		})
	}
}

type silent struct{}

func (silent) Searching(search.Tally)         {}
func (silent) Shrinking(verdict.Verdict, int) {}
func (silent) Judging(string, int, int)       {}
func (silent) Timing(int)                     {}
func (silent) UsingDraft(*harness.Draft)      {}
