package search

import (
	"cmp"
	"context"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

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

// Run runs the program with no expected output.
func (p *ProgramRunner) Run(ctx context.Context, a Attempt) Outcome {
	result := p.RunUnchecked(ctx, p.test(a, nil))
	return Outcome{Result: result, Program: p.Job, Input: a.Input, Cost: result.CPU}
}

// RunUnchecked does not check the output, unless the problem is interactive and so cannot be run without its interactor.
func (p *ProgramRunner) RunUnchecked(ctx context.Context, test runner.Test) runner.Result {
	if p.Interactor != nil {
		return p.Judge(ctx, test)
	}
	return p.Execute(ctx, test)
}

// Against runs the program, and checks its output with that of answer as the expected one.
func (p *ProgramRunner) Against(ctx context.Context, a Attempt, answer Outcome) Outcome {
	result := p.Judge(ctx, p.test(a, answer.Output))
	return Outcome{
		Result: result, Program: p.Job, Input: a.Input,
		Expected: answer.Output, AnsweredBy: answer.Program, Cost: max(result.CPU, answer.CPU),
	}
}

func (p *ProgramRunner) test(a Attempt, answer []byte) runner.Test {
	return runner.Test{Input: casefile.Bytes(a.Input), Answer: casefile.Bytes(answer), Keep: p.OutputLimit, Clock: a.Clock}
}
