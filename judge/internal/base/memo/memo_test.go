package memo

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
)

func TestEachAnswerIsComputedOnce(t *testing.T) {
	var squares Map[int, int]
	var calls atomic.Int64
	var group sync.WaitGroup
	for i := range 30 {
		group.Go(func() {
			n := i % 3
			if got, err := squares.Get(t.Context(), n, func() int { calls.Add(1); return n * n }); got != n*n || err != nil {
				t.Errorf("the square of %d: got %d, %v", n, got, err)
			}
		})
	}
	group.Wait()
	if calls.Load() != 3 {
		t.Errorf("%d calls for 3 keys", calls.Load())
	}
}

func TestWorkThatWasCutShortIsDoneAgain(t *testing.T) {
	var answers Map[int, string]
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := answers.Get(ctx, 1, func() string { cancel(); return "half" }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if got, _ := answers.Get(t.Context(), 1, func() string { return "whole" }); got != "whole" {
		t.Errorf("got %q", got)
	}
}
