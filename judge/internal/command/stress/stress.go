// Package stress hunts among fresh inputs for one that a program fails, and shrinks it.
package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
)

// Match is a program and the oracle that it is held to.
type Match struct {
	Subject *Program
	Oracle  *Program // nil if there is none, so that only crashes and broken limits show

	problem *harness.Problem
	supply  *inputs.Supply
}

// NewMatch builds the two programs. Unless one is named, the oracle is the
// problem's own, else the reference, but never the subject itself.
func NewMatch(ctx context.Context, p *harness.Problem, subject, oracle, where string) (*Match, error) {
	supply, err := inputs.New(p, where)
	if err != nil {
		return nil, err
	}
	job, err := p.Prepare(ctx, subject)
	if err != nil {
		return nil, err
	}
	m := &Match{Subject: &Program{subject, job}, problem: p, supply: supply}
	if oracle != "" {
		job, err := p.Prepare(ctx, oracle)
		m.Oracle = &Program{oracle, job}
		return m, oracleError(err)
	}
	if m.Oracle, err = Oracle(ctx, p); err == nil && (m.Oracle == nil || m.Oracle.is(m.Subject)) {
		m.Oracle, err = Reference(ctx, p, m.Subject)
	}
	return m, err
}

// Reference builds the reference to serve as an oracle. It is nil if there is none, or if it is one of those on trial.
func Reference(ctx context.Context, p *harness.Problem, onTrial ...*Program) (*Program, error) {
	job, err := p.Prepare(ctx, harness.Ref)
	reference := &Program{harness.Ref, job}
	if errors.Is(err, harness.ErrNoReference) || err == nil && slices.ContainsFunc(onTrial, reference.is) {
		return nil, nil
	}
	return reference, oracleError(err)
}

// Oracle builds the oracle that problem.toml names. It is nil if none is named.
func Oracle(ctx context.Context, p *harness.Problem) (*Program, error) {
	if p.Oracle == "" {
		return nil, nil
	}
	job, err := p.PrepareOracle(ctx)
	return &Program{p.Oracle, job}, oracleError(err)
}

// oracleError keeps an oracle that does not compile from passing for the submission's fault.
func oracleError(err error) error {
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		return errors.New("the oracle " + err.Error())
	}
	return err
}

// Run hunts for so long. Having tried nothing is an error.
func (m *Match) Run(ctx context.Context, seed uint64, duration time.Duration, progress Progress) (Tally, *Counterexample, error) {
	hunt := Hunt{Problem: m.problem, Supply: m.supply, NewReferee: m.newReferee, Seed: seed, For: duration, Progress: progress}
	tally, found, err := hunt.Run(ctx)
	switch {
	case err != nil:
	case tally.SubCases == 0 && tally.TooLarge > 0:
		err = fmt.Errorf("nothing was tried: every input was too large for the oracle %s; narrow them with --where, or give it more time with -t", m.Oracle.Name)
	case tally.SubCases == 0:
		err = fmt.Errorf("nothing was tried in %s; give more time with --for", duration)
	}
	return tally, found, err
}

func (m *Match) newReferee() Referee {
	d := duel{subject: NewPlayer(m.problem.Runner, m.Subject)}
	if m.Oracle != nil {
		d.oracle = NewPlayer(m.problem.Runner, m.Oracle)
	}
	return d
}

// Keep stores c as a case of p, and returns its name.
func (c *Counterexample) Keep(p *harness.Problem) (string, error) {
	if c.Standard == nil && p.NeedsAnswers() {
		return "", errors.New("no oracle gives this input's answer; name one with --oracle, or take the input from --json")
	}
	return p.Keep(c.Input, c.Expected, false)
}
