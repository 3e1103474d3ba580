package compare

import (
	"context"
	"time"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/rules/verdict"
)

// Excuse is why no fresh input is tried.
type Excuse string

// The reasons for trying none.
const (
	noSupply  Excuse = "that takes a format.txt or a generator"
	noTime    Excuse = "--for is 0"
	sameBuild Excuse = "the two are the same program"
)

func (c *Comparison) excuse(options Options) Excuse {
	switch {
	case c.old.Program.Key == c.new.Program.Key:
		return sameBuild
	case c.supply == nil:
		return noSupply
	case options.For == 0:
		return noTime
	}
	return ""
}

// search adds to result what fresh inputs show.
func (c *Comparison) search(ctx context.Context, hunt *stress.Hunt, result *Result) error {
	tally, found, err := c.climbAndLeap(ctx, hunt)
	if err != nil {
		return err
	}
	switch result.Fresh = &tally; {
	case found == nil:
	case result.Difference == nil:
		result.Difference = c.arbitrate(ctx, found)
	default:
		result.Difference = c.illustrate(ctx, result.Difference, found)
	}
	return ctx.Err()
}

// climbAndLeap tries one maximal input beside the hunt, which climbs from
// tiny ones and may not get that far in the time. A smaller failure is preferred.
func (c *Comparison) climbAndLeap(ctx context.Context, hunt *stress.Hunt) (stress.Tally, *stress.Counterexample, error) {
	if !c.supply.Scalable() {
		return hunt.Run(ctx)
	}
	leaping, cancel := context.WithCancel(ctx)
	defer cancel()
	landed := make(chan leap, 1)
	go func() { landed <- c.tryMaximal(leaping, hunt) }()
	tally, found, err := hunt.Run(ctx)
	if found != nil || err != nil {
		cancel()
		<-landed
		return tally, found, err
	}
	top := <-landed
	if top.err != nil {
		return tally, nil, top.err
	}
	if tally.Add(top.input, top.outcome); top.outcome.Verdict.Rejected() {
		found = hunt.Shrink(ctx, top.input.Text)
	}
	return tally, found, nil
}

// A leap is the try of a maximal input.
type leap struct {
	input   gen.Input
	outcome stress.Outcome
	err     error
}

func (c *Comparison) tryMaximal(ctx context.Context, hunt *stress.Hunt) leap {
	deadline := time.Now().Add(hunt.For)
	timely, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	tap, both := c.supply.NewTap(), c.newPair()
	defer tap.Close()
	defer both.Close()
	var l leap
	l.outcome.Verdict = verdict.Skip
	// An input that cannot be made is the hunt's to report.
	if input, err := tap.Draw(timely, gen.Request{Seed: hunt.Seed, Max: true, SubCases: 1}); err == nil {
		l.input = input
		l.outcome, l.err = both.Try(ctx, stress.Attempt{Input: input.Text, Deadline: deadline})
	}
	return l
}
