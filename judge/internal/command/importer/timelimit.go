package importer

import (
	"context"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/timelimit"
	"cpjudge/judge/internal/rules/verdict"
)

// timingLimit is the time limit while the real one is being found.
const timingLimit = 30 * time.Second

// deriveTimeLimit sets a limit that the package does not state, from the slowest run that must finish.
func (t trial) deriveTimeLimit(ctx context.Context) error {
	rule := t.plan.Timing
	if rule == nil {
		return nil
	}
	problem, err := t.open()
	if err != nil {
		return err
	}
	problem.Terms.TimeLimit = timingLimit
	var slowest time.Duration
	var name string
	var leftOut []string
	anyCorrect := false // whether a solution that passes its cases was timed
	for _, s := range t.plan.Solutions {
		cases := casesIn(problem, s.MustFinish...)
		if len(cases) == 0 || ctx.Err() != nil {
			continue
		}
		run := t.judgeUntilTimeOut(ctx, problem, s.Name, harness.Plan{Cases: cases, FailFast: s.MustPass()})
		shouldHavePassed := s.MustPass() && run.Verdict != verdict.AC
		if shouldHavePassed || s.MustPass() && len(cases) == len(problem.Cases) {
			t.accepted[s.Name] = run
		}
		if shouldHavePassed || !finished(run) {
			leftOut = append(leftOut, withVerdict(s.Name, run.Verdict))
			continue
		}
		anyCorrect = anyCorrect || run.Verdict == verdict.AC
		if cpu := slowestCase(run, timingLimit); cpu >= slowest {
			slowest, name = cpu, s.Name
		}
	}
	if len(leftOut) > 0 {
		t.plan.Note("left out of the time limit: %s", strings.Join(leftOut, ", "))
	}
	// Wrong solutions may be quick only because they are wrong, so on their own they cannot lower the usual limit.
	limit := rule.Lowest(slowest)
	if !anyCorrect && (name == "" || limit < t.plan.TimeLimit) {
		t.plan.Note("the package states no time limit, and no accepted solution passes here to derive one from; assumed %g s", t.plan.TimeLimit.Seconds())
		return nil
	}
	t.plan.TimeLimit = limit
	t.plan.Note("the package states no time limit; %g s is %g times the slowest run here that must finish (%s, %d ms), rounded up",
		limit.Seconds(), rule.Multiplier, name, slowest.Milliseconds())
	return nil
}

// checkTimeMargin notes each solution that must time out, but does not take long enough beyond a derived limit.
func (t trial) checkTimeMargin(ctx context.Context) error {
	rule := t.plan.Timing
	if rule == nil {
		return nil
	}
	problem, err := t.open()
	if err != nil {
		return err
	}
	wanted := rule.TooSlow(t.plan.TimeLimit)
	problem.Terms.TimeLimit = min(wanted, timingLimit)
	for _, s := range t.plan.Solutions {
		for _, set := range s.MustTimeOut {
			cases := casesIn(problem, set)
			if len(cases) == 0 || ctx.Err() != nil {
				continue
			}
			run := t.judgeUntilTimeOut(ctx, problem, s.Name, harness.Plan{Cases: cases})
			if finished(run) {
				t.plan.Note("%s should take over %g s, which is %g times the time limit, but takes %d ms here; check time_limit",
					s.Name, wanted.Seconds(), rule.Margin, slowestCase(run, problem.Terms.TimeLimit).Milliseconds())
			}
		}
	}
	return nil
}

// judgeUntilTimeOut judges a solution, but stops at its first TLE, since each further one would take as long.
// The verdict is then TLE, whatever came before.
func (t trial) judgeUntilTimeOut(ctx context.Context, problem *harness.Problem, name string, plan harness.Plan) verdict.Run {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	timedOut := false
	run := t.judge(ctx, problem, name, plan, harness.Hooks{Judged: func(c verdict.Case) {
		if c.Verdict == verdict.TLE {
			timedOut = true
			stop()
		}
	}})
	if timedOut {
		return verdict.Run{Verdict: verdict.TLE}
	}
	return run
}

// finished reports whether a solution ran to its end on each case, so that its times are known.
func finished(run verdict.Run) bool {
	return run.Verdict != verdict.TLE && run.Verdict != verdict.CE && run.Verdict != verdict.JE
}

// slowestCase returns the longest time of a case, as it counts against the problem's limit.
func slowestCase(run verdict.Run, limit time.Duration) time.Duration {
	cpu, _ := run.Peak()
	return timelimit.WithoutFactor(cpu, run, limit)
}

// casesIn returns the problem's cases that are in any of the sets.
func casesIn(problem *harness.Problem, sets ...pack.CaseSet) []casefile.Case {
	return slices.DeleteFunc(slices.Clone(problem.Cases), func(c casefile.Case) bool {
		return !slices.ContainsFunc(sets, func(has pack.CaseSet) bool { return has(c.Name) })
	})
}
