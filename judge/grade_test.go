//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// A submission is a student's program for the problem of adding two numbers, and the verdict that it must get.
type submission struct{ extension, verdict, source string }

// ordinarySubmissions are in all seven languages. They keep to the limits, though not all are right.
func ordinarySubmissions() []submission {
	return []submission{
		{".c", "AC", "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }"},
		{".py", "AC", "print(sum(map(int, input().split())))"},
		{".c", "WA", "#include <stdio.h>\nint main(void) { puts(\"2\"); }"},
		{".go", "AC", "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }"},
		{".cpp", "AC", "#include <cstdio>\nint main() { int a, b; std::scanf(\"%d %d\", &a, &b); std::printf(\"%d\\n\", a + b); }"},
		{".js", "AC", "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number); console.log(a + b)"},
		{".rs", "AC", "fn main() { let s = std::io::read_to_string(std::io::stdin()).unwrap();\n" +
			"println!(\"{}\", s.split_whitespace().map(|x| x.parse::<i32>().unwrap()).sum::<i32>()); }"},
		{".java", "AC", "class Main { public static void main(String[] x) { var in = new java.util.Scanner(System.in);\n" +
			"System.out.println(in.nextInt() + in.nextInt()); } }"},
		{".c", "CE", "int main( {"},
	}
}

// limitBreakersInC each break one limit, or crash after flooding stderr.
func limitBreakersInC() []submission {
	const c = "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nchar block[65536];\nint main(void) { "
	return []submission{
		{".c", "TLE", c + "fork(); for (;;); }"},
		{".c", "OLE", c + "for (;;) write(1, block, sizeof block); }"},
		{".c", "MLE", c + "for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); } }"},
		{".c", "RE", c + "for (int i = 0; i < 100; i++) write(2, block, sizeof block); abort(); }"},
	}
}

// submissionsInGo are a right one, a wrong one, and then the same four kinds as limitBreakersInC.
func submissionsInGo() []submission {
	program := func(imports, body string) string {
		return "package main\nimport (" + imports + ")\nfunc main() {\n" + body + "\n}"
	}
	return []submission{
		{".go", "AC", program(`"fmt"`, `var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b)`)},
		{".go", "WA", program(`"fmt"`, `fmt.Println(2)`)},
		{".go", "TLE", program(`"os"; "os/exec"`, `
			isParent := len(os.Args) == 1
			if isParent && exec.Command(os.Args[0], "child").Start() != nil { os.Exit(1) }
			for {}`)},
		{".go", "OLE", program(`"os"`, `for block := make([]byte, 65536); ; { os.Stdout.Write(block) }`)},
		{".go", "MLE", program(`"bytes"`, `for kept := [][]byte{}; ; { kept = append(kept, bytes.Repeat([]byte{1}, 1<<20)) }`)},
		{".go", "RE", program(`"os"`, `block := make([]byte, 65536); for range 100 { os.Stderr.Write(block) }; panic(1)`)},
	}
}

// A classroom is a workspace with one problem, a folder of submissions, and its own cache and temporary folder.
type classroom struct {
	testing.TB
	judge, dir string
	want       map[string]string // each submission's verdict
	peakKiB    int               // the most memory that any grader was seen to use
}

func newClassroom(tb testing.TB, settings string, cases int, submissions []submission) *classroom {
	c := &classroom{TB: tb, judge: buildJudge(tb), dir: tb.TempDir(), want: map[string]string{}}
	files := map[string]string{"tmp/.keep": "", "problems/sum/problem.toml": settings}
	for i := 1; i <= cases; i++ {
		files[fmt.Sprintf("cases/sum/%d.in", i)] = fmt.Sprintln(i, i)
		files[fmt.Sprintf("cases/sum/%d.out", i)] = fmt.Sprintln(2 * i)
	}
	for i, s := range submissions {
		name := fmt.Sprintf("s%03d%s", i, s.extension)
		files["class/"+name] = s.source + "\n"
		c.want[name] = s.verdict
	}
	writeFiles(tb, c.dir, files)
	return c
}

// A grader is one `judge grade` process.
type grader struct {
	*classroom
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
	ended          chan struct{}
}

// start begins to grade the class, and returns without waiting.
func (c *classroom) start(flags ...string) *grader {
	g := &grader{classroom: c, ended: make(chan struct{})}
	g.cmd = exec.CommandContext(c.Context(), c.judge, append([]string{"grade", "sum", "class", "--json"}, flags...)...)
	g.cmd.Dir, g.cmd.Stdout, g.cmd.Stderr = c.dir, &g.stdout, &g.stderr
	g.cmd.Env = append(os.Environ(), "JUDGE_CACHE="+filepath.Join(c.dir, "cache"), "TMPDIR="+filepath.Join(c.dir, "tmp"))
	g.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := g.cmd.Start(); err != nil {
		c.Fatal(err)
	}
	go func() {
		defer close(g.ended)
		_ = g.cmd.Wait() // the callers look at ProcessState
	}()
	return g
}

// waitUntil waits until the condition holds or the grader ends, and reports whether it ended. Meanwhile it samples
// the grader's peak memory. The figure that the kernel reports at exit would include the submissions' memory.
func (g *grader) waitUntil(condition func() bool) (ended bool) {
	for !condition() {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", g.cmd.Process.Pid))
		if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
			kib, _ := strconv.Atoi(strings.Fields(rest)[0])
			g.peakKiB = max(g.peakKiB, kib)
		}
		select {
		case <-g.ended:
			return true
		case <-time.After(5 * time.Millisecond):
		}
	}
	return false
}

// finish waits for the grader to end, and requires the right verdict for each submission.
// It returns the verdicts of the cases, by submission.
func (g *grader) finish() map[string][]string {
	g.Helper()
	g.waitUntil(func() bool { return false })
	var document struct {
		Runs []struct {
			Submission, Verdict string
			Cases               []struct{ Verdict string }
		}
	}
	if err := json.Unmarshal(g.stdout.Bytes(), &document); err != nil || !g.cmd.ProcessState.Success() {
		g.Fatalf("%v, %v\n%s", g.cmd.ProcessState, err, &g.stderr)
	}
	got, cases := map[string]string{}, map[string][]string{}
	for _, run := range document.Runs {
		got[run.Submission] = run.Verdict
		for _, c := range run.Cases {
			cases[run.Submission] = append(cases[run.Submission], c.Verdict)
		}
	}
	if diff := cmp.Diff(g.want, got); diff != "" {
		g.Fatalf("verdicts (-want +got):\n%s", diff)
	}
	return cases
}

// stop waits until the grader has saved results for the given number of submissions, sends it the signal, and
// returns its exit status.
func (g *grader) stop(signal syscall.Signal, submissions int) int {
	g.Helper()
	if g.waitUntil(func() bool {
		saved, _ := os.ReadDir(filepath.Join(g.dir, "cache", "grades"))
		return len(saved) >= submissions
	}) {
		g.Fatalf("it ended before it could be stopped\n%s", &g.stderr)
	}
	if err := syscall.Kill(-g.cmd.Process.Pid, signal); err != nil { // to its whole process group, as Ctrl-C does
		g.Fatal(err)
	}
	<-g.ended
	return g.cmd.ProcessState.ExitCode()
}

func (g *grader) requireResumed() {
	g.Helper()
	if !strings.Contains(g.stderr.String(), "resumed") {
		g.Errorf("nothing was resumed\n%s", &g.stderr)
	}
}

func (c *classroom) deleteSavedResults() {
	if err := os.RemoveAll(filepath.Join(c.dir, "cache", "grades")); err != nil {
		c.Fatal(err)
	}
}

// requireNoProcessLeft waits until no process runs this judge or has this workspace in its command line.
func (c *classroom) requireNoProcessLeft() {
	c.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		var left []string
		processes, _ := filepath.Glob("/proc/[0-9]*")
		for _, process := range processes {
			binary, _ := os.Readlink(process + "/exe")
			command, _ := os.ReadFile(process + "/cmdline")
			if binary == c.judge || bytes.Contains(command, []byte(c.dir)) {
				left = append(left, string(command))
			}
		}
		if len(left) == 0 {
			return
		}
		if time.Now().After(deadline) {
			c.Fatalf("still running: %q", left)
		}
	}
}

// requireSameVerdicts requires that two graders gave every case the same verdict, and left no process running.
func (c *classroom) requireSameVerdicts(when string, want, got map[string][]string) {
	c.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		c.Errorf("%s, the cases' verdicts differ (-want +got):\n%s", when, diff)
	}
	c.requireNoProcessLeft()
}

func TestGradeGivesTheSameVerdictsWhenConcurrentOrResumed(t *testing.T) {
	t.Parallel()
	c := newClassroom(t, "time_limit = 0.25\nmemory_limit = 16\noutput_limit = 8\n", 2, submissionsInGo())

	one, other := c.start("-j", "2"), c.start("-j", "1")
	want := one.finish()
	if got := len(want["s000.go"]); got != 2 {
		t.Fatalf("the first submission has %d case results, want 2", got)
	}
	c.requireSameVerdicts("beside another grader", want, other.finish())

	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGKILL: -1} {
		c.deleteSavedResults()
		// The third submission loops, so the signal finds it running.
		if got := c.start("-j", "1").stop(signal, 2); got != status {
			t.Errorf("exit status %d after %v, want %d", got, signal, status)
		}
		c.requireNoProcessLeft()
		resumed := c.start("-j", "1")
		c.requireSameVerdicts("after "+signal.String(), want, resumed.finish())
		resumed.requireResumed()
	}
}

// BenchmarkGradeClass grades 200 submissions in seven languages, a tenth of which break a limit or crash. It fails
// unless -j 1, -j 2 and a killed and resumed run agree, leave nothing running and stay under 100 MiB.
func BenchmarkGradeClass(b *testing.B) {
	skipUnlessInstalled(b, "gcc", "g++", "python3", "node", "rustc", "javac")
	ordinary, limitBreakers := ordinarySubmissions(), limitBreakersInC()
	var submissions []submission
	for i := range 20 {
		submissions = append(append(submissions, ordinary...), limitBreakers[i%len(limitBreakers)])
	}
	c := newClassroom(b, "time_limit = 1\nmemory_limit = 128\noutput_limit = 16\n", 5, submissions)
	want := c.start("-j", "2").finish() // this run builds them all, so that no timed run has to
	timed := func(jobs string) time.Duration {
		start := time.Now()
		got := c.start("-j", jobs, "--fresh").finish()
		defer c.requireSameVerdicts("at -j "+jobs, want, got)
		return time.Since(start)
	}

	var serial, parallel, finished time.Duration
	for b.Loop() {
		serial, parallel = serial+timed("1"), parallel+timed("2")
		c.deleteSavedResults()
		c.start("-j", "2").stop(syscall.SIGKILL, len(submissions)/2)
		c.requireNoProcessLeft()
		resumed := c.start("-j", "2")
		c.requireSameVerdicts("after a kill", want, resumed.finish())
		resumed.requireResumed()

		start := time.Now()
		c.start("-j", "2").finish()
		finished += time.Since(start)
	}
	if c.peakKiB >= 100<<10 {
		b.Errorf("the judge held %d KiB", c.peakKiB)
	}
	b.ReportMetric(float64(serial)/float64(b.N), "ns/op")
	b.ReportMetric(float64(parallel)/float64(serial), "j2/j1")
	b.ReportMetric(float64(finished)/float64(serial), "all-resumed/j1")
	b.ReportMetric(float64(c.peakKiB)/1024, "judge-MiB")
}

// BenchmarkGradeNoisyClass has 200 submissions flood stderr and crash on each of 50 cases, with every report on.
func BenchmarkGradeNoisyClass(b *testing.B) {
	skipUnlessInstalled(b, "gcc")
	noisy := submission{".c", "RE", "#include <unistd.h>\nchar block[65536];\nint main(void) { write(2, block, sizeof block); return 1; }"}
	c := newClassroom(b, "", 50, slices.Repeat([]submission{noisy}, 200))
	for b.Loop() {
		c.start("--fresh", "--csv", "r.csv", "--junit", "r.xml", "--html", "r.html").finish()
	}
	b.ReportMetric(float64(c.peakKiB)/1024, "judge-MiB")
}
