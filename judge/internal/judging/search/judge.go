package search

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// A Judge decides, for one input at a time, whether it shows a failure. It is the part of a search that
// differs from command to command. An error is a failure of the judge or of the problem. It ends
// the search, unless the input was guessed and so may be to blame.
type Judge interface {
	Try(context.Context, Attempt) (Outcome, error)
	Close()
}

// Attempt is an input to try, and the time that it may take. Where a field is zero, the problem's own limit applies.
type Attempt struct {
	Input []byte
	Case  string // the stored case that Input was made from, if any; it gives the checker its group
	// AnswerTime and Deadline bound the program that gives the right answer.
	// They never stop the program under test, since a hang would then go unseen.
	AnswerTime time.Duration
	Deadline   time.Time
	// Clock bounds the program under test.
	Clock runner.Clock
}

// Outcome is how a program did on an input. Its verdict is Skip if the input showed nothing.
type Outcome struct {
	runner.Result
	Program    *runner.Job // whose Result it is
	Input      []byte
	CaseName   string // the Attempt's Case
	Expected   []byte
	AnsweredBy *runner.Job   // the program that gave Expected; nil if none did
	TooLarge   bool          // the program that gives the answer ran out of time or memory
	Unjudged   error         // why a guessed input showed nothing: it broke a program that is not under test, perhaps by being invalid
	Cost       time.Duration // the CPU time of the slower of the two programs
	Shrinking  verdict.Shrinking
}

// Err returns the error that a JE stands for, or nil for any other verdict.
func (o Outcome) Err() error {
	if o.Verdict != verdict.JE {
		return nil
	}
	return fmt.Errorf("cannot judge %s: %s", o.Program.Name, o.Describe())
}

// Describe gives the cause of the verdict and the start of the input, for an error message.
func (o Outcome) Describe() string {
	return o.Message() + "\nthe input was:\n" + text.Excerpt(string(o.Input), 8, 100)
}

// Counterexample returns a rejected outcome as plain data.
func (o Outcome) Counterexample() *verdict.Counterexample {
	c := &verdict.Counterexample{
		Verdict: o.Verdict, Input: string(o.Input), Expected: string(o.Expected), Got: string(o.Output),
		Evidence: o.Evidence, Shrinking: o.Shrinking,
	}
	c.Evidence.Message = o.Message()
	if o.AnsweredBy == nil && o.Program.NeedsAnswers() {
		c.Answer = verdict.NoAnswer
	}
	return c
}

// ProgramRunner runs one program for a Judge. It must be closed.
type ProgramRunner struct {
	*runner.Job
	*runner.Worker
}

// NewProgramRunner returns a ProgramRunner, which starts nothing until it is used.
func NewProgramRunner(r *runner.Runner, job *runner.Job) *ProgramRunner {
	return &ProgramRunner{job, r.NewWorker(*job)}
}

// Answer runs the program to learn its answer. If it runs out of time
// or memory, that is no failure: the verdict is Skip, and TooLarge is set.
func (p *ProgramRunner) Answer(ctx context.Context, a Attempt) Outcome {
	if !a.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, a.Deadline)
		defer cancel()
	}
	a.Clock = runner.ClockFor(min(p.TimeLimit, cmp.Or(a.AnswerTime, p.TimeLimit)))
	outcome := p.Run(ctx, a)
	if outcome.Verdict.OutOfTimeOrMemory() {
		outcome.Verdict, outcome.TooLarge = verdict.Skip, true
	}
	return outcome
}

// Run runs the program with no expected output, and does not ask the checker.
func (p *ProgramRunner) Run(ctx context.Context, a Attempt) Outcome {
	result := p.Worker.Answer(ctx, p.test(a, nil))
	return Outcome{Result: result, Program: p.Job, Input: a.Input, CaseName: a.Case, Cost: result.CPU}
}

// RunAndCheck runs the program, and checks its output with that of answer as the expected one.
func (p *ProgramRunner) RunAndCheck(ctx context.Context, a Attempt, answer Outcome) Outcome {
	result := p.Judge(ctx, p.test(a, answer.Output))
	return Outcome{
		Result: result, Program: p.Job, Input: a.Input, CaseName: a.Case,
		Expected: answer.Output, AnsweredBy: answer.Program, Cost: max(result.CPU, answer.CPU),
	}
}

func (p *ProgramRunner) test(a Attempt, answer []byte) runner.Test {
	return runner.Test{Input: casefile.Bytes(a.Input), Answer: casefile.Bytes(answer), Case: a.Case, Keep: p.OutputLimit, Clock: a.Clock}
}

// skipped is the outcome of an input that was not run.
func skipped() Outcome {
	return Outcome{Result: runner.Result{Case: verdict.Case{Verdict: verdict.Skip}}}
}
