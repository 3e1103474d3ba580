//go:build !linux

package proc

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"cpjudge/judge/internal/proc/scratch"
)

const sampleInterval = 10 * time.Millisecond

// Main does nothing here: programs are started by the judge itself.
func Main() {}

// connection is empty, since there is no supervisor process to connect to.
type connection struct{}

// Start returns a supervisor that does not isolate. If a sandbox is given, its Support says that isolation is missing.
func Start(sandbox *Sandbox) (*Supervisor, error) {
	dir, err := scratch.New(os.TempDir())
	if err != nil {
		return nil, err
	}
	s := &Supervisor{scratch: dir, support: Support{Level: None, Unenforced: unenforced()}}
	if sandbox != nil {
		s.support.Missing = []string{"There is no isolation on " + runtime.GOOS + ", so a program can do all that you can."}
	}
	return s, nil
}

func (s *Supervisor) shutDown() error { return scratch.Remove(s.scratch) }

// run runs cmd, whose Dir and Env are complete, and empties the scratch folder.
func (s *Supervisor) run(ctx context.Context, cmd Command) (Outcome, error) {
	outcome, err := executeWithFiles(ctx, cmd)
	return outcome, errors.Join(err, scratch.Empty(s.scratch))
}

// executeWithFiles is execute, with the input file made before it and the output file read after it.
func executeWithFiles(ctx context.Context, cmd Command) (Outcome, error) {
	if cmd.Files.Input != "" {
		if err := cmd.Files.placeInput(cmd.Dir, cmd.Stdin); err != nil {
			return Outcome{}, err
		}
		cmd.Stdin = nil
	}
	outcome, err := execute(ctx, cmd)
	if err != nil || cmd.Files.Output == "" {
		return outcome, err
	}
	var file *os.File
	file, outcome.OutputFile, err = cmd.Files.openOutput(cmd.Dir)
	if cmd.Files.outputOver(cmd.Dir, cmd.Limits.Output) {
		outcome.Exceeded = OutputLimit
	}
	cmd.deliverOutput(file)
	return outcome, err
}

// execute starts the program and reads its stdout, while other goroutines read its stderr and enforce the limits.
func execute(ctx context.Context, cmd Command) (Outcome, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stdout, err := newStream(cmd.Limits.Output, stop)
	if err != nil {
		return Outcome{}, err
	}
	defer stdout.close()
	stderr, err := newStream(0, stop)
	if err != nil {
		return Outcome{}, err
	}
	defer stderr.close()
	c := &exec.Cmd{Path: cmd.Args[0], Args: cmd.Args, Env: cmd.Env, Dir: cmd.Dir}
	if cmd.Stdin != nil {
		c.Stdin = cmd.Stdin
	}
	c.Stdout, c.Stderr = cmp.Or(cmd.Stdout, stdout.w), stderr.w
	started := time.Now()
	g, err := startGroup(c)
	if err != nil {
		return Outcome{}, err
	}

	var outcome Outcome
	var watchers sync.WaitGroup
	watchers.Go(func() {
		outcome, err = enforceLimits(ctx, g, cmd, started)
		stdout.finish()
		stderr.finish()
	})
	stderrText := excerpt{copyTo: cmd.Stderr}
	watchers.Go(func() { _, _ = io.Copy(&stderrText, stderr) })
	if cmd.ReadStdout != nil && cmd.Stdout == nil {
		cmd.ReadStdout(stdout)
	}
	_, _ = io.Copy(io.Discard, stdout) // a stream fails only with io.EOF
	watchers.Wait()
	outcome.Stderr = stderrText.bytes()
	if stdout.quota.exceeded() {
		outcome.Exceeded = OutputLimit
	}
	return outcome, err
}

// enforceLimits samples g until its first process ends, ctx ends or a limit is exceeded. It then kills all of g.
func enforceLimits(ctx context.Context, g *group, cmd Command, started time.Time) (Outcome, error) {
	limits, wait := cmd.Limits, sync.OnceValue(g.cmd.Wait)
	ctx, exited := context.WithCancel(ctx)
	go func() {
		defer exited()
		_ = wait() // end gets the same result
	}()
	ticker := time.NewTicker(sampleInterval)
	defer ticker.Stop()
	var exceeded Limit
	for ctx.Err() == nil && exceeded == "" {
		select {
		case <-ctx.Done():
		case <-ticker.C:
			exceeded = limits.exceededBy(g.usage())
			if cmd.Files.outputOver(cmd.Dir, limits.Output) {
				exceeded = cmp.Or(exceeded, OutputLimit)
			}
			if limits.Wall > 0 && time.Since(started) > limits.Wall {
				exceeded = cmp.Or(exceeded, WallLimit)
			}
		}
	}
	wall := time.Since(started)
	outcome, err := g.end(wait)
	outcome.Wall, outcome.Exceeded = wall, cmp.Or(exceeded, limits.exceededBy(outcome))
	return outcome, err
}

// leftoverTimeout bounds each wait after a run is over, since a process that escaped being killed may hold a pipe open.
const leftoverTimeout = time.Second

// stream is a pipe from a program, read up to a limit.
type stream struct {
	r, w       *os.File
	quota      quota
	onExceeded func()
	finished   atomic.Bool
}

func newStream(limit int64, onExceeded func()) (*stream, error) {
	r, w, err := os.Pipe()
	return &stream{r: r, w: w, quota: quota{limit: limit}, onExceeded: onExceeded}, err
}

func (s *stream) Read(p []byte) (int, error) {
	if s.quota.exceeded() {
		return 0, io.EOF
	}
	if s.finished.Load() {
		s.setDeadline()
	}
	n, err := s.r.Read(p)
	n = s.quota.take(n)
	if s.quota.exceeded() {
		s.onExceeded()
	}
	if err != nil {
		return n, io.EOF
	}
	return n, nil
}

// finish is called when the run is over. It lets Read reach the end of the stream.
func (s *stream) finish() {
	s.w.Close()
	s.finished.Store(true)
	s.setDeadline()
}

func (s *stream) setDeadline() {
	_ = s.r.SetReadDeadline(time.Now().Add(leftoverTimeout)) // fails on Windows, where no process can escape
}

func (s *stream) close() {
	s.r.Close()
	s.w.Close()
}

// InheritedCause returns nil, since only Linux looks at inherited limits.
func InheritedCause() error { return nil }
