//go:build unix

package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A watchSession is one run of `judge test --watch` in a folder of its own.
type watchSession struct {
	t     *testing.T
	dir   string
	cmd   *exec.Cmd
	lines *bufio.Scanner
}

// waiting is what the judge prints when a run is over.
const waiting = "waiting for a change"

func (w *watchSession) start(args ...string) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	w.cmd = exec.CommandContext(ctx, "judge", append([]string{"test", "--watch"}, args...)...)
	w.cmd.Dir, w.cmd.Env = w.dir, append(os.Environ(), "JUDGE_CACHE="+w.t.TempDir())
	output, err := w.cmd.StdoutPipe()
	w.check(err)
	w.cmd.Stderr, w.lines = w.cmd.Stdout, bufio.NewScanner(output)
	w.check(w.cmd.Start())
	w.t.Cleanup(func() {
		cancel()
		_ = w.cmd.Wait()
	})
}

func (w *watchSession) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// save writes a file as many editors do: it writes a temporary file and renames it.
func (w *watchSession) save(name, content string) {
	path := filepath.Join(w.dir, name)
	w.check(os.MkdirAll(filepath.Dir(path), 0o777))
	w.check(os.WriteFile(path+"~", []byte(content), 0o666))
	w.check(os.Rename(path+"~", path))
}

// expect reads the output until it has seen each of the texts, in order, and returns all that it read.
func (w *watchSession) expect(texts ...string) (read string) {
	w.t.Helper()
	for len(texts) > 0 && w.lines.Scan() {
		line := w.lines.Text()
		read += line + "\n"
		if strings.Contains(line, texts[0]) {
			texts = texts[1:]
		} else if strings.Contains(line, waiting) {
			break // nothing more will come
		}
	}
	if len(texts) > 0 || strings.Contains(read, "\x1b") {
		w.t.Fatalf("want %q and no escapes in:\n%s", texts, read)
	}
	return read
}

// interrupt sends Ctrl-C, and checks that the judge reports it and exits with status 130.
func (w *watchSession) interrupt() {
	w.check(w.cmd.Process.Signal(os.Interrupt))
	w.expect("interrupted")
	_ = w.cmd.Wait() // the exit status is checked below
	if w.cmd.ProcessState.ExitCode() != 130 {
		w.t.Errorf("after Ctrl-C: %v, want exit status 130", w.cmd.ProcessState)
	}
}

func TestWatchFollowsAProblem(t *testing.T) {
	t.Parallel()
	w := &watchSession{t: t, dir: t.TempDir()}
	w.save("go.mod", "module m\n")
	w.save("problems/p/problem.toml", "time_limt = 600\n")
	w.save("problems/p/solve.go", `package p; import "m/lib"; func main() { lib.Print() }`)
	w.start("p")
	w.expect("time_limt", waiting)

	w.save("problems/p/problem.toml", "time_limit = 600\n")
	w.expect("problem.toml changed", "no cases", waiting)
	w.save("cases/p/new/1.out", "1\n")
	w.save("cases/p/new/1.in", "\n")
	w.expect("there is no folder", "CE", waiting)

	// This program loops forever, and its time limit is ten minutes. The next save must end its run.
	w.save("lib/lib.go", `package lib; func Print() { for {} }`)
	w.expect("lib.go changed", "p  ref")
	w.save("lib/lib.go", `package lib; import "os"; func Print() { os.Stdout.WriteString("1") }`)
	if read := w.expect("lib.go changed", "AC  1 of 1", waiting); strings.Contains(read, "JE") {
		t.Errorf("a run that was cut short gave a verdict:\n%s", read)
	}
	w.save("problems/p/format.txt", "((\n")
	w.expect("format.txt changed", "format.txt:1", waiting)
	w.interrupt()
}

func TestWatchIgnoresItsOwnWrites(t *testing.T) {
	t.Parallel()
	w := &watchSession{t: t, dir: t.TempDir()}
	w.save("1.in", "2\n1\n2\n")
	w.save("1.out", "1\n2\n")
	w.save("a.sh", "read t; while read x; do echo 1; done")
	w.start("-d", ".", "-c", "cp a.sh built && sh built", "-j", "1", "--save", "--junit", "report.xml")
	if read := w.expect("saved as regression/01", waiting); strings.Contains(read, "changed") {
		t.Errorf("the first run was not the only one:\n%s", read)
	}
	w.save(".a.sh.swp", "an editor's swap file")
	w.save("a.sh", "read t; cat")
	if read := w.expect("a.sh changed", "AC  2 of 2", waiting); strings.Count(read, "changed") != 1 {
		t.Errorf("one save, and several runs:\n%s", read)
	}
	w.interrupt()
}
