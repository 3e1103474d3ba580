package compare

import (
	"cmp"
	"slices"
	"time"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	maxTimedCases = 4
	wantedRounds  = 24 // fewer cases are timed rather than fewer rounds than this
	lightest      = 8  // a timed case takes at least 1/lightest as long as the heaviest
)

// A lap is the CPU time of each program.
type lap struct{ old, new time.Duration }

// outweighs reports whether either program clearly spends most of its time after start-up.
func (l lap) outweighs(startUp lap) bool {
	return l.old > 2*startUp.old+time.Millisecond || l.new > 2*startUp.new+time.Millisecond
}

// A heat is a stored case on which both programs are timed.
type heat struct {
	casefile.Case
	judged   lap  // serves only to choose the heats, so that luck in it cannot tilt the result
	bounded  bool // OLD is known to take longer than judged.old, and is not run
	old, new []time.Duration
}

func (h *heat) weight() time.Duration {
	if h.bounded {
		return h.judged.old + h.judged.new // so that NEW's time orders them
	}
	return max(h.judged.old, h.judged.new)
}

// cost is the time that h adds to a round.
func (h *heat) cost() time.Duration {
	if h.bounded {
		return h.judged.new
	}
	return h.judged.old + h.judged.new
}

// suspect reports whether NEW seemed to take half as long again as OLD.
func (h *heat) suspect() bool { return h.judged.new > h.judged.old*3/2 }

// allHeats returns the cases that tell something of OLD's time.
func allHeats(cases []casefile.Case, before, after Side) []*heat {
	var heats []*heat
	for i, stored := range cases {
		was, now := before.Cases[i], after.Cases[i]
		switch limit := before.Job.TimeLimit; {
		case was.Verdict == verdict.AC:
			heats = append(heats, &heat{Case: stored, judged: lap{was.CPU, now.CPU}})
		case was.Verdict == verdict.TLE && was.CPU >= limit:
			heats = append(heats, &heat{Case: stored, judged: lap{limit, now.CPU}, bounded: true})
		}
	}
	return heats
}

// chooseHeats picks the heaviest, and those after it that are more than start-up and fit the budget.
// One suspect is let in whatever it costs, or a gain on one case could hide a loss on the next.
func chooseHeats(heats []*heat, startUp lap, budget time.Duration) []*heat {
	slices.SortStableFunc(heats, func(a, b *heat) int { return cmp.Compare(b.weight(), a.weight()) })
	chosen, cost := []*heat{heats[0]}, heats[0].cost()
	for _, h := range heats[1:] {
		if h.weight() < heats[0].weight()/lightest || !h.judged.outweighs(startUp) {
			continue
		}
		fits := len(chosen) < maxTimedCases && cost+h.cost() <= budget/wantedRounds
		if fits || h.suspect() && !slices.ContainsFunc(chosen, (*heat).suspect) {
			chosen, cost = append(chosen, h), cost+h.cost()
		}
	}
	return chosen
}
