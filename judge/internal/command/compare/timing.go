package compare

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"cpjudge/judge/internal/command/compare/paired"
	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
)

const (
	maxOverrun  = 90 * time.Second // to reach minRounds
	startUpRuns = 5
)

// race times two programs, one run at a time.
type race struct {
	pair
	problem *harness.Problem
	startUp lap
	heats   []*heat
	ratios  []float64 // one for each round
}

func (c *Comparison) measure(ctx context.Context, before, after Side, options Options) (Speed, error) {
	heats := allHeats(c.problem.Cases, before, after)
	if len(heats) == 0 {
		return Speed{Verdict: Inconclusive, Doubt: noCase}, nil
	}
	r := &race{pair: c.newPair(), problem: c.problem}
	defer r.Close()
	r.startUp = lap{startUp(ctx, r.old, before), startUp(ctx, r.new, after)}
	r.heats = chooseHeats(heats, r.startUp, options.TimeFor)

	for began := time.Now(); ; {
		if err := r.round(ctx); err != nil {
			return Speed{}, err
		}
		rounds, overrun := len(r.ratios), time.Since(began)-options.TimeFor
		options.Progress.Timing(rounds)
		if rounds == maxRounds || overrun > 0 && rounds >= minRounds || overrun > maxOverrun {
			return r.look(finalRisk, options.MaxSlowdown), nil
		}
		if isLook(rounds) {
			if speed := r.look(lookRisk, options.MaxSlowdown); speed.settled(options.MaxSlowdown) {
				return speed, nil
			}
		}
	}
}

// look judges the rounds so far.
func (r *race) look(risk, maxSlowdown float64) Speed {
	speed := Speed{Interval: paired.Estimate(r.ratios, risk), Rounds: len(r.ratios)}
	mostlyStartUp := true
	for _, h := range r.heats {
		typical := lap{median(h.old), median(h.new)}
		speed.Cases = append(speed.Cases, CaseSpeed{Name: h.Name, Old: typical.old, New: typical.new, Bounded: h.bounded})
		speed.Bounded = speed.Bounded || h.bounded
		mostlyStartUp = mostlyStartUp && !typical.outweighs(r.startUp)
	}
	speed.decide(maxSlowdown, mostlyStartUp)
	return speed
}

// round runs both programs on each case.
func (r *race) round(ctx context.Context) error {
	var total lap
	for _, h := range r.heats {
		l, err := r.lap(ctx, h)
		if err != nil {
			return err
		}
		h.old, h.new = append(h.old, l.old), append(h.new, l.new)
		total = lap{total.old + l.old, total.new + l.new}
	}
	r.ratios = append(r.ratios, float64(total.new)/float64(total.old))
	return nil
}

// lap runs the programs in an order that owes nothing to the user's seed, so that no run repeats another's luck.
func (r *race) lap(ctx context.Context, h *heat) (l lap, err error) {
	switch {
	case h.bounded:
		l.old = h.judged.old
		l.new, err = r.time(ctx, r.new, h.Case)
	case rand.N(2) == 0:
		l.old, l.new, err = r.inTurn(ctx, r.old, r.new, h.Case)
	default:
		l.new, l.old, err = r.inTurn(ctx, r.new, r.old, h.Case)
	}
	return l, err
}

func (r *race) inTurn(ctx context.Context, first, second *stress.Player, stored casefile.Case) (a, b time.Duration, err error) {
	if a, err = r.time(ctx, first, stored); err == nil {
		b, err = r.time(ctx, second, stored)
	}
	return a, b, err
}

// time runs a program on a case that it has passed, with room for a slow run to end.
func (r *race) time(ctx context.Context, player *stress.Player, stored casefile.Case) (time.Duration, error) {
	result := player.Play(ctx, runner.Test{Input: casefile.File(stored.Input), Answer: casefile.File(stored.Answer), Clock: runner.ClockFor(2 * player.TimeLimit)}).Case
	if result.Hidden = stored.Hidden; result.Verdict.Failed() && !outgrown(result.Verdict) {
		return 0, fmt.Errorf("%s passed %s, but got %s while being timed, so it cannot be compared: %s",
			player.Name, stored.Name, result.Verdict, r.problem.Shown(result).Message())
	}
	return max(result.CPU, time.Microsecond), ctx.Err()
}

// startUp is what a run costs with next to nothing to do: the time on no input, or on the lightest
// case. More than its language can account for is the program's own work, such as filling a table.
func startUp(ctx context.Context, player *stress.Player, side Side) time.Duration {
	least := side.Job.Program.MaxStartUp()
	for _, c := range side.Cases {
		least = min(least, c.CPU)
	}
	times := make([]time.Duration, startUpRuns)
	for i := range times {
		times[i] = player.Execute(ctx, runner.Test{Clock: runner.ClockFor(least + time.Millisecond)}).CPU
	}
	return min(least, median(times))
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
