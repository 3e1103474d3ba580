package runner

import (
	"context"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/rules/verdict"
)

// TestTimeNearTheLimitIsMeasuredAgainAlone scripts the times, since no real program could be made to take them.
func TestTimeNearTheLimitIsMeasuredAgainAlone(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		overlapped bool
		times      []time.Duration // of each attempt that must be made
		want       verdict.Verdict
	}{
		"well inside":          {true, []time.Duration{700 * ms}, verdict.AC},
		"slowed by the others": {true, []time.Duration{1300 * ms, 900 * ms}, verdict.AC},
		"slow alone too":       {true, []time.Duration{900 * ms, 1010 * ms}, verdict.TLE},
		"far over":             {true, []time.Duration{1500 * ms}, verdict.TLE},
		"over, and was alone":  {false, []time.Duration{1100 * ms}, verdict.TLE},
	} {
		r := New(Options{Jobs: 2})
		var taken []time.Duration
		result := r.NewWorker(Job{Terms: Terms{TimeLimit: time.Second}}).measured(t.Context(), Test{}, func(context.Context, Test) (Result, error) {
			if len(taken) == 0 && test.overlapped {
				r.Share(func() {})
			} else if len(taken) > 0 && r.machine.TryRLock() {
				t.Errorf("%s: the second attempt shares the machine", name)
			}
			taken = append(taken, test.times[min(len(taken), len(test.times)-1)])
			return Result{Case: verdict.Case{Verdict: verdict.AC, CPU: taken[len(taken)-1]}}, nil
		})
		if diff := cmp.Diff(test.times, taken); diff != "" || result.Verdict != test.want {
			t.Errorf("%s: got %s, want %s; attempts (-want +got):\n%s", name, result.Verdict, test.want, diff)
		}
	}
}

func TestOnlyAMootCaseGetsAHastyTLE(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		moot, overlapped bool
		shared, alone    time.Duration // how long the program needs
		want             verdict.Case
	}{
		"it counts":             {false, true, 1200 * ms, 900 * ms, verdict.Case{Verdict: verdict.AC, CPU: 900 * ms}},
		"it counts and loops":   {false, true, time.Hour, time.Hour, verdict.Case{Verdict: verdict.TLE, CPU: 1501 * ms}},
		"moot, slowed a little": {true, true, 1050 * ms, 900 * ms, verdict.Case{Verdict: verdict.AC, CPU: 900 * ms}},
		"moot, slow alone too":  {true, true, 1050 * ms, 1050 * ms, verdict.Case{Verdict: verdict.TLE, CPU: 1001 * ms}},
		"moot and loops":        {true, true, time.Hour, time.Hour, verdict.Case{Verdict: verdict.TLE, CPU: 1101 * ms, Hasty: true}},
		"moot, loops alone":     {true, false, time.Hour, time.Hour, verdict.Case{Verdict: verdict.TLE, CPU: 1101 * ms}},
	} {
		r, needs := New(Options{Jobs: 2}), []time.Duration{test.shared, test.alone}
		result := r.NewWorker(Job{Terms: Terms{TimeLimit: time.Second}}).measured(t.Context(), Test{moot: test.moot}, func(_ context.Context, attempt Test) (Result, error) {
			if len(needs) == 2 && test.overlapped {
				r.Share(func() {})
			}
			taken := min(needs[0], attempt.Clock.CPU+ms)
			needs = needs[1:]
			return Result{Case: verdict.Case{Verdict: verdict.AC, CPU: taken}}, nil
		})
		result.Reason = ""
		if diff := cmp.Diff(test.want, result.Case); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestWhatHappensPastTheLimitIsTLE(t *testing.T) {
	for _, late := range []verdict.Verdict{verdict.WA, verdict.MLE, verdict.OLE, verdict.RE, verdict.JE} {
		result := New(Options{Jobs: 2}).NewWorker(Job{Terms: Terms{TimeLimit: time.Second}}).measured(t.Context(), Test{}, func(context.Context, Test) (Result, error) {
			return Result{Case: verdict.Case{Verdict: late, CPU: 1200 * time.Millisecond}}, nil
		})
		if result.Verdict != verdict.TLE {
			t.Errorf("%s after the limit: got %s, where one job at a time gives TLE", late, result.Verdict)
		}
	}
}
