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
