package compare

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/command/compare/paired"
)

func TestDecide(t *testing.T) {
	type decision struct {
		Verdict SpeedVerdict
		Doubt   InconclusiveReason
		TooSlow bool
	}
	between := func(low, high float64) Speed {
		return Speed{Interval: paired.Interval{Low: low, High: high, Confidence: 0.995}}
	}
	bounded := func(s Speed) Speed { s.OldTimedOut = true; return s }
	for name, test := range map[string]struct {
		speed   Speed
		allowed float64
		startUp bool
		want    decision
	}{
		"faster":               {between(0.5, 0.6), 0.1, false, decision{Verdict: Faster}},
		"same":                 {between(0.98, 1.03), 0.1, false, decision{Verdict: Same}},
		"negligibly slower":    {between(1.01, 1.02), 0.1, false, decision{Verdict: Same}},
		"nothing allowed":      {between(1.01, 1.02), 0, false, decision{Verdict: Slower, TooSlow: true}},
		"not surely too slow":  {between(1.08, 1.4), 0.1, false, decision{Verdict: Slower}},
		"surely too slow":      {between(1.11, 1.4), 0.1, false, decision{Verdict: Slower, TooSlow: true}},
		"noise":                {between(0.9, 1.2), 0.1, false, decision{Verdict: Inconclusive, Doubt: tooNoisy}},
		"start-up":             {between(1.5, 1.6), 0.1, true, decision{Verdict: Inconclusive, Doubt: onlyStartUp}},
		"a bound":              {bounded(between(0.02, 0.03)), 0.1, false, decision{Verdict: Faster}},
		"a bound is no excess": {bounded(between(1.5, 1.6)), 0.1, false, decision{Verdict: Inconclusive, Doubt: bothNearLimit}},
		"three rounds":         {Speed{Interval: paired.Estimate([]float64{2, 2, 2}, finalRisk)}, 0.1, false, decision{Verdict: Inconclusive, Doubt: fewRounds}},
	} {
		s := test.speed
		s.decide(test.allowed, test.startUp)
		if diff := cmp.Diff(test.want, decision{s.Verdict, s.Doubt, s.TooSlow}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestTimingStopsEarlyOnlyWithAnAnswer(t *testing.T) {
	for name, test := range map[string]struct {
		low, high float64
		want      bool
	}{
		"the same":                     {0.98, 1.02, true},
		"far faster":                   {0.1, 0.12, true},
		"faster by an unknown amount":  {0.6, 0.9, false},
		"narrow, but not yet slower":   {1.015, 1.055, false},
		"narrow, but not yet faster":   {0.945, 0.985, false},
		"on both sides of the allowed": {1.09, 1.11, false},
	} {
		s := Speed{Interval: paired.Interval{Ratio: (test.low + test.high) / 2, Low: test.low, High: test.high, Confidence: 0.999}}
		s.decide(0.1, false)
		if s.isClear(0.1) != test.want {
			t.Errorf("%s: isClear is %t at the verdict %s", name, !test.want, s.Verdict)
		}
	}
}

func TestTheRisksOfAllChecksStayWithinWhatIsReported(t *testing.T) {
	risk := func(rounds int, allowed float64) float64 {
		return 1 - paired.Estimate(slices.Repeat([]float64{1}, rounds), allowed).Confidence
	}
	total := finalRisk
	for rounds := 1; rounds <= maxRounds; rounds++ {
		if mayStopAfter(rounds) {
			total += risk(rounds, earlyRisk)
		}
	}
	if total > allRisk || total == finalRisk {
		t.Errorf("the checks risk %g in all, want more than %g and at most %g", total, finalRisk, allRisk)
	}
	if got := risk(minRounds, finalRisk); got > finalRisk {
		t.Errorf("%d rounds risk %g, over %g", minRounds, got, finalRisk)
	}
}
