package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"cpjudge/judge/internal/judging/queue/natstest"
)

// A worker is one `judge worker` process, in a folder of its own that is no workspace.
type worker struct {
	tb  testing.TB
	cmd *exec.Cmd
	log string // the file with all that it has printed
}

// startWorker starts a worker with the classroom's languages, and waits until it is ready. Its cache is empty.
func (c *classroom) startWorker(url, name string, flags ...string) *worker {
	c.Helper()
	dir := c.TempDir()
	w := &worker{tb: c.TB, log: filepath.Join(dir, "log")}
	languages := filepath.Join(c.dir, "problems", "languages.toml")
	if _, err := os.Stat(languages); err == nil {
		flags = append([]string{"--languages", languages}, flags...)
	}
	log, err := os.Create(w.log)
	if err != nil {
		c.Fatal(err)
	}
	defer log.Close()
	w.cmd = exec.Command(c.judge, append([]string{"worker", "--nats", url, "--name", name}, flags...)...)
	w.cmd.Dir, w.cmd.Stdout, w.cmd.Stderr = dir, log, log
	w.cmd.Env = c.environment(dir)
	if err := w.cmd.Start(); err != nil {
		c.Fatal(err)
	}
	c.Cleanup(w.kill)
	eventually(c.TB, name+" is ready", func() bool { return strings.Contains(w.said(), "is ready") })
	return w
}

func (w *worker) said() string {
	log, _ := os.ReadFile(w.log) // startWorker made it
	return string(log)
}

// judged counts the lines of its log that tell of a result.
func (w *worker) judged() int { return strings.Count(w.said(), "  sum  ") }

func (w *worker) kill() {
	_ = w.cmd.Process.Kill() // it may have been stopped already
	_ = w.cmd.Wait()
}

// stop requires that SIGTERM ends the worker with status 0.
func (w *worker) stop() {
	w.tb.Helper()
	_ = w.cmd.Process.Signal(syscall.SIGTERM) // Wait reports a worker that has died
	if err := w.cmd.Wait(); err != nil {
		w.tb.Errorf("after SIGTERM: %v\n%s", err, w.said())
	}
}

// workers returns the names of those that judged for a grader which has ended.
func (g *grader) workers() map[string]bool {
	var document struct{ Runs []struct{ Worker string } }
	if err := json.Unmarshal(g.stdout.Bytes(), &document); err != nil {
		g.Fatal(err)
	}
	names := map[string]bool{}
	for _, run := range document.Runs {
		names[run.Worker] = true
	}
	return names
}

// requireSameVerdictsThroughFailures grades the class on three workers, each with an empty cache. Once
// each has a result, it kills one of them. When half the class is done, it kills the server and starts it again.
func (c *classroom) requireSameVerdictsThroughFailures(want map[string][]string) {
	server := natstest.Start(c.TB)
	var workers []*worker
	for _, name := range []string{"one", "two", "three"} {
		workers = append(workers, c.startWorker(server.URL(), name, "-j", "1"))
	}
	g := c.start("--nats", server.URL(), "--fresh")
	midway := func(reached func() bool) {
		if g.waitUntil(reached) {
			c.Fatalf("the grader ended too soon\n%s", &g.stderr)
		}
	}
	midway(func() bool { return min(workers[0].judged(), workers[1].judged(), workers[2].judged()) > 1 })
	workers[0].kill()
	midway(func() bool { return workers[0].judged()+workers[1].judged()+workers[2].judged() >= len(want)/2 })
	server.Restart()

	got := g.finish()
	workers[1].stop()
	workers[2].stop()
	c.requireSameVerdicts("on workers", want, got)
	if names := g.workers(); len(names) != len(workers) || names[""] {
		c.Errorf("the runs name these workers: %v", names)
	}
	if said := g.stderr.String(); !strings.Contains(said, "lost the server") || strings.Contains(said, "cannot remove") {
		c.Errorf("the grader said:\n%s", said)
	}
}

func TestWorkersGiveTheLocalVerdictsThroughAKillAndARestart(t *testing.T) {
	t.Parallel()
	c := newShellClassroom(t, 1, 30, []submission{
		{".sh", "AC", "sleep 0.1; read a b; echo $((a + b))"},
		{".sh", "WA", "sleep 0.1; echo 0"},
		{".sh", "RE", "sleep 0.1; exit 1"},
	})
	want := c.start("-j", "8").finish()
	c.requireSameVerdictsThroughFailures(want)
}

func TestDeletingAWorkersCacheCostsOnlyTime(t *testing.T) {
	t.Parallel()
	c := newShellClassroom(t, 3, 1, []submission{{".sh", "AC", "sleep 0.3; read a b; echo $((a + b))"}})
	server := natstest.Start(t)
	w := c.startWorker(server.URL(), "only", "-j", "2")
	g := c.start("--nats", server.URL())
	g.waitUntil(func() bool {
		built, _ := filepath.Glob(filepath.Join(w.cmd.Dir, "cache", "builds", "*", "src", "s000.sh"))
		return len(built) > 0
	})
	if err := os.Rename(filepath.Join(w.cmd.Dir, "cache"), filepath.Join(w.cmd.Dir, "deleted")); err != nil {
		t.Fatal(err)
	}
	g.finish()
}

func TestGradeResumesWhatWorkersHaveJudged(t *testing.T) {
	t.Parallel()
	c := newShellClassroom(t, 1, 8, []submission{{".sh", "AC", "sleep 0.1; read a b; echo $((a + b))"}})
	server := natstest.Start(t)
	w := c.startWorker(server.URL(), "only", "-j", "1")
	c.start("--nats", server.URL()).stop(syscall.SIGKILL, 3)
	resumed := c.start("--nats", server.URL())
	want := resumed.finish()
	resumed.requireResumed()

	w.stop()
	alone := c.start("--nats", server.URL())
	c.requireSameVerdicts("with no worker left", want, alone.finish())
	if got := fmt.Sprint(alone.workers()); got != "map[only:true]" {
		t.Errorf("the resumed runs name these workers: %s", got)
	}
}
