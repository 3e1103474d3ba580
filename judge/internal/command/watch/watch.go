// Package watch repeats a run whenever the files that it depends on change.
//
// A change is a difference between two scans of those files, so it does not matter how an
// editor saves, or what else it writes. The system's events only say when to scan. Slow polling
// covers what they miss, such as a network drive or an imported folder that does not exist yet.
package watch

import (
	"context"
	"io/fs"
	"os"
	"time"
)

const (
	// stillTime is how long the files must stay the same before a run starts.
	stillTime = 100 * time.Millisecond
	// stillTimeAfterDelete gives an editor that has deleted a file the time to write it again.
	stillTimeAfterDelete = 400 * time.Millisecond

	eventDelay = 5 * time.Millisecond // lets the events of one save gather before a scan
	poll       = 500 * time.Millisecond
)

// Job is what to repeat.
type Job struct {
	// Inputs is called often, also during a run.
	Inputs func() Inputs
	// Run gets what changed since the last run began. Its context ends when another change makes it out of date.
	Run func(ctx context.Context, change Change)
	// Idle is called after each run that was not cut short.
	Idle func()
}

type watcher struct {
	Job
	notifier *notifier
	cost     time.Duration // of the last scan
	poll     time.Duration
}

// Repeat runs job now and after each change, one run at a time, until ctx ends.
func Repeat(ctx context.Context, job Job) {
	w := &watcher{Job: job, notifier: newNotifier(), poll: poll}
	defer w.notifier.close()
	w.repeat(ctx)
}

func (w *watcher) repeat(ctx context.Context) {
	now := w.scan()
	for change := now.changeSince(state{}, nil); ctx.Err() == nil; {
		before, cutShort := w.runUntilChange(ctx, now, change)
		now = w.waitUntilStill(ctx, before)
		files, _ := before.changes(now, cutShort)
		change = now.changeSince(before, files)
	}
}

// runUntilChange starts a run, and waits for the inputs to change.
// It returns their last state before the change, and whether the run had to be stopped.
func (w *watcher) runUntilChange(ctx context.Context, known state, change Change) (before state, cutShort bool) {
	runCtx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		w.Run(runCtx, change)
	}()
	defer func() { cancel(); <-done }()

	for running := done; ; { // running is nil once the run has ended
		ended := w.wait(ctx, running)
		now := w.scan()
		if _, differs := known.changes(now, running != nil); differs || ctx.Err() != nil {
			return known, running != nil
		}
		known = now
		if ended {
			running = nil
			w.Idle()
		}
	}
}

// wait returns when it is time to scan, and reports whether that is because the run has ended.
// The pauses grow with the cost of scanning, so that thousands of cases do not keep a core busy.
func (w *watcher) wait(ctx context.Context, running <-chan struct{}) (ended bool) {
	select {
	case <-running:
		return true
	case <-w.notifier.events:
		sleep(ctx, max(eventDelay, 2*w.cost))
	case <-time.After(max(w.poll, 50*w.cost)):
	case <-ctx.Done():
	}
	return false
}

// waitUntilStill waits for a burst of changes to end, and returns the state then.
func (w *watcher) waitUntilStill(ctx context.Context, before state) state {
	now := w.scan()
	for moving := true; moving && ctx.Err() == nil; {
		if before.hasLostFile(now) {
			sleep(ctx, stillTimeAfterDelete)
		} else {
			sleep(ctx, stillTime)
		}
		last := now
		now = w.scan()
		_, moving = last.changes(now, false)
	}
	return now
}

// scan lists the inputs, watches their folders, and looks up each file.
func (w *watcher) scan() state {
	start := time.Now()
	s := state{w.Inputs(), map[string]fs.FileInfo{}}
	w.notifier.watchFolders(s.Inputs)
	for path := range s.Files {
		if info, err := os.Stat(path); err == nil {
			s.found[path] = info
		}
	}
	w.cost = time.Since(start)
	return s
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
