package runner

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/protocol"
)

// The limits of a problem's own programs.
const (
	toolTime   = protocol.DefaultTimeLimit
	toolMemory = 2 << 30
	toolOutput = 256 << 20
)

// Tool runs a checker, interactor, validator or generator, one call at a time.
// It is isolated like a submission, since an imported problem is other people's code too.
type Tool struct {
	sandbox
	dir string // for the files that it is given; "" until needed
}

// ToolCall is one call of a Tool.
type ToolCall struct {
	Args      []string
	Stdin     io.Reader     // may be nil
	TimeLimit time.Duration // 0 means protocol.DefaultTimeLimit

	dir string // the working folder, if it is not the scratch folder
}

// ToolRun is what came of calling a Tool.
type ToolRun struct {
	Status  int
	Failure string // why it did not exit by itself, as in "ran over its time limit"; or ""
	Stdout  []byte
	Stderr  string
	CPU     time.Duration

	timedOut  bool  // the Failure is that it ran over its time limit
	inherited error // see proc.Outcome.Inherited
}

// NewTool returns a Tool, which must be closed. It starts nothing until it is used.
func (r *Runner) NewTool(program *build.Program) *Tool {
	return &Tool{sandbox: sandbox{runner: r, program: program}}
}

// Close ends t's process and removes its files.
func (t *Tool) Close() {
	t.close()
	os.RemoveAll(t.dir)
}

// Call runs the tool once.
func (t *Tool) Call(ctx context.Context, call ToolCall) (run ToolRun, err error) {
	t.runner.Share(func() { run, err = t.call(ctx, call) })
	return run, err
}

func (t *Tool) call(ctx context.Context, call ToolCall) (ToolRun, error) {
	command := t.command(call)
	if call.Stdin != nil {
		input, err := proc.NewInput(call.Stdin)
		if err != nil {
			return ToolRun{}, err
		}
		defer input.Close()
		command.Stdin = input
	}

	var stdout bytes.Buffer
	var readErr error
	command.ReadStdout = func(r io.Reader) { _, readErr = stdout.ReadFrom(r) }
	run, err := t.execute(ctx, command)
	run.Stdout = stdout.Bytes()
	return run, cmp.Or(err, readErr)
}

// command returns the command for a call, without its standard streams.
func (t *Tool) command(call ToolCall) proc.Command {
	command := t.program.Command(toolMemory, call.Args...)
	command.Dir = call.dir
	limit := scale(cmp.Or(call.TimeLimit, toolTime), max(1, t.program.TimeFactor))
	command.Limits = proc.Limits{CPU: limit, Wall: limit, Memory: toolMemory, Output: toolOutput}
	return command
}

func (t *Tool) execute(ctx context.Context, command proc.Command) (ToolRun, error) {
	outcome, err := t.run(ctx, command)
	if err != nil {
		return ToolRun{}, err
	}
	run := ToolRun{Status: outcome.ExitCode, Stderr: t.program.Localize(string(outcome.Stderr)), CPU: outcome.CPU, inherited: outcome.Inherited}
	switch {
	case outcome.Exceeded == proc.CPULimit || outcome.Exceeded == proc.WallLimit:
		run.Failure, run.timedOut = "ran over its time limit of "+seconds(command.Limits.CPU), true
	case outcome.Exceeded != "":
		run.Failure = fmt.Sprintf("ran over its %s limit", outcome.Exceeded)
	case outcome.Signal != "":
		run.Failure = run.withCause("was " + describeEnd(outcome))
	}
	return run, nil
}

// withCause adds to the description of a fault the inherited limit that may have caused it, if there is one.
func (r ToolRun) withCause(fault string) string {
	if r.inherited == nil {
		return fault
	}
	return fmt.Sprintf("%s; %v", fault, r.inherited)
}
