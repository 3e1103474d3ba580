// Package compare tells whether a changed program still gives the same answers, and how much faster it is.
package compare

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/rules/verdict"
)

// Options say how to compare.
type Options struct {
	Seed        uint64
	For         time.Duration // on fresh inputs
	MaxSlowdown float64       // 0.1 for 10%
	TimeFor     time.Duration // on timing, unless that gives too few rounds
	Progress    Progress
}

// Progress is told how a comparison goes.
type Progress interface {
	stress.Progress
	Judging(program string, judged, total int)
	Timing(rounds int)
}

// Result is what a comparison found. Speed is measured only if the answers agree.
type Result struct {
	Old, New   Side
	Fresh      *stress.Tally // nil if no fresh input was tried
	NoFresh    Excuse        // and why, unless a stored case shows a difference
	Difference *Difference
	Speed      Speed
}

// Side is one of the two programs, and how it did on the stored cases.
type Side struct {
	*stress.Program
	verdict.Run // as it may be shown
}

// OK reports whether there is neither a difference nor a sure slowdown.
func (r Result) OK() bool { return r.Difference == nil && !r.Speed.TooSlow }

// Comparison is two programs, built and ready.
type Comparison struct {
	problem  *harness.Problem
	old, new *stress.Program
	supply   *inputs.Supply // nil if the problem cannot make inputs
}

// New builds the two programs.
func New(ctx context.Context, p *harness.Problem, oldName, newName string) (*Comparison, error) {
	if len(p.Cases) == 0 {
		return nil, p.NoCases()
	}
	c := &Comparison{problem: p, old: &stress.Program{Name: oldName}, new: &stress.Program{Name: newName}}
	var oldErr, newErr error
	var building sync.WaitGroup
	building.Go(func() { c.old.Job, oldErr = p.Prepare(ctx, oldName) })
	building.Go(func() { c.new.Job, newErr = p.Prepare(ctx, newName) })
	building.Wait()
	err := cmp.Or(oldErr, newErr)
	if err != nil {
		return nil, err
	}
	if c.supply, err = inputs.New(p, ""); err != nil {
		if c.supply = nil; !errors.Is(err, inputs.ErrNone) {
			p.Warn("no fresh inputs are tried: " + err.Error())
		}
	}
	return c, nil
}

// Run compares the answers on stored cases, then on fresh inputs, then the speed.
func (c *Comparison) Run(ctx context.Context, options Options) (Result, error) {
	var result Result
	var err error
	if result.New, err = c.judge(ctx, c.new, options.Progress); err != nil {
		return result, err
	}
	if result.Old, err = c.judge(ctx, c.old, options.Progress); err != nil {
		return result, err
	}
	hunt := &stress.Hunt{Problem: c.problem, Supply: c.supply, NewReferee: c.newReferee, Seed: options.Seed, For: options.For, Progress: options.Progress}
	result.Difference = c.storedDifference(ctx, result, hunt)

	// A hidden case may not be shown, but a fresh input that fails too may.
	result.NoFresh = c.excuse(options)
	if d := result.Difference; result.NoFresh == "" && (d == nil || d.Concealed && d.Verdict != verdict.TLE) {
		if err := c.search(ctx, hunt, &result); err != nil {
			return result, err
		}
	}
	if result.Difference != nil {
		result.Speed.Verdict = Inconclusive
		return result, ctx.Err()
	}
	result.Speed, err = c.measure(ctx, result.Old, result.New, options)
	return result, err
}
