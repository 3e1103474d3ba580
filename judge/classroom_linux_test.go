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

// A classroom is a workspace with one problem, a folder of submissions, and its own cache and temporary folder.
type classroom struct {
	testing.TB
	judge, dir string
	want       map[string]string // each submission's verdict
	env        []string          // more variables for graders and workers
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

// newClassroomOf200 has classOf200, with every submission built so that no timed run has to build one.
// It also returns the verdicts of their cases.
func newClassroomOf200(tb testing.TB, limitBreakers []submission) (*classroom, map[string][]string) {
	skipUnlessInstalled(tb, "gcc", "g++", "python3", "node", "rustc", "javac")
	c := newClassroom(tb, "time_limit = 1\nmemory_limit = 128\noutput_limit = 16\n", 5, classOf200(limitBreakers))
	return c, c.start("-j", "2").finish()
}

// newShellClassroom has size shell scripts, which are of the kinds in turn. No two are the same.
func newShellClassroom(tb testing.TB, cases, size int, kinds []submission) *classroom {
	class := make([]submission, size)
	for i := range class {
		class[i] = kinds[i%len(kinds)]
		class[i].source += fmt.Sprint(" # ", i)
	}
	c := newClassroom(tb, "", cases, class)
	writeFiles(tb, c.dir, map[string]string{"problems/languages.toml": `sh = {extensions = [".sh"], run = ["sh", "{source}"]}`})
	return c
}

// environment returns that of a judge whose cache is in dir.
func (c *classroom) environment(dir string) []string {
	return slices.Concat(os.Environ(), c.env, []string{"JUDGE_CACHE=" + filepath.Join(dir, "cache"), "TMPDIR=" + filepath.Join(c.dir, "tmp")})
}

// A grader is one `judge grade` process.
type grader struct {
	*classroom
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
	ended          chan struct{}
	wall           time.Duration // how long it ran, once it has ended
}

// start begins to grade the class, and returns without waiting.
func (c *classroom) start(flags ...string) *grader {
	g := &grader{classroom: c, ended: make(chan struct{})}
	g.cmd = exec.CommandContext(c.Context(), c.judge, append([]string{"grade", "sum", "class", "--json"}, flags...)...)
	g.cmd.Dir, g.cmd.Stdout, g.cmd.Stderr = c.dir, &g.stdout, &g.stderr
	g.cmd.Env = c.environment(c.dir)
	g.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	began := time.Now()
	if err := g.cmd.Start(); err != nil {
		c.Fatal(err)
	}
	go func() {
		defer close(g.ended)
		_ = g.cmd.Wait() // the callers look at ProcessState
		g.wall = time.Since(began)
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
		case <-time.After(20 * time.Millisecond): // looking more often would take time from a grader that uses every core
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

// cpu is the time that a grader which has ended used, with its compilers and the submissions.
func (g *grader) cpu() time.Duration {
	return g.cmd.ProcessState.UserTime() + g.cmd.ProcessState.SystemTime()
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

// requireSameVerdicts is requireEqualVerdicts, and also requires that no process is left running.
func (c *classroom) requireSameVerdicts(when string, want, got map[string][]string) {
	c.Helper()
	c.requireEqualVerdicts(when, want, got)
	c.requireNoProcessLeft()
}

// requireEqualVerdicts requires that two graders gave every case the same verdict.
func (c *classroom) requireEqualVerdicts(when string, want, got map[string][]string) {
	c.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		c.Errorf("%s, the cases' verdicts differ (-want +got):\n%s", when, diff)
	}
}
