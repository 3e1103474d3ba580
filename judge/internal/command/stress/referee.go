package stress

import (
	"context"
	"fmt"
	"time"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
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
