package stress

import (
	"bytes"
	"context"
	"time"

	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/format/shrink"
	"cpjudge/judge/internal/judging/explain"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	shrinkTime     = 20 * time.Second
	hangShrinkTime = 6 * time.Second
	slowShrinkRuns = 6 // time limits' worth, for a program that is slow but does end

	// A run this far past start-up and the reading of its input is taken for a hang, until replayed.
	hangTime    = 25 * time.Millisecond
	timePerByte = 2 * time.Microsecond

	// Without a format, so many more of the generator's inputs are searched for a shorter failure.
	extraSeeds    = 100
	extraSeedTime = 3 * time.Second
)

// Counterexample is a valid input that was seen to fail.
type Counterexample struct {
	Input []byte
	Outcome
	Minimal bool // no simpler valid input nearby fails in the same way
	Carried bool // it takes several sub-cases, though one would be a valid input
	Flaky   bool // it did not fail again on replay
}

// runsOn reports whether the answers are right but not set apart, which shows only among several sub-cases.
func (c Counterexample) runsOn() bool {
	packed := func(text []byte) []byte { return bytes.Join(bytes.Fields(text), nil) }
	return c.Verdict == verdict.WA && bytes.EqualFold(packed(c.Output), packed(c.Expected))
}

// Shrink returns the smallest form of input that fails as it does, or nil if it does not fail.
func (h *Hunt) Shrink(ctx context.Context, input []byte) *Counterexample {
	referee := h.NewReferee()
	outcome, err := referee.Try(ctx, Attempt{Input: input})
	if referee.Close(); err != nil || !outcome.Verdict.Rejected() {
		return nil
	}
	return h.reduce(ctx, Counterexample{Input: input, Outcome: outcome}, 0)
}

// reducer looks for smaller inputs on which the same program gets the same verdict.
type reducer struct {
	*Hunt
	tap     *inputs.Tap
	referee Referee
	first   Counterexample
}

// A pace gives the clock for the program on trial. The zero Clock is the problem's own.
type pace func(input []byte) runner.Clock

func usualPace([]byte) runner.Clock { return runner.Clock{} }

// reduce shrinks a failure and replays it. It returns nil for a broken limit that does not break again.
func (h *Hunt) reduce(ctx context.Context, first Counterexample, startUp time.Duration) *Counterexample {
	r := reducer{h, h.Supply.NewTap(), h.NewReferee(), first}
	defer r.tap.Close()
	defer r.referee.Close()

	if first.Verdict == verdict.TLE {
		return r.reduceTimeout(ctx, startUp)
	}
	small := r.shrink(ctx, shrinkTime, usualPace)
	switch {
	case r.replay(ctx, &small):
		small.Carried = small.Minimal && first.Verdict != verdict.OLE && !small.runsOn() && couldBeCut(h.Supply.Format, small.Input)
		return &small
	case first.Verdict != verdict.MLE:
		small.Minimal, small.Flaky = false, true
		return &small
	case r.replay(ctx, &first):
		return &first
	}
	return nil
}

// reduceTimeout first supposes a hang, which a short clock shows as well as a long one. Failing
// that, it keeps a margin over the limit, since an input right at the edge would fail only by chance.
func (r reducer) reduceTimeout(ctx context.Context, startUp time.Duration) *Counterexample {
	limit := r.first.Tried.TimeLimit
	hang := r.shrink(ctx, hangShrinkTime, func(input []byte) runner.Clock {
		clock := runner.ClockFor(min(limit, hangTime+3*startUp+timePerByte*time.Duration(len(input))))
		if r.first.Idle {
			clock.Wall = min(clock.Wall, 4*clock.CPU)
		}
		return clock
	})
	if r.replay(ctx, &hang) {
		return &hang
	}
	slow := r.shrink(ctx, slowShrinkRuns*limit, func([]byte) runner.Clock { return runner.ClockFor(limit * 3 / 2) })
	if slow.Minimal = false; r.replay(ctx, &slow) {
		return &slow
	}
	return nil
}

// replay judges c afresh, under the problem's own limits, and reports whether it still fails.
func (r reducer) replay(ctx context.Context, c *Counterexample) bool {
	outcome, same := r.try(ctx, Attempt{Input: c.Input})
	if same {
		c.Outcome = outcome
	}
	return same
}

// try passes over an input that the oracle or the checker cannot take: the failure in hand matters more.
func (r reducer) try(ctx context.Context, a Attempt) (outcome Outcome, same bool) {
	outcome, err := r.referee.Try(ctx, a)
	return outcome, err == nil && outcome.Verdict == r.first.Verdict && outcome.Tried == r.first.Tried
}

func (r reducer) shrink(ctx context.Context, budget time.Duration, clock pace) Counterexample {
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	best := r.first
	r.Progress.Shrinking(best.Verdict, len(best.Input))
	fails := func(input []byte) bool {
		if valid, _ := r.tap.Admits(ctx, input); !valid {
			return false
		}
		outcome, same := r.try(ctx, Attempt{Input: input, Clock: clock(input)})
		if same {
			best = Counterexample{Input: input, Outcome: outcome}
			r.Progress.Shrinking(best.Verdict, len(input))
		}
		return same
	}

	if spec := r.Supply.Format; spec != nil {
		shrink.Minimize(ctx, spec, best.Input, fails)
		best.Minimal = ctx.Err() == nil
		return best
	}
	r.drawShorter(ctx, len(best.Input), fails)
	if part := r.failingPart(ctx, best); part != nil && len(part) < len(best.Input) {
		fails(part)
	}
	return best
}

// drawShorter offers fails those of the generator's inputs that are shorter than any that has failed.
func (r reducer) drawShorter(ctx context.Context, length int, fails func([]byte) bool) {
	ctx, cancel := context.WithTimeout(ctx, extraSeedTime)
	defer cancel()
	for i := range uint64(extraSeeds) {
		input, err := r.tap.Draw(ctx, gen.Request{Seed: r.Seed + i})
		if err != nil {
			return
		}
		if len(input.Text) < length && fails(input.Text) {
			length = len(input.Text)
		}
	}
}

// failingPart infers the sub-cases of c that fail, where there is no format to split it by.
func (r reducer) failingPart(ctx context.Context, c Counterexample) []byte {
	if c.Standard == nil {
		return nil
	}
	sub, _ := explain.Explain(ctx, explain.Failure{
		Runner:    r.Problem.Runner,
		Job:       c.Tried.Job,
		Input:     casefile.Bytes(c.Input),
		Answer:    casefile.Bytes(c.Expected),
		Verdict:   c.Verdict,
		Reference: func(context.Context) (runner.Job, error) { return c.Standard.Job, nil },
	})
	if sub == nil || sub.Counterexample == nil {
		return nil
	}
	return []byte(sub.Counterexample.Input)
}

// couldBeCut reports whether input has several sub-cases, of which the last alone would be valid.
func couldBeCut(spec *format.Spec, input []byte) bool {
	subcases, err := spec.Split("", input)
	return err == nil && len(subcases) > 1 && spec.Validate("", spec.Join(subcases[len(subcases)-1:])) == nil
}
