package compare

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/compare/paired"
	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/runner"
	"cpjudge/judge/internal/stress"
	"cpjudge/judge/internal/verdict"
)

const (
	maxTimedCases = 4
	wantedRounds  = 48               // fewer cases are timed rather than fewer rounds than this
	lightest      = 8                // a timed case takes at least 1/lightest as long as the heaviest
	maxOverrun    = 90 * time.Second // to reach minRounds
	startUpRuns   = 5
)

// A heat is a stored case on which both programs are timed.
type heat struct {
	casefile.Case
	weight   time.Duration // the slower program's time
	cost     time.Duration // of one round
	bound    time.Duration // if set, OLD is known to take longer than this, and is not run
	old, new []time.Duration
}

// chooseHeats picks the heaviest cases that can be repeated often enough, and at least one if it can.
func chooseHeats(cases []casefile.Case, before, after Side, budget time.Duration) []*heat {
	var heats []*heat
	for i, stored := range cases {
		was, now := before.Cases[i], after.Cases[i]
		switch limit := before.Job.TimeLimit; {
		case was.Verdict == verdict.AC:
			heats = append(heats, &heat{Case: stored, weight: max(was.CPU, now.CPU), cost: was.CPU + now.CPU})
		case was.Verdict == verdict.TLE && was.CPU >= limit:
			heats = append(heats, &heat{Case: stored, weight: limit + now.CPU, cost: now.CPU, bound: limit})
		}
	}
	slices.SortStableFunc(heats, func(a, b *heat) int { return cmp.Compare(b.weight, a.weight) })
	var cost time.Duration
	for i, h := range heats {
		if cost += h.cost; i > 0 && (i == maxTimedCases || h.weight < heats[0].weight/lightest || cost > budget/wantedRounds) {
			return heats[:i]
		}
	}
	return heats
}

// race times two programs, one run at a time.
type race struct {
	pair
	problem *harness.Problem
	heats   []*heat
	ratios  []float64 // one for each round
}

func (c *Comparison) measure(ctx context.Context, before, after Side, options Options) (Speed, error) {
	r := &race{pair: c.newPair(), problem: c.problem, heats: chooseHeats(c.problem.Cases, before, after, options.TimeFor)}
	defer r.Close()
	if len(r.heats) == 0 {
		return Speed{Verdict: Inconclusive, Doubt: NoCase}, nil
	}
	oldStart, newStart := r.startUp(ctx, r.old, before), r.startUp(ctx, r.new, after)

	var speed Speed
	var mostlyStartUp bool
	for began := time.Now(); speed.Rounds == 0; {
		if err := r.round(ctx); err != nil {
			return speed, err
		}
		rounds, elapsed := len(r.ratios), time.Since(began)
		options.Progress.Timing(rounds)
		over := rounds == maxRounds || elapsed > options.TimeFor && (rounds >= minRounds || elapsed > options.TimeFor+maxOverrun)
		if !over && !isLook(rounds) {
			continue
		}
		if speed.Interval = paired.Estimate(r.ratios, lookRisk); over {
			speed.Interval = paired.Estimate(r.ratios, finalRisk)
		}
		speed.Cases = r.medians()
		mostlyStartUp = !slices.ContainsFunc(speed.Cases, func(c CaseSpeed) bool { return outweighs(c.Old, oldStart) || outweighs(c.New, newStart) })
		if over || mostlyStartUp || tight(speed.Interval, options.MaxSlowdown) {
			speed.Rounds = rounds
		}
	}
	speed.Bounded = slices.ContainsFunc(speed.Cases, func(c CaseSpeed) bool { return c.Bounded })
	speed.decide(options.MaxSlowdown, mostlyStartUp)
	return speed, nil
}

// round runs both programs on each case. The order owes nothing to the user's seed, so that no run repeats another's luck.
func (r *race) round(ctx context.Context) error {
	var before, after time.Duration
	for _, h := range r.heats {
		oldTime, newTime := h.bound, time.Duration(0)
		turns := []struct {
			player *stress.Player
			time   *time.Duration
		}{{r.new, &newTime}, {r.old, &oldTime}}
		if h.bound > 0 {
			turns = turns[:1]
		} else if rand.N(2) == 0 {
			slices.Reverse(turns)
		}
		for _, turn := range turns {
			var err error
			if *turn.time, err = r.time(ctx, turn.player, h.Case); err != nil {
				return err
			}
		}
		h.old, h.new = append(h.old, oldTime), append(h.new, newTime)
		before, after = before+oldTime, after+newTime
	}
	r.ratios = append(r.ratios, float64(after)/float64(before))
	return nil
}

// time runs a program on a case that it has passed, with room for a slow run to end.
func (r *race) time(ctx context.Context, player *stress.Player, stored casefile.Case) (time.Duration, error) {
	run := player.Execute
	if player.Interactor != nil {
		run = player.Judge
	}
	result := run(ctx, runner.Test{Input: casefile.File(stored.Input), Answer: casefile.File(stored.Answer), Clock: runner.ClockFor(2 * player.TimeLimit)}).Case
	if result.Hidden = stored.Hidden; result.Verdict.Failed() && !outgrown(result.Verdict) {
		return 0, fmt.Errorf("%s passed %s, but got %s while being timed, so it cannot be compared: %s",
			player.Name, stored.Name, result.Verdict, r.problem.Shown(result).Message())
	}
	return max(result.CPU, time.Microsecond), ctx.Err()
}

// startUp is what a run costs with next to nothing to do: the time on no input, or on the lightest
// case. More than its language can account for is the program's own work, such as filling a table.
func (r *race) startUp(ctx context.Context, player *stress.Player, side Side) time.Duration {
	least := maxStartUp(side.Job.Program.Language)
	for _, c := range side.Cases {
		least = min(least, c.CPU)
	}
	times := make([]time.Duration, startUpRuns)
	for i := range times {
		times[i] = player.Execute(ctx, runner.Test{Clock: runner.ClockFor(least + time.Millisecond)}).CPU
	}
	return min(least, median(times))
}

// outweighs reports whether most of a time is clearly spent after start-up.
func outweighs(total, startUp time.Duration) bool { return total > 2*startUp+time.Millisecond }

func maxStartUp(name string) time.Duration {
	switch language.Family(name) {
	case language.Go, language.C, language.CPP, language.Rust:
		return 5 * time.Millisecond
	case language.Python:
		return 40 * time.Millisecond
	}
	return 150 * time.Millisecond
}

func (r *race) medians() []CaseSpeed {
	cases := make([]CaseSpeed, len(r.heats))
	for i, h := range r.heats {
		cases[i] = CaseSpeed{Name: h.Name, Old: median(h.old), New: median(h.new), Bounded: h.bound > 0}
	}
	return cases
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
