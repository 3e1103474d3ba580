package timelimit

import (
	"testing"
	"time"
)

func TestLowestIsTheLeastMultipleThatAllowsForTheSlowestRun(t *testing.T) {
	const ms = time.Millisecond
	for _, test := range []struct {
		rule          Rule
		slowest, want time.Duration
	}{
		{Rule{Multiplier: 2, Resolution: time.Second}, 1300 * ms, 3 * time.Second},
		{Rule{Multiplier: 2, Resolution: time.Second}, 0, time.Second},
		{Rule{Multiplier: 2, Resolution: 250 * ms}, 1300 * ms, 2750 * ms},
		{Rule{Multiplier: 3, Resolution: 100 * ms}, 100 * ms, 300 * ms},
		{Rule{Multiplier: 1.1, Resolution: 10 * ms}, 100 * ms, 110 * ms},
	} {
		if got := test.rule.Lowest(test.slowest); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestHighestUndoesTooSlow(t *testing.T) {
	rule := Rule{Margin: UsualMargin, Resolution: time.Millisecond}
	for limit := time.Millisecond; limit < 3*time.Second; limit += time.Millisecond {
		tooSlow := rule.TooSlow(limit)
		if at, below := rule.Highest(tooSlow), rule.Highest(tooSlow-time.Microsecond); at != limit || below != limit-time.Millisecond {
			t.Fatalf("%v allows a limit of %v, and a little less one of %v; want %v and a step less", tooSlow, at, below, limit)
		}
	}
}
