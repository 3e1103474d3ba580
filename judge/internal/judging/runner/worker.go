package runner

import (
	"bytes"
	"context"
	"io"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// Test is one input to try.
type Test struct {
	Input  casefile.Data
	Answer casefile.Data

	// Keep is how many bytes of the output the Result holds.
	Keep int64
	// Stdout and Stderr get the program's output as it comes.
	Stdout, Stderr io.Writer
	// Clock, if set, replaces the job's time limit, and the time is measured only once.
	Clock Clock
	// HoldOpen makes the program wait at the end of its input, instead of seeing that end.
	HoldOpen bool

	next string // the input file of the test that follows, if known
}

// Result is what came of a Test. Its verdict is Skip if the context ended first.
type Result struct {
	verdict.Case
	Output []byte // at most Test.Keep bytes
	Idle   bool   // a TLE by the wall clock
	Line   int    // for a WA by a built-in check, the first expected line that differs

	// lostThread is the crash of a thread that the program outlived. It is the
	// verdict unless the output proves right.
	lostThread *verdict.Case
}

// Worker runs one job's program on one input at a time, each in a fresh process.
type Worker struct {
	runner     *Runner
	job        Job
	supervisor *proc.Supervisor
	isolation  proc.Isolation
	checker    *Tool
	interactor *Tool
	ahead      readyInput
}

// NewWorker returns a Worker, which must be closed. It starts nothing until it is used.
func (r *Runner) NewWorker(job Job) *Worker {
	return &Worker{runner: r, job: job, checker: r.NewTool(job.Checker), interactor: r.NewTool(job.Interactor)}
}

// Job returns the job that w works on.
func (w *Worker) Job() Job { return w.job }

// Close ends w's processes and removes its files.
func (w *Worker) Close() {
	w.retire()
	w.ahead.discard()
	w.checker.Close()
	w.interactor.Close()
}

// Judge runs the program and checks its output.
func (w *Worker) Judge(ctx context.Context, test Test) Result {
	if w.job.Interactor != nil {
		return w.timed(ctx, test, w.interact)
	}
	return w.timed(ctx, test, func(ctx context.Context, test Test) (Result, error) {
		return w.check(ctx, test, w.run)
	})
}

// Review checks an output that the caller already has, and runs no submission.
func (w *Worker) Review(ctx context.Context, test Test, output []byte) Result {
	replay := func(_ context.Context, _ Test, consume func(io.Reader) error) (Result, error) {
		return Result{Case: verdict.Case{Verdict: verdict.AC}}, consume(bytes.NewReader(output))
	}
	test.Clock = ClockFor(toolTime) // nothing here is worth measuring twice
	return w.timed(ctx, test, func(ctx context.Context, test Test) (Result, error) {
		return w.check(ctx, test, replay)
	})
}

// A producer hands a test's output to consume, and says how the program behind it ran.
type producer func(ctx context.Context, test Test, consume func(io.Reader) error) (Result, error)

func (w *Worker) check(ctx context.Context, test Test, produce producer) (Result, error) {
	check := w.checkByComparing
	if w.job.Checker != nil {
		check = w.checkByChecker
	}
	result, err := check(ctx, test, produce)
	if result.Verdict != verdict.AC {
		result = result.blameLostThread()
	}
	return result, err
}

// Execute runs the program without checking its output: AC means that it ended well, within the limits.
func (w *Worker) Execute(ctx context.Context, test Test) Result {
	return w.timed(ctx, test, func(ctx context.Context, test Test) (Result, error) {
		result, err := w.run(ctx, test, func(io.Reader) error { return nil })
		return result.blameLostThread(), err
	})
}

// run feeds the program its input and hands its output to consume.
func (w *Worker) run(ctx context.Context, test Test, consume func(io.Reader) error) (Result, error) {
	stdin, release, err := w.stdin(test)
	if err != nil {
		return Result{}, err
	}
	defer release()

	kept := prefixBuffer{room: test.Keep}
	var consumeErr error
	command := proc.Command{Stdin: stdin, Stderr: test.Stderr, ReadStdout: func(stdout io.Reader) {
		w.readAhead(test.next)
		if test.Keep > 0 {
			stdout = io.TeeReader(stdout, &kept)
		}
		if test.Stdout != nil {
			stdout = io.TeeReader(stdout, test.Stdout)
		}
		consumeErr = consume(stdout)
		if test.Keep > 0 || test.Stdout != nil {
			_, _ = io.Copy(io.Discard, stdout) // only for the copies; the verdict needs no more of it
		}
	}}
	outcome, err := w.spawn(ctx, command, test.Clock)
	if err != nil {
		return Result{}, err
	}
	result := w.conduct(outcome, test.Clock)
	result.Output = kept.data
	return result, consumeErr
}

// spawn runs the job's program with the streams of wiring.
func (w *Worker) spawn(ctx context.Context, wiring proc.Command, clock Clock) (proc.Outcome, error) {
	if w.supervisor == nil {
		supervisor, err := w.runner.supervise(w.job.Program, proc.Sandbox{Hide: w.job.Hide})
		if err != nil {
			return proc.Outcome{}, err
		}
		w.supervisor, w.isolation = supervisor, supervisor.Support().Level
	}
	command := w.job.Program.Command(w.job.MemoryLimit)
	command.Stdin, command.Stdout, command.ReadStdout, command.Stderr = wiring.Stdin, wiring.Stdout, wiring.ReadStdout, wiring.Stderr
	command.Limits = proc.Limits{CPU: clock.CPU, Wall: clock.Wall, Memory: w.job.MemoryLimit, Output: w.job.OutputLimit}
	if wiring.Stdout != nil {
		// That count is rough, so it serves only to save the interactor from a flood.
		command.Limits.Output = max(w.job.OutputLimit, toolOutput)
	}
	outcome, err := w.supervisor.Run(ctx, command)
	if err != nil && ctx.Err() == nil {
		w.retire() // so that one failure does not spoil the next case
	}
	return outcome, err
}

func (w *Worker) retire() {
	if w.supervisor != nil {
		w.supervisor.Close()
		w.supervisor = nil
	}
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
