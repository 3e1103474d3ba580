package compare

import (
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

func (m *measurement) runRound(ctx context.Context) error {
	var total cpuTimes
	for _, c := range m.cases {
		times, err := m.timeBoth(ctx, c)
		if err != nil {
			return err
		}
		c.old, c.new = append(c.old, times.old), append(c.new, times.new)
		total = cpuTimes{total.old + times.old, total.new + times.new}
	}
	m.ratios = append(m.ratios, float64(total.new)/float64(total.old))
	return nil
}

// timeBoth runs the programs in random order. The order does not come from the user's
// seed, so that a comparison that was misled by an unlucky order is not misled again.
func (m *measurement) timeBoth(ctx context.Context, c *timedCase) (times cpuTimes, err error) {
	switch {
	case c.oldTimedOut:
		times.old = c.judged.old
		times.new, err = m.timeOne(ctx, m.new, c.Case)
	case rand.N(2) == 0:
		times.old, times.new, err = m.timeInOrder(ctx, m.old, m.new, c.Case)
	default:
		times.new, times.old, err = m.timeInOrder(ctx, m.new, m.old, c.Case)
	}
	return times, err
}

func (m *measurement) timeInOrder(ctx context.Context, first, second *search.ProgramRunner, c casefile.Case) (a, b time.Duration, err error) {
	a, err = m.timeOne(ctx, first, c)
	if err == nil {
		b, err = m.timeOne(ctx, second, c)
	}
	return a, b, err
}

// timeOne runs a program on a case that it has passed. It gets twice its time limit, so that a slow run can end.
func (m *measurement) timeOne(ctx context.Context, program *search.ProgramRunner, c casefile.Case) (time.Duration, error) {
	test := runner.Test{Input: casefile.File(c.Input), Answer: casefile.File(c.Answer), Clock: runner.ClockFor(2 * program.TimeLimit)}
	result := program.RunUnchecked(ctx, test).Case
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
