package proc

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"time"
)

// Main returns at once unless this process was started as a supervisor.
func Main() {}

// Probe reports what this machine offers.
func Probe() Support { return Support{Level: None} }

// Supervisor runs commands one at a time.
type Supervisor struct{}

// Start starts a supervisor.
func Start(*Sandbox) (*Supervisor, error) { return &Supervisor{}, nil }

// Support reports what this supervisor got.
func (s *Supervisor) Support() Support { return Probe() }

// Close ends the supervisor.
func (s *Supervisor) Close() error { return nil }

// Run runs cmd to its end.
func (s *Supervisor) Run(ctx context.Context, cmd Command) (Outcome, error) {
	limited := ctx
	if cmd.Limits.Wall > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, cmd.Limits.Wall)
		defer cancel()
	}
	c := exec.CommandContext(limited, cmd.Args[0], cmd.Args[1:]...)
	var stdout, stderr bytes.Buffer
	c.Env, c.Dir, c.Stdout, c.Stderr = append(os.Environ(), cmd.Env...), cmd.Dir, &stdout, &stderr
	if cmd.Stdin != nil {
		c.Stdin = cmd.Stdin
	}
	if cmd.Stdout != nil {
		c.Stdout = cmd.Stdout
	}
	start := time.Now()
	if err := c.Run(); c.ProcessState == nil {
		return Outcome{}, err
	}
	out := Outcome{ExitCode: c.ProcessState.ExitCode(), Wall: time.Since(start), CPU: c.ProcessState.UserTime(), Stderr: stderr.Bytes()}
	if limited.Err() != nil {
		out.Exceeded = WallLimit
	}
	if cmd.ReadStdout != nil {
		cmd.ReadStdout(&stdout)
	}
	return out, ctx.Err()
}

// NewInput copies r to a nameless file positioned at its start.
func NewInput(r io.Reader) (*os.File, error) {
	f, err := os.CreateTemp("", "judge-input-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(f.Name())
	if _, err := io.Copy(f, r); err != nil {
		return nil, err
	}
	_, err = f.Seek(0, io.SeekStart)
	return f, err
}
