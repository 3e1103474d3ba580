package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/timelimit"
	"cpjudge/judge/internal/rules/verdict"
)

// A demand is what [expect] asks of a solution on some cases, which are all of them or one group, with their results.
type demand struct {
	solution solution
	run      verdict.Run
	allowed  []verdict.Verdict
	cases    []verdict.Case
}

// demands lists what is asked of a run. Nothing is asked of one that could not be judged.
func (s solution) demands(run verdict.Run) []demand {
	switch {
	case run.Verdict == verdict.CE || run.Verdict == verdict.JE:
		return nil
	case s.reference:
		return []demand{{s, run, []verdict.Verdict{verdict.AC}, run.Cases}}
	case s.groups == nil:
		return []demand{{s, run, s.expected, run.Cases}}
	}
	var demands []demand
	for _, group := range slices.Sorted(maps.Keys(s.groups)) {
		if cases := casesIn(run, group); len(cases) > 0 {
			demands = append(demands, demand{s, run, s.groups[group], cases})
		}
	}
	return demands
}

func (d demand) allows(v verdict.Verdict) bool { return slices.Contains(d.allowed, v) }

func (d demand) got() verdict.Verdict { return verdict.Overall(d.cases) }

// mustFinish reports whether d bounds the limit from below. A solution that may get either AC or TLE bounds nothing.
func (d demand) mustFinish() bool { return d.allows(verdict.AC) && !d.allows(verdict.TLE) }

// mustTimeOut reports whether d bounds the limit from above: only the limit keeps the solution from passing.
func (d demand) mustTimeOut() bool {
	return d.allows(verdict.TLE) && !d.allows(verdict.AC) && (d.got() == verdict.TLE || d.got() == verdict.AC)
}

// timing returns the time of one of d's cases, under a problem's time limit.
func (d demand) timing(k verdict.Case, limit time.Duration) Timing {
	return Timing{
		Solution: d.solution.Name, Case: k.Name,
		CPU: roundedTime(timelimit.WithoutFactor(k.CPU, d.run, limit)), Factor: float64(d.run.TimeLimit) / float64(limit),
	}
}

// slowestAccepted returns the demand with the slowest case that must pass and does. There is none if such a case
// times out, since its time is then unknown, and a fault says that the limit does not suit it.
func slowestAccepted(demands []demand, limit time.Duration) (found demand, ok bool) {
	var most time.Duration
	for _, d := range demands {
		if d.mustFinish() && d.got() == verdict.TLE {
			return demand{}, false
		}
		if cpu := d.timing(slowest(d.cases), limit).CPU; d.mustFinish() && d.got() == verdict.AC && cpu >= most {
			found, most, ok = d, cpu, true
		}
	}
	return found, ok
}

// checkTimeLimit advises on the time limit. accepted is the result of slowestAccepted.
func checkTimeLimit(ctx context.Context, c *Check, p *harness.Problem, accepted demand, demands []demand) {
	advice := Advice{Limit: p.Terms.TimeLimit, Accepted: accepted.timing(slowest(accepted.cases), p.Terms.TimeLimit)}
	// A slow solution may never end, so it is timed only until it is clear that the limit could be doubled.
	enough := limitRule().TooSlow(2 * max(advice.Limit, advice.Lowest()))
	passes := false
	for _, d := range demands {
		if !d.mustTimeOut() {
			continue
		}
		timing, err := d.longest(ctx, p, enough)
		if err != nil {
			c.markBroken(fmt.Errorf("%s cannot be timed: %w", d.solution.Name, err))
			return
		}
		if timing != nil && (advice.TooSlow == nil || timing.CPU < advice.TooSlow.CPU) {
			advice.TooSlow, passes, enough = timing, d.got() == verdict.AC, timing.CPU
		}
	}
	c.Advice, c.Summary = &advice, advice.String()
	// A slow solution that passes has a fault already, and the range follows from that.
	if warning := advice.warning(accepted.solution.reference); warning != "" && !passes {
		c.warn("%s", warning)
	}
}

// longest returns the time of d's slowest case, or else a case that takes over enough.
// It is nil if the solution, given more time, fails in another way that d allows.
func (d demand) longest(ctx context.Context, p *harness.Problem, enough time.Duration) (*Timing, error) {
	limit, timedOut := p.Terms.TimeLimit, withVerdict(d.cases, verdict.TLE)
	if len(timedOut) == 0 {
		return new(d.timing(slowest(d.cases), limit)), nil
	}
	for _, k := range timedOut {
		if took := d.timing(k, limit); took.CPU >= enough {
			return took.cutOffAt(enough), nil
		}
	}
	return d.runAgain(ctx, p, slices.Concat(timedOut, withVerdict(d.cases, verdict.Skip)), enough)
}

// runAgain is longest for the cases whose times are not known. It runs them alone, until one takes over enough.
func (d demand) runAgain(ctx context.Context, p *harness.Problem, cases []verdict.Case, enough time.Duration) (*Timing, error) {
	job, err := p.PrepareOwn(ctx, &harness.OwnProgram{Name: d.solution.Name, Source: d.solution.Source})
	if err != nil {
		return nil, err
	}
	worker := p.Harness.Runner.NewWorker(*job)
	defer worker.Close()
	// The first run's times count too, so the result is never below the limit that the solution was seen to exceed.
	most := d.timing(slowest(d.cases), p.Terms.TimeLimit)
	for _, k := range cases {
		test := runner.StoredTest(p.Cases[slices.IndexFunc(p.Cases, func(stored casefile.Case) bool { return stored.Name == k.Name })])
		test.Clock = runner.ClockFor(time.Duration(float64(enough) * most.Factor))
		result := worker.Judge(ctx, test)
		k.CPU = result.CPU
		switch took := d.timing(k, p.Terms.TimeLimit); {
		case result.Verdict == verdict.JE:
			return nil, fmt.Errorf("on %s: %s", k.Name, result.Reason)
		case result.Verdict == verdict.TLE || took.CPU >= enough:
			return took.cutOffAt(enough), nil
		case d.allows(result.Verdict):
			return nil, nil
		case took.CPU > most.CPU:
			most = took
		}
	}
	return &most, nil
}

func slowest(cases []verdict.Case) verdict.Case {
	return slices.MaxFunc(cases, func(a, b verdict.Case) int { return cmp.Compare(a.CPU, b.CPU) })
}
