package pack

import (
	"testing"
	"time"
)

func TestLimitIsTheLeastMultipleThatAllowsForTheSlowestRun(t *testing.T) {
	const ms = time.Millisecond
	for _, test := range []struct {
		timing        Timing
		slowest, want time.Duration
	}{
		{Timing{Multiplier: 2, Resolution: time.Second}, 1300 * ms, 3 * time.Second},
		{Timing{Multiplier: 2, Resolution: time.Second}, 0, time.Second},
		{Timing{Multiplier: 2, Resolution: 250 * ms}, 1300 * ms, 2750 * ms},
		{Timing{Multiplier: 3, Resolution: 100 * ms}, 100 * ms, 300 * ms},
		{Timing{Multiplier: 1.1, Resolution: 10 * ms}, 100 * ms, 110 * ms},
	} {
		if got := test.timing.Limit(test.slowest); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
