package proc

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestExitStatusAndOutput(t *testing.T) {
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		for _, c := range []struct {
			args          []string
			stdin, stdout string
			want          Outcome
		}{
			{args: shell("echo 2; echo debug >&2; exit 3"), stdout: "2\n", want: Outcome{ExitCode: 3, Stderr: []byte("debug\n")}},
			{args: subject("stack", "64"), want: Outcome{ExitCode: -1, Signal: "SIGSEGV"}},
			{args: shell("cat /dev/stdin >/dev/stdout; echo e >/dev/stderr"), stdin: "in", stdout: "in", want: Outcome{Stderr: []byte("e\n")}},
			{args: subject("map-stdin", "6"), stdin: "mapped", stdout: "mapped"},
			{args: shell("exec 2>/dev/null; echo x >&0; echo x >/dev/stdin; cat"), stdin: "sealed", stdout: "sealed"},
			{args: []string{"/bin/cat"}, stdin: strings.Repeat("x", 3*mib), stdout: strings.Repeat("x", 3*mib)},
			{args: shell(inNewSession("/bin/sleep 100") + " & sleep 100 & echo done"), stdout: "done\n"},
			{args: shell("ulimit -c"), stdout: "0\n"},
			{args: subject("pair")},
		} {
			stdout, got := output(t, s, Command{Args: c.args, Stdin: input(t, c.stdin)})
			if diff := cmp.Diff(c.want, got, cmpopts.IgnoreFields(got, "CPU", "Wall", "Memory")); diff != "" || stdout != c.stdout {
				t.Errorf("%q printed %.40q, want %.40q\n%s", c.args, stdout, c.stdout, diff)
			}
		}
	})
}

func TestEnvironment(t *testing.T) {
	t.Setenv("SECRET", "kept")
	s := startAt(t, None, Sandbox{})
	stdout, _ := output(t, s, Command{Args: []string{"/usr/bin/env"}, Env: []string{"A=1", "LANG=C", "A=2"}})
	want := []string{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=" + s.scratch, "LSAN_OPTIONS=detect_leaks=0", "TMPDIR=" + s.scratch, "LANG=C", "A=2"}
	if diff := cmp.Diff(want, strings.Fields(stdout)); diff != "" {
		t.Error(diff)
	}
	stdout, _ = output(t, s, Command{Args: shell("echo $SECRET $PWD"), InheritEnv: true, Dir: "/usr"})
	if stdout != "kept /usr\n" {
		t.Errorf("with InheritEnv and Dir: %q", stdout)
	}
}

func TestRequestLargerThanTheSocket(t *testing.T) {
	args := append([]string{"/bin/echo"}, slices.Repeat([]string{strings.Repeat("x", 999)}, 1000)...)
	if stdout, _ := output(t, startAt(t, None, Sandbox{}), Command{Args: args}); stdout != strings.Join(args[1:], " ")+"\n" {
		t.Errorf("echoed %d bytes", len(stdout))
	}
}

func TestStderrKeepsBothEnds(t *testing.T) {
	var all bytes.Buffer
	_, got := output(t, startAt(t, None, Sandbox{}), Command{Args: shell("seq 100000 >&2"), Stderr: &all})
	text := all.String()
	want := text[:headSize] + "\n[506975 bytes left out]\n" + text[len(text)-tailSize:]
	if diff := cmp.Diff(want, string(got.Stderr)); diff != "" {
		t.Error(diff)
	}
}

func TestOwnFailuresAreErrors(t *testing.T) {
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		for _, cmd := range []Command{{}, {Args: []string{"sh"}}, {Args: []string{"/no/such"}}, {Args: shell(""), Dir: "/no/such"}} {
			if _, err := s.Run(t.Context(), cmd); err == nil {
				t.Errorf("%+v gave no error", cmd)
			}
		}
		output(t, s, Command{Args: shell("")})
		must(t, s.process.Kill())
		if _, err := s.Run(t.Context(), Command{Args: shell("sleep 100")}); err == nil {
			t.Error("a dead supervisor gave no error")
		}
		must(t, s.Close())
		if _, err := os.Stat(s.scratch); err == nil {
			t.Error("the scratch folder is left")
		}
	})
}

func TestCancelKillsTheTree(t *testing.T) {
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		r, w := newPipe(t)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			_, _ = r.Read(make([]byte, 1))
			cancel()
		}()
		script := "(" + inNewSession("/bin/sh -c 'echo; sleep 100'") + " &); sleep 100"
		got, err := s.Run(ctx, Command{Args: shell(script), Stdout: w})
		if !errors.Is(err, context.Canceled) || got.Wall == 0 {
			t.Errorf("got %+v and %v, want what it used and cancellation", got, err)
		}
		w.Close()
		awaitEOF(t, r)
		if stdout, _ := output(t, s, Command{Args: shell("sleep 0.02; echo again")}); stdout != "again\n" {
			t.Errorf("the next run printed %q", stdout)
		}
	})
}

func TestLateCancelDoesNotStopTheNextRun(t *testing.T) {
	s := startAt(t, None, Sandbox{})
	for i := range 50 {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*40*time.Microsecond)
		if _, err := s.Run(ctx, Command{Args: subject("hold")}); err != nil && ctx.Err() == nil {
			t.Fatal(err)
		}
		cancel()
		if _, got := output(t, s, Command{Args: subject("hold")}); got.ExitCode != 0 {
			t.Fatalf("the next run ended with %+v", got)
		}
	}
}

func TestEndlessOutputToAnotherProgramIsStopped(t *testing.T) {
	eachLevel(t, func(t *testing.T, level Isolation) {
		r, w := newPipe(t)
		go io.Copy(io.Discard, r) //nolint:errcheck // ends when the pipe is closed
		got, err := startAt(t, level, Sandbox{}).Run(t.Context(), Command{Args: shell("yes"), Stdout: w, Limits: Limits{Output: 1 << 20, CPU: 5 * time.Second}})
		if err != nil || got.Exceeded != OutputLimit {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestInteraction(t *testing.T) {
	eachLevel(t, func(t *testing.T, level Isolation) {
		questions, ask := newPipe(t)
		answers, reply := newPipe(t)
		solver, done := startAt(t, level, Sandbox{}), make(chan error)
		go func() {
			_, err := solver.Run(t.Context(), Command{Args: shell("while read n; do echo $((n*2)); done"), Stdin: questions, Stdout: reply})
			done <- err
		}()
		got, err := startAt(t, level, Sandbox{}).Run(t.Context(), Command{Args: shell("echo 21; read n; exit $n"), Stdin: answers, Stdout: ask})
		ask.Close()
		err = errors.Join(err, <-done)
		if err != nil || got.ExitCode != 42 {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestScratchIsEmptied(t *testing.T) {
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		const look = `ls -A; stat -c '%a %Y' .`
		fresh, _ := output(t, s, Command{Args: shell(look)})
		for _, args := range [][]string{
			shell("echo x >file && ln -s /usr link && mkfifo fifo"),
			shell("echo x >file && { touch -d @1000000000 . || true; }"),
			shell(`chmod 0 . || true`),
			shell(`rmdir "$PWD" || true`),
			subject("nest-folders", "40"),
		} {
			if _, got := output(t, s, Command{Args: args}); got.ExitCode != 0 && got.Exceeded != DiskLimit {
				t.Errorf("%q: %+v", args, got)
			}
			if now, _ := output(t, s, Command{Args: shell(look)}); now != fresh {
				t.Errorf("after %q the next run sees %q, want %q", args, now, fresh)
			}
		}
	})
}

func TestReaderMayStopEarly(t *testing.T) {
	got, err := startAt(t, None, Sandbox{}).Run(t.Context(), Command{Args: subject("print", "4"), ReadStdout: func(io.Reader) {}})
	if err != nil || got.ExitCode != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestClosingStdoutIsSeenWhileTheProgramRuns(t *testing.T) {
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		stdin, feed := newPipe(t)
		r, w := newPipe(t)
		got, err := s.Run(t.Context(), Command{Args: shell("exec >&-; read line"), Stdin: stdin, Stdout: w, HandedOver: func() {
			w.Close()
			awaitEOF(t, r)
			_, err := feed.WriteString("seen\n")
			must(t, err)
		}})
		if err != nil || got.ExitCode != 0 {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}
