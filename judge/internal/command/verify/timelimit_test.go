package verify

import (
	"strings"
	"testing"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// timed returns the demands on a solution that has one case, in the group g, under a time limit of 1s times factor.
func timed(s solution, name string, got verdict.Verdict, ms, factor time.Duration) []demand {
	s.Name = name
	cases := []verdict.Case{{Name: "k", Group: "g", Verdict: got, CPU: ms * time.Millisecond}}
	return s.demands(verdict.Run{Verdict: got, TimeLimit: factor * time.Second, Cases: cases})
}

// The times here are made up, and are such that no case needs to run again.
func TestTimeLimitAdvice(t *testing.T) {
	const ac, tle = verdict.AC, verdict.TLE
	expecting := func(verdicts ...verdict.Verdict) solution { return solution{expected: verdicts} }
	ref := func(ms time.Duration) []demand { return timed(solution{reference: true}, "ref", ac, ms, 1) }
	for name, test := range map[string]struct {
		ref, other      []demand
		advice, warning string
	}{
		"the lower end alone": {ref(100), nil, "can be 200ms or more; ref takes 100ms on k", ""},
		"cut off":             {ref(100), timed(expecting(tle), "s", tle, 3007, 1), "from 200ms to at least 2s; ref takes 100ms on k; s takes over 3s on k", ""},
		"a slow one passes":   {ref(100), timed(expecting(tle), "s", ac, 900, 1), "from 200ms to 600ms;", ""},
		"and leaves no range": {ref(100), timed(expecting(tle), "s", ac, 200, 1), "no limit has a margin on both sides", ""},
		"a slow one is wrong": {ref(100), timed(expecting(tle, verdict.WA), "s", verdict.WA, 5, 1), "can be 200ms or more", ""},
		"either AC or TLE":    {ref(100), timed(expecting(ac, tle), "s", ac, 900, 1), "can be 200ms or more", ""},
		"a tight reference":   {ref(600), nil, "can be 1.2s or more", ""},
		"a tight other":       {ref(100), timed(expecting(ac), "s", ac, 600, 1), "can be 1.2s or more; s takes 600ms", "raise time_limit to 1.2"},
		"a time factor":       {ref(100), timed(expecting(ac), "s", ac, 1200, 3), "can be 800ms or more; s takes 400ms on k (after dividing by its time_factor of 3)", ""},
		"accepted on a group": {ref(100), timed(solution{groups: map[string][]verdict.Verdict{"g": {ac}}}, "s", ac, 300, 1), "can be 600ms or more", ""},
		"accepted times out":  {ref(100), timed(expecting(ac), "s", tle, 1500, 1), "", ""},
	} {
		demands := append(test.ref, test.other...)
		var c Check
		advice := ""
		if accepted, ok := slowestAccepted(demands, time.Second); ok {
			checkTimeLimit(t.Context(), &c, &harness.Problem{Terms: runner.Terms{TimeLimit: time.Second}}, accepted, demands)
			advice = c.Summary + "; " + c.Advice.Accepted.String()
			if c.Advice.TooSlow != nil {
				advice += "; " + c.Advice.TooSlow.String()
			}
		}
		checkSays(t, name, advice, test.advice)
		checkSays(t, name, strings.Join(c.Warnings, "\n"), test.warning)
	}
}

func TestWarningOfASlowSolution(t *testing.T) {
	for _, test := range []struct {
		accepted, tooSlow time.Duration
		want              string
	}{
		{500, 1500, ""},
		{100, 1200, "lower time_limit to 0.8,"},
		{450, 1200, "no time limit is both 2 times above the time of a and 1.5 times below that of b"},
	} {
		advice := Advice{
			Limit:    time.Second,
			Accepted: Timing{Solution: "a", CPU: test.accepted * time.Millisecond},
			TooSlow:  &Timing{Solution: "b", CPU: test.tooSlow * time.Millisecond},
		}
		checkSays(t, advice.String(), advice.warning(true), test.want)
	}
}

// checkSays wants got to contain want, and to be empty if that is.
func checkSays(t *testing.T, name, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("%s: got %q, want %q", name, got, want)
	}
}
