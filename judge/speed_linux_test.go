package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Each benchmark here runs the real binary and a baseline alternately, and reports the ratio of their median times.
// docs/performance.md has the figures.

const sumSolution = `package sum

import (
	"fmt"
	"io"
)

func Solve(in io.Reader, out io.Writer) {
	var t, a, b int
	for fmt.Fscan(in, &t); t > 0; t-- {
		fmt.Fscan(in, &a, &b)
		fmt.Fprintln(out, a+b)
	}
}
`

const sumInC = `#include <stdio.h>
int main(void) {
	long t, a, b;
	for (scanf("%ld", &t); t--; printf("%ld\n", a + b)) scanf("%ld %ld", &a, &b);
}
`

const sumMain = `package main

import (
	"bufio"
	"os"

	"bench/problems/sum"
)

func main() {
	out := bufio.NewWriter(os.Stdout)
	sum.Solve(bufio.NewReader(os.Stdin), out)
	out.Flush()
}
`

// sumTest does not import judgetest, which would make the baseline slower to link.
const sumTest = `package sum

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSolve(t *testing.T) {
	inputs, _ := filepath.Glob("../../cases/sum/*.in")
	for _, path := range inputs {
		input, _ := os.ReadFile(path)
		want, _ := os.ReadFile(strings.TrimSuffix(path, ".in") + ".out")
		var got bytes.Buffer
		if Solve(bytes.NewReader(input), &got); !bytes.Equal(got.Bytes(), want) {
			t.Error(path)
		}
	}
}
`

// A benchWorkspace is a workspace, and a Go module, with one problem: add two numbers.
type benchWorkspace struct {
	testing.TB
	dir, binary string
}

func newBenchWorkspace(b *testing.B, binary string, cases int) benchWorkspace {
	w := benchWorkspace{TB: b, dir: b.TempDir(), binary: binary}
	files := map[string]string{
		"go.mod":                       "module bench\n\ngo 1.26\n",
		"main/main.go":                 sumMain,
		"problems/sum/solve.go":        sumSolution,
		"problems/sum/solve_test.go":   sumTest,
		"problems/sum/solutions/c.c":   sumInC,
		"problems/sum/solutions/too.c": sumInC + "\n",
		"problems/sum/format.txt":      "T cases\nA B\n---\n1 <= T <= 1e5\n0 <= A, B <= 1e9\n",
	}
	for i := range cases {
		files[fmt.Sprintf("cases/sum/%d.in", i)] = fmt.Sprintf("1\n%d 1\n", i)
		files[fmt.Sprintf("cases/sum/%d.out", i)] = fmt.Sprintln(i + 1)
	}
	writeFiles(b, w.dir, files)
	return w
}

func (w benchWorkspace) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = w.dir, append(os.Environ(), "JUDGE_CACHE="+filepath.Join(w.dir, ".cache"))
	return cmd
}

func (w benchWorkspace) run(args ...string) []byte {
	output, err := w.command(args...).CombinedOutput()
	if err != nil {
		w.Fatalf("%v: %v\n%s", args, err, output)
	}
	return output
}

// judge returns a function that runs the judge with these arguments.
func (w benchWorkspace) judge(args ...string) func() {
	return func() { w.run(append([]string{w.binary}, args...)...) }
}

// reportRatio reports the median time of work divided by that of baseline. Each first runs once, untimed.
func reportRatio(b *testing.B, work, baseline func()) {
	reportCostRatio(b, func() int { work(); return 1 }, baseline)
}

// reportCostRatio is reportRatio for work that does the baseline's job several times, and returns how many.
func reportCostRatio(b *testing.B, work func() int, baseline func()) {
	work()
	baseline()
	var times [2][]float64
	for b.Loop() {
		for i, run := range []func() int{work, func() int { baseline(); return 1 }} {
			start := time.Now()
			jobs := run()
			times[i] = append(times[i], time.Since(start).Seconds()*1000/float64(jobs))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[0]), "judge-ms")
	b.ReportMetric(median(times[1]), "baseline-ms")
	b.ReportMetric(median(times[0])/median(times[1]), "ratio")
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func BenchmarkTinyCases(b *testing.B) {
	const cases = 500
	binary := buildJudge(b)
	for _, language := range []struct {
		name, program string
		compile       []string
	}{
		{"go", "ref", []string{"go", "build", "-ldflags=-s -w", "-o", "bare", "./main"}},
		{"c", "c", []string{"gcc", "-O2", "-o", "bare", "problems/sum/solutions/c.c"}},
	} {
		b.Run(language.name, func(b *testing.B) {
			skipUnlessInstalled(b, language.compile[0])
			w := newBenchWorkspace(b, binary, cases)
			w.run(language.compile...)
			reportRatio(b, w.judge("test", "sum", "-s", language.program, "-j", "1", "--isolate", "on"), func() {
				for i := range cases {
					w.spawnAndCompare(filepath.Join(w.dir, "cases", "sum", strconv.Itoa(i)))
				}
			})
		})
	}
}

// spawnAndCompare does the least that a judge could: it runs the program on stem.in and compares with stem.out.
func (w benchWorkspace) spawnAndCompare(stem string) {
	input, err := os.Open(stem + ".in")
	if err != nil {
		w.Fatal(err)
	}
	defer input.Close()
	cmd := exec.Command(filepath.Join(w.dir, "bare"))
	cmd.Stdin = input
	got, err := cmd.Output()
	if want, _ := os.ReadFile(stem + ".out"); err != nil || !bytes.Equal(got, want) {
		w.Fatalf("%s: got %q, %v", stem, got, err)
	}
}

func BenchmarkLargeOutput(b *testing.B) {
	skipUnlessInstalled(b, "cmp")
	binary := buildJudge(b)
	var words, numbers strings.Builder
	for i := uint64(1); words.Len() < 100e6; i++ {
		words.WriteString([]string{"YES\n", "NO\n"}[scrambled(i)%2])
	}
	for i := uint64(1); numbers.Len() < 100e6; i++ {
		numbers.WriteString(strconv.FormatUint(scrambled(i)%1e9, 10) + "\n")
	}
	for _, test := range []struct{ name, expected, lineEnd string }{
		{"identical", numbers.String(), "\n"},
		{"spaced-numbers", numbers.String(), " \n"},
		{"spaced-words", words.String(), " \n"},
	} {
		b.Run(test.name, func(b *testing.B) {
			w := newBenchWorkspace(b, binary, 0)
			writeFiles(b, w.dir, map[string]string{
				"big/1.in": "", "big/1.out": test.expected, "copy": test.expected,
				"printed": strings.ReplaceAll(test.expected, "\n", test.lineEnd),
			})
			args := []string{"test", "-d", "big", "-c", "cat printed"} // the baseline also prints with cat
			reportRatio(b, w.judge(args...), func() { w.run("sh", "-c", "cat copy | cmp - big/1.out") })
			b.ReportMetric(w.peakMiB(nil, args...), "judge-MiB")
		})
	}
}

// scrambled turns consecutive numbers into ones that look random, so that the CPU cannot predict the output.
func scrambled(i uint64) uint64 {
	i *= 0x9e3779b97f4a7c15
	return (i ^ i>>32) * 0xbf58476d1ce4e5b9 >> 24
}

// peakMiB runs the judge and returns its peak memory, sampled from /proc. The figure that the kernel reports at exit
// would be wrong here, because a child's peak starts from that of its parent, and this process holds the test data.
func (w benchWorkspace) peakMiB(stdin io.Reader, args ...string) float64 {
	cmd := w.command(append([]string{w.binary}, args...)...)
	cmd.Stdin = stdin
	if err := cmd.Start(); err != nil {
		w.Fatal(err)
	}
	highWater, peak := regexp.MustCompile(`VmHWM:\s+(\d+)`), 0
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		match := highWater.FindSubmatch(status)
		if match == nil {
			break
		}
		peak, _ = strconv.Atoi(string(match[1]))
		time.Sleep(time.Millisecond)
	}
	if err := cmd.Wait(); err != nil || peak == 0 {
		w.Fatalf("peak of %d KiB: %v", peak, err)
	}
	return float64(peak) / 1024
}

func BenchmarkNothingChanged(b *testing.B) {
	w := newBenchWorkspace(b, buildJudge(b), 5)
	time.Sleep(3 * time.Second) // go test does not cache a run on files that have just been written
	w.run("go", "test", "./problems/sum")
	reportRatio(b, w.judge("test", "sum"), func() {
		if output := w.run("go", "test", "./problems/sum"); !bytes.Contains(output, []byte("(cached)")) {
			b.Fatalf("go test was not cached: %s", output)
		}
	})
}

func BenchmarkAfterEdit(b *testing.B) {
	w := newBenchWorkspace(b, buildJudge(b), 5)
	edited := func(run func()) func() {
		return func() {
			edit := fmt.Sprintf("t > 0 && a != -%d", time.Now().UnixNano())
			writeFiles(b, w.dir, map[string]string{"problems/sum/solve.go": strings.Replace(sumSolution, "t > 0", edit, 1)})
			run()
		}
	}
	reportRatio(b, edited(w.judge("test", "sum")), edited(func() { w.run("go", "test", "./problems/sum") }))
}

func BenchmarkStress(b *testing.B) {
	const (
		rounds    = 300
		generator = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) { srand(atoi(argv[1])); printf("1\n%d %d\n", rand() % 1000000000, rand() % 1000000000); }
`
	)
	skipUnlessInstalled(b, "gcc", "bash", "cmp") // the baseline is a shell loop with a generator in C
	subcases := regexp.MustCompile(`"subcases": ?(\d+)`)
	binary := buildJudge(b)
	for _, language := range []struct {
		name, program, oracle string
		compile               []string
	}{
		{"go", "ref", "main", []string{"go", "build", "-o", "bare", "./main"}},
		{"c", "c", "too", []string{"gcc", "-O2", "-o", "bare", "problems/sum/solutions/c.c"}},
	} {
		b.Run(language.name, func(b *testing.B) {
			w := newBenchWorkspace(b, binary, 1)
			writeFiles(b, w.dir, map[string]string{"gen.c": generator})
			w.run("gcc", "-O2", "-o", "gen", "gen.c")
			w.run(language.compile...)
			loop := fmt.Sprintf(`for i in $(seq %d); do ./gen $i > in; ./bare < in > a; ./bare < in > b; cmp a b || exit; done`, rounds)
			stress := []string{w.binary, "stress", "sum", "-s", language.program, "--oracle", language.oracle, "--json", "--for"}
			w.run(append(stress, "200ms")...)
			var ours, theirs []float64
			for b.Loop() {
				start := time.Now()
				report := w.run(append(stress, "3s")...)
				tried, _ := strconv.ParseFloat(string(subcases.FindSubmatch(report)[1]), 64)
				ours = append(ours, tried/time.Since(start).Seconds())
				start = time.Now()
				w.run("bash", "-c", loop)
				theirs = append(theirs, rounds/time.Since(start).Seconds())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ours), "judge/s")
			b.ReportMetric(median(theirs), "baseline/s")
			b.ReportMetric(median(ours)/median(theirs), "ratio")
		})
	}
}

func BenchmarkLargeWorkspace(b *testing.B) {
	binary := buildJudge(b)
	crowded, alone := newBenchWorkspace(b, binary, 5), newBenchWorkspace(b, binary, 5)
	for i := range 2999 {
		writeFiles(b, crowded.dir, map[string]string{
			fmt.Sprintf("problems/p%d/solve.go", i): sumSolution,
			fmt.Sprintf("cases/p%d/1.in", i):        "0\n",
			fmt.Sprintf("cases/p%d/1.out", i):       "",
		})
	}
	reportRatio(b, crowded.judge("test", "sum"), alone.judge("test", "sum"))
}

func BenchmarkManyCases(b *testing.B) {
	binary := buildJudge(b)
	reportRatio(b, newBenchWorkspace(b, binary, 5000).judge("test", "sum"), newBenchWorkspace(b, binary, 500).judge("test", "sum"))
}
