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

// A pupil is a kind of submission, and the verdict that it must get.
type pupil struct{ extension, verdict, source string }

func diligentPupils() []pupil {
	return []pupil{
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

func unrulyPupils() []pupil {
	const c = "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nchar block[65536];\nint main(void) { "
	return []pupil{
		{".c", "TLE", c + "fork(); for (;;); }"},
		{".c", "OLE", c + "for (;;) write(1, block, sizeof block); }"},
		{".c", "MLE", c + "for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); } }"},
		{".c", "RE", c + "for (int i = 0; i < 100; i++) write(2, block, sizeof block); abort(); }"},
	}
}

// classroom is a workspace with one problem, a folder of submissions, and its own cache and temporary folder.
type classroom struct {
	testing.TB
	judge, dir string
	want       map[string]string // each submission's verdict
	peakKiB    int               // the most that a grader was seen to hold
}

func newClassroom(tb testing.TB, settings string, cases int, pupils []pupil) *classroom {
	c := &classroom{TB: tb, judge: buildJudge(tb), dir: tb.TempDir(), want: map[string]string{}}
	c.write("tmp/.keep", "")
	c.write("problems/sum/problem.toml", settings)
	for i := 1; i <= cases; i++ {
		c.write(fmt.Sprintf("cases/sum/%d.in", i), fmt.Sprintln(i, i))
		c.write(fmt.Sprintf("cases/sum/%d.out", i), fmt.Sprintln(2*i))
	}
	for i, p := range pupils {
		name := fmt.Sprintf("s%03d%s", i, p.extension)
		c.write("class/"+name, p.source+"\n")
		c.want[name] = p.verdict
	}
	return c
}

func (c *classroom) write(name, content string) {
	path := filepath.Join(c.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		c.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		c.Fatal(err)
	}
}

// grading is one `judge grade`.
type grading struct {
	*classroom
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
	ended          chan struct{}
}

func (c *classroom) start(flags ...string) *grading {
	g := &grading{classroom: c, ended: make(chan struct{})}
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

// watch samples the grader's memory until it ends or enough holds, and reports whether it ended.
// The kernel's figure at exit would not do: it includes the submissions'.
func (g *grading) watch(enough func() bool) (ended bool) {
	for !enough() {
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

// finish requires the right verdict for each submission, and returns those of all the cases.
func (g *grading) finish() map[string][]string {
	g.Helper()
	g.watch(func() bool { return false })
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

// stop signals a grading once it has begun to keep the results of so many submissions, and returns its exit status.
func (g *grading) stop(signal syscall.Signal, submissions int) int {
	g.Helper()
	if g.watch(func() bool {
		pages, _ := os.ReadDir(filepath.Join(g.dir, "cache", "grades"))
		return len(pages) >= submissions
	}) {
		g.Fatalf("it ended before it could be stopped\n%s", &g.stderr)
	}
	if err := syscall.Kill(-g.cmd.Process.Pid, signal); err != nil { // its group, as a terminal does
		g.Fatal(err)
	}
	<-g.ended
	return g.cmd.ProcessState.ExitCode()
}

func (g *grading) requireResumed() {
	g.Helper()
	if !strings.Contains(g.stderr.String(), "resumed") {
		g.Errorf("nothing was resumed\n%s", &g.stderr)
	}
}

func (c *classroom) forget() {
	if err := os.RemoveAll(filepath.Join(c.dir, "cache", "grades")); err != nil {
		c.Fatal(err)
	}
}

// requireQuiet waits for the end of every process that runs this judge or names this workspace.
func (c *classroom) requireQuiet() {
	c.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		var left []string
		processes, _ := filepath.Glob("/proc/[0-9]*")
		for _, process := range processes {
			binary, _ := os.Readlink(process + "/exe")
			if command, _ := os.ReadFile(process + "/cmdline"); binary == c.judge || bytes.Contains(command, []byte(c.dir)) {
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

func (c *classroom) requireSame(when string, want, got map[string][]string) {
	c.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		c.Errorf("%s, the cases' verdicts differ (-want +got):\n%s", when, diff)
	}
	c.requireQuiet()
}

func TestGradeSurvivesSignalsAndCompany(t *testing.T) {
	t.Parallel()
	diligent := diligentPupils()
	pupils := append([]pupil{diligent[0], diligent[2]}, unrulyPupils()...)
	c := newClassroom(t, "time_limit = 0.25\nmemory_limit = 16\noutput_limit = 8\n", 2, pupils)

	one, other := c.start("-j", "2"), c.start("-j", "1")
	want := one.finish()
	c.requireSame("beside another grader", want, other.finish())

	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGKILL: -1} {
		c.forget()
		// The third submission loops, so the signal finds it running.
		if got := c.start("-j", "1").stop(signal, 2); got != status {
			t.Errorf("exit status %d after %v, want %d", got, signal, status)
		}
		c.requireQuiet()
		resumed := c.start("-j", "1")
		c.requireSame("after "+signal.String(), want, resumed.finish())
		resumed.requireResumed()
	}
}

// BenchmarkGradeClass grades 200 submissions in seven languages, a tenth of them unruly. It fails
// unless -j 1, -j 2 and a killed and resumed run agree, leave nothing running and stay under 100 MiB.
func BenchmarkGradeClass(b *testing.B) {
	diligent, unruly := diligentPupils(), unrulyPupils()
	var pupils []pupil
	for i := range 20 {
		pupils = append(append(pupils, diligent...), unruly[i%len(unruly)])
	}
	c := newClassroom(b, "time_limit = 1\nmemory_limit = 128\noutput_limit = 16\n", 5, pupils)
	want := c.start("-j", "2").finish() // builds them all, so that the timed runs compare like with like
	timed := func(jobs string) time.Duration {
		start := time.Now()
		got := c.start("-j", jobs, "--fresh").finish()
		defer c.requireSame("at -j "+jobs, want, got)
		return time.Since(start)
	}

	var serial, parallel, finished time.Duration
	for b.Loop() {
		serial, parallel = serial+timed("1"), parallel+timed("2")
		c.forget()
		c.start("-j", "2").stop(syscall.SIGKILL, len(pupils)/2)
		c.requireQuiet()
		resumed := c.start("-j", "2")
		c.requireSame("after a kill", want, resumed.finish())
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
	noisy := pupil{".c", "RE", "#include <unistd.h>\nchar block[65536];\nint main(void) { write(2, block, sizeof block); return 1; }"}
	c := newClassroom(b, "", 50, slices.Repeat([]pupil{noisy}, 200))
	for b.Loop() {
		c.start("--fresh", "--csv", "r.csv", "--junit", "r.xml", "--html", "r.html").finish()
	}
	b.ReportMetric(float64(c.peakKiB)/1024, "judge-MiB")
}
