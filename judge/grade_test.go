//go:build linux

package main

import (
	"syscall"
	"testing"
)

func TestGradeGivesTheSameVerdictsWhenConcurrentOrResumed(t *testing.T) {
	t.Parallel()
	c := newClassroom(t, "time_limit = 0.25\nmemory_limit = 16\noutput_limit = 8\n", 2, submissionsInGo())

	one, other := c.start("-j", "2"), c.start("-j", "1")
	want := one.finish()
	if got := len(want["s000.go"]); got != 2 {
		t.Fatalf("the first submission has %d case results, want 2", got)
	}
	c.requireSameVerdicts("beside another grader", want, other.finish())

	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGKILL: -1} {
		c.deleteSavedResults()
		// The third submission loops, so the signal finds it running.
		if got := c.start("-j", "1").stop(signal, 2); got != status {
			t.Errorf("exit status %d after %v, want %d", got, signal, status)
		}
		c.requireNoProcessLeft()
		resumed := c.start("-j", "1")
		c.requireSameVerdicts("after "+signal.String(), want, resumed.finish())
		resumed.requireResumed()
	}
}
