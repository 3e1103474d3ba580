package runner

import (
	"bytes"
	"context"
	"io"
	"os"

	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// Worker runs one job's program on one input at a time, each in a fresh process.
type Worker struct {
	sandbox
	job        Job
	checker    *Tool
	interactor *Tool
	hasPassed  bool // the program has got a test right, so all the job's toolchains work

	// ahead is a copy of the input file at aheadPath, made in advance for the next test. It may be nil.
	ahead     *os.File
	aheadPath string
}

// NewWorker returns a Worker, which must be closed. It starts nothing until it is used.
func (r *Runner) NewWorker(job Job) *Worker {
	box := sandbox{runner: r, program: job.Program, hide: job.Hide}
	return &Worker{sandbox: box, job: job, checker: r.NewTool(job.Checker), interactor: r.NewTool(job.Interactor)}
}

// Job returns the job that w works on.
func (w *Worker) Job() Job { return w.job }

// Close ends w's processes and removes its files.
func (w *Worker) Close() {
	w.close()
	w.ahead.Close() // harmless if it is nil
	w.checker.Close()
	w.interactor.Close()
}

// Judge runs the program and checks its output.
func (w *Worker) Judge(ctx context.Context, test Test) Result {
	try := w.check
	if w.job.Interactor != nil {
		try = w.checkByInteractor
	}
	result := w.timed(ctx, test, try)
	w.hasPassed = w.hasPassed || result.Verdict == verdict.AC
	return result
}

// Review checks an output that the caller already has, and runs no submission.
func (w *Worker) Review(ctx context.Context, test Test, output []byte) Result {
	test.reviewed = bytes.NewReader(output)
	test.Clock = ClockFor(toolTime) // a clock of its own keeps the test from being measured twice
	return w.timed(ctx, test, w.check)
}

// Execute runs the program without checking its output: AC means that it ended well, within the limits.
func (w *Worker) Execute(ctx context.Context, test Test) Result {
	return w.timed(ctx, test, w.execute)
}

func (w *Worker) execute(ctx context.Context, test Test) (Result, error) {
	result, err := w.feed(ctx, test, func(io.Reader) error { return nil })
	return result.withThreadCrash(), err
}

// feed runs the program on its input, and hands its output to consume.
func (w *Worker) feed(ctx context.Context, test Test, consume func(io.Reader) error) (Result, error) {
	if test.reviewed != nil {
		return Result{Case: verdict.Case{Verdict: verdict.AC}}, consume(test.reviewed)
	}
	stdin, release, err := w.stdin(test)
	if err != nil {
		return Result{}, err
	}
	defer release()

	printed := prefixBuffer{room: max(test.Keep, maxBareAnswer)}
	var consumeErr error
	command := proc.Command{Stdin: stdin, Stderr: test.Stderr, ReadStdout: func(stdout io.Reader) {
		w.readAhead(test.nextInput)
		stdout = io.TeeReader(stdout, &printed)
		if test.Stdout != nil {
			stdout = io.TeeReader(stdout, test.Stdout)
		}
		consumeErr = consume(stdout)
		if test.Keep > 0 || test.Stdout != nil {
			_, _ = io.Copy(io.Discard, stdout) // checking may stop early, but the copies must be whole
		}
	}}
	outputFile := outputFileWatch{files: w.job.Files}
	if w.job.Files.Output != "" {
		outputFile.redirect(&command)
	}
	outcome, err := w.spawn(ctx, command, test.Clock)
	if err != nil {
		return Result{}, err
	}
	result := w.classifyExit(outcome, test.Clock)
	result.printed = printed.data
	if test.Keep > 0 {
		result.Output = printed.data[:min(int64(len(printed.data)), test.Keep)]
	}
	if w.job.Files.Output != "" {
		result = outputFile.applyTo(result, outcome.OutputFile)
	}
	return result, consumeErr
}

// spawn runs the job's program with the standard streams that are set in command.
func (w *Worker) spawn(ctx context.Context, command proc.Command, clock Clock) (proc.Outcome, error) {
	start := w.job.Program.Command(w.job.MemoryLimit)
	command.Args, command.Env, command.InheritEnv, command.Dir = start.Args, start.Env, start.InheritEnv, start.Dir
	command.Env = append(command.Env, w.job.Program.WatchRecursion(w.job.MemoryLimit, w.job.TimeLimit)...)
	command.Files = w.job.Files
	command.Env = append(command.Env, golang.FilesEnv(w.job.Files.Input, w.job.Files.Output)...)
	command.Limits = proc.Limits{CPU: clock.CPU, Wall: clock.Wall, Memory: w.job.MemoryLimit, Output: w.job.OutputLimit}
	if command.Stdout != nil {
		// Output that goes straight to an interactor can be counted only roughly,
		// so here the limit only protects the interactor from a flood.
		command.Limits.Output = max(w.job.OutputLimit, toolOutput)
	}
	return w.run(ctx, command)
}

// prefixBuffer keeps the first bytes written to it.
type prefixBuffer struct {
	data []byte
	room int64
}

func (b *prefixBuffer) Write(p []byte) (int, error) {
	n := min(int64(len(p)), b.room)
	b.data, b.room = append(b.data, p[:n]...), b.room-n
	return len(p), nil
}
