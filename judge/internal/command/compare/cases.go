package compare

import (
	"cmp"
	"slices"
	"time"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// These limit which stored cases are timed.
const (
	maxTimedCases  = 4
	wantedRounds   = 24 // rather than get fewer rounds than this, fewer cases are timed
	maxWeightRatio = 8  // a timed case takes at least an eighth as long as the heaviest
)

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
