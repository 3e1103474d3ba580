package stress

import (
	"cmp"
	"context"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Player runs a Program for a Referee. It must be closed.
type Player struct {
	*Program
	*runner.Worker
}

// NewPlayer returns a Player, which starts nothing until it is used.
func NewPlayer(r *runner.Runner, program *Program) *Player {
	return &Player{program, r.NewWorker(program.Job)}
}

// Answer runs p to learn its answer. Only an interactor can find fault with that answer.
func (p *Player) Answer(ctx context.Context, a Attempt) Outcome {
	if !a.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, a.Deadline)
		defer cancel()
	}
	a.Clock = runner.ClockFor(min(p.TimeLimit, cmp.Or(a.Patience, p.TimeLimit)))
	outcome := p.Run(ctx, a)
	if outcome.Verdict == verdict.TLE || outcome.Verdict == verdict.MLE {
		outcome.Verdict, outcome.TooLarge = verdict.Skip, true
	}
	return outcome
}

// Run tries p with no answer to hold it to.
func (p *Player) Run(ctx context.Context, a Attempt) Outcome {
	result := p.Play(ctx, p.test(a, nil))
	return Outcome{Result: result, Tried: p.Program, Cost: result.CPU}
}

// Play runs p without checking its output, unless it has an interactor, which always does.
func (p *Player) Play(ctx context.Context, test runner.Test) runner.Result {
	if p.Interactor != nil {
		return p.Judge(ctx, test)
	}
	return p.Execute(ctx, test)
}

// Against tries p on the answer that a program has given.
func (p *Player) Against(ctx context.Context, a Attempt, answer Outcome) Outcome {
	result := p.Judge(ctx, p.test(a, answer.Output))
	return Outcome{Result: result, Tried: p.Program, Standard: answer.Tried, Expected: answer.Output, Cost: max(result.CPU, answer.CPU)}
}

func (p *Player) test(a Attempt, answer []byte) runner.Test {
	return runner.Test{Input: casefile.Bytes(a.Input), Answer: casefile.Bytes(answer), Keep: p.OutputLimit, Clock: a.Clock}
}
