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

func TestWatchJudgesOnlyWhatWasSaved(t *testing.T) {
	t.Parallel()
	w := &watchSession{t: t, dir: t.TempDir()}
	const languages = "[sh]\nextensions = ['.sh']\nrun = ['sh', '{source}']\n"
	// add makes a problem with an empty stub appear all at once, as `judge listen` does.
	add := func(name string) {
		w.save("cases/"+name+"/1.in", "\n")
		w.save("cases/"+name+"/1.out", "1\n")
		w.save("new/problem.toml", "time_limit = 600\n")
		w.save("new/solve.sh", "")
		w.check(os.Rename(filepath.Join(w.dir, "new"), filepath.Join(w.dir, "problems", name)))
	}
	expectRuns := func(count int, texts ...string) {
		t.Helper()
		if read := w.expect(append(texts, waiting)...); strings.Count(read, "  ref\n") != count {
			t.Fatalf("want %d runs in:\n%s", count, read)
		}
	}
	w.save("problems/languages.toml", languages)
	w.start("--junit", "report.xml")
	expectRuns(0, "no problems yet")
	for _, name := range []string{"a", "b"} {
		add(name)
		expectRuns(0, "not started, so judged once you save: "+name)
	}
	w.save("problems/a/solve.sh", "echo 1")
	expectRuns(1, "a  ref", "AC")
	w.save("problems/b/solve.sh", "echo 2")
	expectRuns(1, "b  ref", "WA")
	if report, err := os.ReadFile(filepath.Join(w.dir, "report.xml")); strings.Count(string(report), "<testcase") != 2 {
		t.Errorf("the report lacks the problem that was not judged again: %v\n%s", err, report)
	}
	add("c")
	expectRuns(0, "not started, so judged once you save: c")
	w.save("problems/languages.toml", languages+"\n")
	expectRuns(2, "a  ref", "b  ref", "1 of 2 runs accepted")
	w.save("problems/languages.toml", "[sh")
	if read := w.expect("languages.toml:1", waiting); strings.Count(read, "languages.toml:1") != 1 {
		t.Errorf("the error is repeated:\n%s", read)
	}
	w.save("problems/languages.toml", languages)
	expectRuns(2, "a  ref", "b  ref", "1 of 2 runs accepted")

	// A build that lacked a folder is tried again when that is made, though no file has changed.
	w.save("problems/languages.toml", languages+"include = ['../lib']\n")
	expectRuns(2, "there is no folder lib")
	w.check(os.Mkdir(filepath.Join(w.dir, "lib"), 0o777))
	expectRuns(2, "1 of 2 runs accepted")

	// A mistake in one problem does not hold up another.
	w.save("problems/c/problem.toml", "time_limt = 1\n")
	expectRuns(0, "time_limt")
	w.save("problems/b/solve.sh", "echo 1")
	expectRuns(1, "b  ref", "AC")

	// The run of a never ends. Saving b cuts it short, and so it starts again after that of b.
	w.save("problems/a/solve.sh", "while :; do :; done")
	w.expect("a  ref")
	w.save("problems/b/solve.sh", "echo 22")
	w.expect("b  ref", "WA", "a  ref")
	w.interrupt()
}

func TestWatchNoticesANewReferenceAndTheChecker(t *testing.T) {
	t.Parallel()
	w := &watchSession{t: t, dir: t.TempDir()}
	w.save("problems/languages.toml", "[sh]\nextensions = ['.sh']\nrun = ['sh', '{source}']\n")
	w.save("problems/c-one/problem.toml", "")
	w.save("cases/c-one/1.in", "\n")
	w.save("cases/c-one/1.out", "1\n")
	w.save("check.sh", "echo wrong answer >&2; exit 1")
	w.start("c", "--checker", "check.sh")
	w.expect("no reference solution", waiting)
	w.save("problems/c-two/problem.toml", "") // c must still mean c-one
	w.save("problems/c-one/solve.sh", "echo 1")
	w.expect("solve.sh changed", "WA", waiting)
	w.save("check.sh", "echo ok >&2")
	w.expect("check.sh changed", "AC", waiting)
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
