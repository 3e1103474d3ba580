package compare

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"cpjudge/judge/internal/command/compare/paired"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	maxOverrun  = 90 * time.Second // how far timing may go over its budget, to reach minRounds
	startUpRuns = 5

	maxTimedCases  = 4
	wantedRounds   = 24 // rather than get fewer rounds than this, fewer cases are timed
	maxWeightRatio = 8  // a timed case takes at least an eighth as long as the heaviest
)

// A measurement times two programs, one run at a time. In each round, both run on every case.
type measurement struct {
	pair
	disclosure verdict.Disclosure
	startUp    cpuTimes
	cases      []*timedCase
	ratios     []float64 // NEW's time over OLD's, for each round
}

// measure runs rounds until the verdict on the speed is clear, or the time is up.
func (c *Comparison) measure(ctx context.Context, oldRun, newRun verdict.Run, options Options) (Speed, error) {
	cases := c.timeableCases(oldRun, newRun)
	if len(cases) == 0 {
		return Speed{Verdict: Inconclusive, Doubt: noCase}, nil
	}
	m := &measurement{pair: c.newPair(), disclosure: c.problem.Disclosure}
	defer m.Close()
	m.startUp = cpuTimes{startUpTime(ctx, m.old, oldRun), startUpTime(ctx, m.new, newRun)}
	m.cases = chooseCases(cases, m.startUp, options.TimeFor)

	began := time.Now()
	for {
		if err := m.runRound(ctx); err != nil {
			return Speed{}, err
		}
		rounds, overrun := len(m.ratios), time.Since(began)-options.TimeFor
		options.Progress.Timing(rounds)
		if rounds == maxRounds || overrun > 0 && rounds >= minRounds || overrun > maxOverrun {
			return m.estimate(finalRisk, options.MaxSlowdown), nil
		}
		if mayStopAfter(rounds) {
			if speed := m.estimate(earlyRisk, options.MaxSlowdown); speed.isClear(options.MaxSlowdown) {
				return speed, nil
			}
		}
	}
}

// estimate judges the rounds so far. risk is the chance, at most, that the true ratio lies outside the interval.
func (m *measurement) estimate(risk, maxSlowdown float64) Speed {
	speed := Speed{Interval: paired.Estimate(m.ratios, risk), Rounds: len(m.ratios)}
	mostlyStartUp := true
	for _, c := range m.cases {
		typical := cpuTimes{median(c.old), median(c.new)}
		speed.Cases = append(speed.Cases, CaseSpeed{Name: c.Name, Old: typical.old, New: typical.new, OldTimedOut: c.oldTimedOut})
		speed.OldTimedOut = speed.OldTimedOut || c.oldTimedOut
		mostlyStartUp = mostlyStartUp && !typical.exceedsStartUp(m.startUp)
	}
	speed.decide(maxSlowdown, mostlyStartUp)
	return speed
}

// runRound runs both programs on every case, in random order. The order does not come from the
// user's seed, so that a comparison that was misled by an unlucky order is not misled again.
func (m *measurement) runRound(ctx context.Context) error {
	var total cpuTimes
	for _, c := range m.cases {
		order := []*search.ProgramRunner{m.old, m.new}
		if c.oldTimedOut {
			order = order[1:]
		} else if rand.N(2) == 0 {
			slices.Reverse(order)
		}
		took := map[*search.ProgramRunner]time.Duration{m.old: c.judged.old} // this stays if OLD is not run
		for _, program := range order {
			var err error
			took[program], err = m.timeOne(ctx, program, c.Case)
			if err != nil {
				return err
			}
		}
		c.old, c.new = append(c.old, took[m.old]), append(c.new, took[m.new])
		total = cpuTimes{total.old + took[m.old], total.new + took[m.new]}
	}
	m.ratios = append(m.ratios, float64(total.new)/float64(total.old))
	return nil
}

// timeOne runs a program on a case that it has passed. It gets twice its time limit, so that a slow run can end.
func (m *measurement) timeOne(ctx context.Context, program *search.ProgramRunner, c casefile.Case) (time.Duration, error) {
	test := runner.Test{Input: casefile.File(c.Input), Answer: casefile.File(c.Answer), Clock: runner.ClockFor(2 * program.TimeLimit)}
	result := program.Worker.Answer(ctx, test).Case
	result.Hidden = c.Hidden
	if result.Verdict.Failed() && !result.Verdict.OutOfTimeOrMemory() {
		return 0, fmt.Errorf("%s passed %s, but got %s while being timed, so it cannot be compared: %s",
			program.Name, c.Name, result.Verdict, m.disclosure.Apply(result).Message())
	}
	return max(result.CPU, time.Microsecond), ctx.Err()
}

// startUpTime is what a run costs with almost nothing to do: the time on no input, or on the lightest case.
// It is capped at what the language needs to start; more is the program's own work, such as filling a table.
func startUpTime(ctx context.Context, program *search.ProgramRunner, judged verdict.Run) time.Duration {
	least := program.Program.MaxStartUp()
	for _, c := range judged.Cases {
		least = min(least, c.CPU)
	}
	times := make([]time.Duration, startUpRuns)
	for i := range times {
		times[i] = program.Execute(ctx, runner.Test{Clock: runner.ClockFor(least + time.Millisecond)}).CPU
	}
	return min(least, median(times))
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// cpuTimes holds a CPU time for each program.
type cpuTimes struct{ old, new time.Duration }

// exceedsStartUp reports whether either program clearly spends most of its time after it has started.
func (t cpuTimes) exceedsStartUp(startUp cpuTimes) bool {
	return t.old > 2*startUp.old+time.Millisecond || t.new > 2*startUp.new+time.Millisecond
}

// A timedCase is a stored case on which both programs are timed.
type timedCase struct {
	casefile.Case
	// judged is what the case took when it was judged. It is used to choose the
	// cases, and so not as a measurement, since a lucky time would bias the result.
	judged      cpuTimes
	oldTimedOut bool            // OLD is not run again; its time counts as the limit, which is judged.old
	old, new    []time.Duration // one for each round
}

// weight orders the cases, heaviest first.
func (c *timedCase) weight() time.Duration {
	if c.oldTimedOut {
		return c.judged.old + c.judged.new // judged.old is the same for all of these, so NEW's time orders them
	}
	return max(c.judged.old, c.judged.new)
}

// cost is the time that c adds to a round.
func (c *timedCase) cost() time.Duration {
	if c.oldTimedOut {
		return c.judged.new
	}
	return c.judged.old + c.judged.new
}

// seemsSlower reports whether NEW took over 1.5 times as long as OLD when they were judged.
func (c *timedCase) seemsSlower() bool { return c.judged.new > c.judged.old*3/2 }

// timeableCases returns the cases that OLD passed, and those on which it used up its CPU time.
func (c *Comparison) timeableCases(oldRun, newRun verdict.Run) []*timedCase {
	var cases []*timedCase
	for i, stored := range c.problem.Cases {
		switch was, now := oldRun.Cases[i], newRun.Cases[i]; {
		case was.Verdict == verdict.AC:
			cases = append(cases, &timedCase{Case: stored, judged: cpuTimes{was.CPU, now.CPU}})
		case was.Verdict == verdict.TLE && was.CPU >= c.old.TimeLimit:
			cases = append(cases, &timedCase{Case: stored, judged: cpuTimes{c.old.TimeLimit, now.CPU}, oldTimedOut: true})
		}
	}
	return cases
}

// chooseCases picks the heaviest case, and then the next ones that are more than start-up and fit the budget.
// One on which NEW seems slower is added whatever it costs, or a gain on one case could hide a loss on another.
func chooseCases(cases []*timedCase, startUp cpuTimes, budget time.Duration) []*timedCase {
	slices.SortStableFunc(cases, func(a, b *timedCase) int { return cmp.Compare(b.weight(), a.weight()) })
	heaviest := cases[0]
	chosen, cost := []*timedCase{heaviest}, heaviest.cost()
	for _, c := range cases[1:] {
		if c.weight() < heaviest.weight()/maxWeightRatio || !c.judged.exceedsStartUp(startUp) {
			continue
		}
		fits := len(chosen) < maxTimedCases && cost+c.cost() <= budget/wantedRounds
		if fits || c.seemsSlower() && !slices.ContainsFunc(chosen, (*timedCase).seemsSlower) {
			chosen, cost = append(chosen, c), cost+c.cost()
		}
	}
	return chosen
}
