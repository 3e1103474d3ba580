// Package compare tells whether a changed program still gives the same answers, and how much faster it is.
//
// The two programs are called OLD and NEW, as on the command line. Both are judged on the stored
// cases, and then compared on fresh inputs. If neither shows a difference, the two are timed.
// Fresh inputs from a draft may not be valid, so nothing that happens on them decides the result.
package compare

import (
	"cmp"
	"context"
	"sync"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// Options say how to compare.
type Options struct {
	Seed        uint64
	For         time.Duration // how long to try fresh inputs
	MaxSlowdown float64       // 0.1 for 10%
	TimeFor     time.Duration // how long to time the programs, unless that gives too few rounds
	Progress    Progress
}

// Progress is told how a comparison goes.
type Progress interface {
	search.Progress
	Judging(program string, judged, total int)
	UsingDraft(*harness.Draft)
	Timing(rounds int)
}

// Result is what a comparison found.
type Result struct {
	Old, New     verdict.Run   // on the stored cases
	Fresh        *search.Tally // nil if no fresh input was tried
	FreshSkipped SkipReason
	Finding      *Finding // nil if the answers agree
	Speed        Speed    // measured only if they do

	Draft   *harness.Draft // nil unless the fresh inputs were guessed
	Suspect *Finding       // a difference on such an input, which may be no bug
}

// OK reports whether the answers agree and NEW is not surely too slow.
func (r Result) OK() bool { return r.Finding == nil && !r.Speed.TooSlow }

// Comparison is two programs, built and ready.
type Comparison struct {
	problem  *harness.Problem
	runner   *runner.Runner
	old, new *runner.Job
	source   *inputs.Source // of inputs that are surely valid; nil if the problem cannot make such
}

// New builds the two programs.
func New(ctx context.Context, p *harness.Problem, oldName, newName string) (*Comparison, error) {
	if len(p.Cases) == 0 {
		return nil, p.Stored.NoCases()
	}
	p.Harness.WarnAll(p.OrphanWarnings())
	c := &Comparison{problem: p, runner: p.Harness.Runner}
	var oldErr, newErr error
	var building sync.WaitGroup
	building.Go(func() { c.old, oldErr = p.Prepare(ctx, oldName) })
	building.Go(func() { c.new, newErr = p.Prepare(ctx, newName) })
	building.Wait()
	err := cmp.Or(oldErr, newErr)
	if err != nil {
		return nil, err
	}
	if !p.NeedsDraft() {
		c.source = c.newSource(ctx)
	}
	return c, nil
}

// newSource warns and returns nil if no inputs can be made, since the stored cases are enough for a comparison.
func (c *Comparison) newSource(ctx context.Context) *inputs.Source {
	source, err := inputs.NewSource(ctx, c.problem, inputs.Scope{})
	if err != nil {
		c.problem.Harness.Warn("no fresh inputs are tried: " + err.Error())
	}
	return source
}

// Run compares the answers on stored cases, then on fresh inputs, then the speed.
// If ctx ends, the result has any difference that was found until then.
func (c *Comparison) Run(ctx context.Context, options Options) (Result, error) {
	var result Result
	var err error
	result.New, err = c.judgeStored(ctx, c.new, options.Progress)
	if err == nil {
		result.Old, err = c.judgeStored(ctx, c.old, options.Progress)
	}
	if err != nil {
		return result, err
	}
	s := c.newSearch(c.source, options)
	result.Finding = c.storedFinding(ctx, result, s)
	result.FreshSkipped = c.skipReason(options)

	// A hidden case may not be shown, so it is worth looking for a fresh input that fails too.
	stored := result.Finding
	needsExample := stored == nil || stored.Concealed && stored.Verdict != verdict.TLE
	switch {
	case !needsExample || result.FreshSkipped != "":
	case c.problem.NeedsDraft():
		c.tryGuessedInputs(ctx, options, &result)
	default:
		err = c.tryValidInputs(ctx, s, &result)
	}
	if err != nil && ctx.Err() == nil {
		return Result{}, err
	}
	c.addDialogue(ctx, result.Finding)
	c.addDialogue(ctx, result.Suspect)
	if result.Finding != nil || ctx.Err() != nil {
		result.Speed.Verdict = Inconclusive
		return result, ctx.Err()
	}
	result.Speed, err = c.measure(ctx, result.Old, result.New, options)
	return result, err
}
