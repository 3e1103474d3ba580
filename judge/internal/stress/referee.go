package stress

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/runner"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/verdict"
)

// Program is a job under the name that the user knows it by.
type Program struct {
	Name string
	runner.Job
}

func (p *Program) is(other *Program) bool { return p.Program.Key == other.Program.Key }

// A Referee rules on inputs, one at a time. Its errors are the judge's or the problem's own failures.
type Referee interface {
	Try(context.Context, Attempt) (Outcome, error)
	Close()
}

// Attempt is an input and the time that it may take. A zero field sets no bound beyond the problem's own.
type Attempt struct {
	Input []byte
	// Patience and Deadline bound the program that gives the answer. The deadline never cuts
	// short the one on trial, whose hang would then pass unseen.
	Patience time.Duration
	Deadline time.Time
	// Clock bounds the program on trial.
	Clock runner.Clock
}

// Outcome is a ruling on an input. Its verdict is Skip if the input showed nothing.
type Outcome struct {
	runner.Result // of Tried
	Tried         *Program
	Standard      *Program // what gave Expected; nil if nothing did
	Expected      []byte
	TooLarge      bool          // for the program that gives the answer
	Cost          time.Duration // the CPU time of the slower program
}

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
	run := p.Execute
	if p.Interactor != nil {
		run = p.Judge
	}
	result := run(ctx, p.test(a, nil))
	return Outcome{Result: result, Tried: p.Program, Cost: result.CPU}
}

// Against tries p on the answer that a program has given.
func (p *Player) Against(ctx context.Context, a Attempt, answer Outcome) Outcome {
	result := p.Judge(ctx, p.test(a, answer.Output))
	return Outcome{Result: result, Tried: p.Program, Standard: answer.Tried, Expected: answer.Output, Cost: max(result.CPU, answer.CPU)}
}

func (p *Player) test(a Attempt, answer []byte) runner.Test {
	return runner.Test{Input: casefile.Bytes(a.Input), Answer: casefile.Bytes(answer), Keep: p.OutputLimit, Clock: a.Clock}
}

// Fault returns the error that a JE stands for, or nil for any other verdict.
func (o Outcome) Fault(input []byte) error {
	if o.Verdict != verdict.JE {
		return nil
	}
	return fmt.Errorf("cannot judge %s: %s\n%s", o.Tried.Name, o.Message(), quote(input))
}

func quote(input []byte) string {
	return "the input was:\n" + text.Excerpt(string(input), 8, 100)
}

// duel holds a program to an oracle's answers. With no oracle, it must only end well and satisfy the checker.
type duel struct{ subject, oracle *Player }

func (d duel) Close() {
	d.subject.Close()
	if d.oracle != nil {
		d.oracle.Close()
	}
}

func (d duel) Try(ctx context.Context, a Attempt) (Outcome, error) {
	if d.oracle == nil {
		outcome := d.subject.Run(ctx, a)
		if outcome.Verdict == verdict.AC && d.subject.Checker != nil && d.subject.Interactor == nil {
			outcome = d.subject.Against(ctx, a, outcome)
			outcome.Standard, outcome.Expected = nil, nil
		}
		return outcome, outcome.Fault(a.Input)
	}
	outcome := d.oracle.Answer(ctx, a)
	if outcome.Verdict.Rejected() {
		return outcome, fmt.Errorf("the oracle %s fails on a valid input, with %s: %s\n%s\nfix it, or keep to the inputs that it can take with --where",
			d.oracle.Name, outcome.Verdict, outcome.Message(), quote(a.Input))
	}
	if outcome.Verdict == verdict.AC {
		outcome = d.subject.Against(ctx, a, outcome)
	}
	return outcome, outcome.Fault(a.Input)
}
