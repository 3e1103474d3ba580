// Package watch repeats a run whenever the files that it depends on change.
//
// What counts is only a difference between two looks at those files, so it does
// not matter how an editor saves, or what else it writes. The system's events
// just say when to look; a slow clock covers what they miss, such as a network
// drive or an imported folder that does not exist yet.
package watch

import (
	"context"
	"time"
)

const (
	// quiet is how long the files must stay the same before a run starts.
	quiet = 100 * time.Millisecond
	// quietAfterLoss gives an editor that has deleted a file the time to write it again.
	quietAfterLoss = 400 * time.Millisecond

	afterEvent = 5 * time.Millisecond
	poll       = 500 * time.Millisecond
)

// Job is what to repeat.
type Job struct {
	// Inputs is called often, also during a run.
	Inputs func() Inputs
	// Run gets the files that changed, none at first. Its context ends when it is out of date.
	Run func(ctx context.Context, changed []string)
	// Idle is called after each run that was not cut short.
	Idle func()
}

type watcher struct {
	Job
	bell *bell
	cost time.Duration // of the last look
	poll time.Duration
}

// Repeat runs job now and after each change, one run at a time, until ctx ends.
func Repeat(ctx context.Context, job Job) {
	w := &watcher{Job: job, bell: newBell(), poll: poll}
	defer w.bell.close()
	w.repeat(ctx)
}

func (w *watcher) repeat(ctx context.Context) {
	var changed []string
	for now := w.look(); ctx.Err() == nil; {
		before, cut := w.round(ctx, now, changed)
		now = w.settle(ctx, before)
		changed, _ = before.changes(now, cut)
	}
}

// round starts a run. Once there is a change it returns the last state before, and whether it cut the run short.
func (w *watcher) round(ctx context.Context, known state, changed []string) (before state, cut bool) {
	runCtx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		w.Run(runCtx, changed)
	}()
	defer func() { cancel(); <-done }()

	for running := done; ; {
		ended := w.wait(ctx, running)
		now := w.look()
		if _, differs := known.changes(now, running != nil); differs || ctx.Err() != nil {
			return known, running != nil
		}
		if known = now; ended {
			running = nil
			w.Idle()
		}
	}
}

// wait returns when it is time to look, and reports whether that is because the run has ended.
// The pauses grow with the cost of looking, so that thousands of cases do not keep a core busy.
func (w *watcher) wait(ctx context.Context, running <-chan struct{}) (ended bool) {
	select {
	case <-running:
		return true
	case <-w.bell.rung:
		sleep(ctx, max(afterEvent, 2*w.cost))
	case <-time.After(max(w.poll, 50*w.cost)):
	case <-ctx.Done():
	}
	return false
}

// settle waits for a burst of changes to end, and returns the state then.
func (w *watcher) settle(ctx context.Context, before state) state {
	now := w.look()
	for moving := true; moving && ctx.Err() == nil; {
		if before.lost(now) {
			sleep(ctx, quietAfterLoss)
		} else {
			sleep(ctx, quiet)
		}
		last := now
		now = w.look()
		_, moving = last.changes(now, false)
	}
	return now
}

func (w *watcher) look() state {
	start := time.Now()
	inputs := w.Inputs()
	w.bell.listen(inputs)
	s := look(inputs)
	w.cost = time.Since(start)
	return s
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
