//go:build !linux

package proc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"cpjudge/judge/internal/proc/scratch"
)

const tick = 10 * time.Millisecond

// Main does nothing here: programs are started by the judge itself.
func Main() {}

// Supervisor runs commands, one at a time.
type Supervisor struct {
	mu      sync.Mutex // held during a run
	scratch string     // empty once closed
	support Support
}

// Start returns a supervisor that does not isolate, and says so if asked to.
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

// Close removes the scratch folder.
func (s *Supervisor) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	dir := s.scratch
	if s.scratch = ""; dir == "" {
		return nil
	}
	return scratch.Remove(dir)
}

// Run runs cmd until its first process ends or breaks a limit, and then kills
// the rest. An error is the judge's own failure, or that of ctx.
func (s *Supervisor) Run(ctx context.Context, cmd Command) (Outcome, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scratch == "" {
		return Outcome{}, errClosed
	}
	if err := cmd.validate(ctx); err != nil {
		return Outcome{}, err
	}
	c := &exec.Cmd{Path: cmd.Args[0], Args: cmd.Args, Env: cmd.environment(s.scratch), Dir: cmp.Or(cmd.Dir, s.scratch)}
	if cmd.Stdin != nil {
		c.Stdin = cmd.Stdin
	}
	outcome, err := execute(ctx, c, cmd)
	if err = errors.Join(err, scratch.Empty(s.scratch)); err != nil {
		err = fmt.Errorf("run %s: %w", c.Path, err)
	}
	return outcome, cmp.Or(ctx.Err(), err)
}

// execute reads the program's stdout while other goroutines watch it.
func execute(ctx context.Context, c *exec.Cmd, cmd Command) (Outcome, error) {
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
	c.Stdout, c.Stderr = cmp.Or(cmd.Stdout, stdout.w), stderr.w
	started := time.Now()
	tree, err := startGroup(c)
	if err != nil {
		return Outcome{}, err
	}

	var outcome Outcome
	var watchers sync.WaitGroup
	watchers.Go(func() {
		outcome, err = follow(ctx, tree, cmd.Limits, started)
		stdout.finish()
		stderr.finish()
	})
	errorText := excerpt{copyTo: cmd.Stderr}
	watchers.Go(func() { stderr.drain(errorText.add) })
	if cmd.ReadStdout != nil && cmd.Stdout == nil {
		cmd.ReadStdout(stdout)
	}
	stdout.drain(func([]byte) {})
	watchers.Wait()
	if outcome.Stderr = errorText.bytes(); stdout.quota.exceeded() {
		outcome.Exceeded = OutputLimit
	}
	return outcome, err
}

func follow(ctx context.Context, tree *group, limits Limits, started time.Time) (Outcome, error) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var exceeded Limit
	for running := true; running && exceeded == ""; {
		select {
		case <-tree.exited:
			running = false
		case <-ctx.Done():
			running = false
		case <-ticker.C:
			exceeded = limits.broken(tree.usage())
			if limits.Wall > 0 && time.Since(started) > limits.Wall {
				exceeded = cmp.Or(exceeded, WallLimit)
			}
		}
	}
	wall := time.Since(started)
	outcome, err := tree.end()
	outcome.Wall, outcome.Exceeded = wall, cmp.Or(exceeded, limits.broken(outcome))
	return outcome, err
}
