package compare

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// SkipReason says why no fresh input is tried. It is "" if they can be.
type SkipReason string

const noInputs SkipReason = "none can be made; that takes a format.txt or a generator"

func (c *Comparison) skipReason(options Options) SkipReason {
	switch {
	case c.old.SameProgram(c.new):
		return "the two are the same program"
	case c.source == nil && !c.problem.NeedsDraft():
		return noInputs
	case options.For == 0:
		return "--for is 0"
	}
	return ""
}

func (c *Comparison) newSearch(source *inputs.Source, options Options) *search.Search {
	return &search.Search{
		Runner: c.runner, Source: source, NewJudge: func() search.Judge { return c.newPair() },
		Seed: options.Seed, For: options.For, Progress: options.Progress, Warn: c.problem.Harness.Warn,
	}
}

// tryValidInputs runs the search, and adds what it finds to result: as its finding, or as an example for the one that it has.
func (c *Comparison) tryValidInputs(ctx context.Context, s *search.Search, result *Result) error {
	tally, found, err := c.searchWithMaxInput(ctx, s)
	result.Fresh = &tally
	switch {
	case found == nil:
	case result.Finding == nil:
		result.Finding = c.assignBlame(ctx, *found)
	default:
		result.Finding = c.withExample(ctx, result.Finding, *found)
	}
	return err
}

// tryGuessedInputs searches among inputs from a draft, and adds what it finds to result. Whatever goes wrong is only a warning.
func (c *Comparison) tryGuessedInputs(ctx context.Context, options Options, result *Result) {
	source := c.newSource(ctx)
	if source == nil {
		result.FreshSkipped = noInputs
		return
	}
	options.Progress.UsingDraft(source.Draft)
	tally, found, err := c.searchWithMaxInput(ctx, c.newSearch(source, options))
	result.Draft, result.Fresh = source.Draft, &tally
	switch {
	case found != nil:
		result.Suspect = c.assignBlame(ctx, *found)
	case err != nil && ctx.Err() == nil:
		c.problem.Harness.Warn("the search among guessed inputs failed: " + err.Error())
	}
}

// searchWithMaxInput runs the search, and at the same time tries one maximal input, since the search
// starts with tiny ones and may not get that far. A failure from the search is preferred, being smaller.
func (c *Comparison) searchWithMaxInput(ctx context.Context, s *search.Search) (search.Tally, *search.Outcome, error) {
	if !s.Source.Scalable() {
		return s.Run(ctx)
	}
	maxCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	var input gen.Input
	var outcome search.Outcome
	var maximal errgroup.Group
	maximal.Go(func() (err error) {
		input, outcome, err = c.tryMaxInput(maxCtx, s)
		return err
	})
	tally, found, err := s.Run(ctx)
	if found != nil || err != nil {
		cancel()
		_ = maximal.Wait() // its result no longer matters
		return tally, found, err
	}
	if err := maximal.Wait(); err != nil {
		return tally, nil, err
	}
	tally.Add(input, outcome)
	if outcome.Verdict.Rejected() {
		found = s.Shrink(ctx, search.Attempt{Input: input.Text})
	}
	return tally, found, nil
}

func (c *Comparison) tryMaxInput(ctx context.Context, s *search.Search) (gen.Input, search.Outcome, error) {
	deadline := time.Now().Add(s.For)
	drawCtx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	source, both := s.Source.Clone(), c.newPair()
	defer source.Close()
	defer both.Close()
	input, err := source.Draw(drawCtx, gen.Request{Seed: s.Seed, Max: true, SubCases: 1})
	if err != nil { // the search reports it, if no input can be made at all
		return gen.Input{}, search.Outcome{Result: runner.Result{Case: verdict.Case{Verdict: verdict.Skip}}}, nil
	}
	outcome, err := both.Try(ctx, search.Attempt{Input: input.Text, Deadline: deadline})
	return input, outcome, err
}
