package runner

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/rules/verdict"
)

// Batch is a job and the cases to judge it on.
type Batch struct {
	Job      Job
	Cases    []casefile.Case
	FailFast bool
	Workers  int // 0 means the Runner's Jobs; calls of Help may add more
	// Judged gets each result in the order of Cases, never two at once.
	Judged func(verdict.Case)
}

// JudgeAll judges the cases in parallel, with the results that judging them in order would give.
// It also returns the isolation that the program got, which is "" if it was never started.
func (r *Runner) JudgeAll(ctx context.Context, batch Batch) ([]verdict.Case, proc.Isolation) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	workers := min(cmp.Or(batch.Workers, r.Jobs()), len(batch.Cases))
	q := &queue{batch: batch, results: make([]verdict.Case, len(batch.Cases)), stop: stop, serial: workers == 1, emptied: make(chan struct{})}
	serve := func() { q.serve(ctx, r.NewWorker(batch.Job)) }
	var group sync.WaitGroup
	for range workers {
		group.Go(serve)
	}
	if workers < len(batch.Cases) {
		r.offer(serve, q.emptied)
	}
	group.Wait()
	return q.results, q.isolation
}

// Help lends the caller's job to the batches that have cases waiting, until ctx ends.
// It is for a caller that judges several batches at once, and has none left to begin.
func (r *Runner) Help(ctx context.Context) {
	for {
		select {
		case work := <-r.offers:
			work()
		case <-ctx.Done():
			return
		}
	}
}

// offer has work done by each call of Help that is free before the offer is withdrawn, and waits for them.
func (r *Runner) offer(work func(), withdrawn <-chan struct{}) {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	for {
		helpers.Add(1)
		select {
		case r.offers <- func() { defer helpers.Done(); work() }:
		case <-withdrawn:
			helpers.Done()
			return
		}
	}
}

// Skipped is the result of a case that was not run.
func Skipped(c casefile.Case) verdict.Case {
	return verdict.Case{Name: c.Name, Hidden: c.Hidden, Group: c.Group, Verdict: verdict.Skip}
}

// queue hands cases out in order, and puts their results back in order.
type queue struct {
	batch   Batch
	next    atomic.Int64  // the index of the next case to hand out
	emptied chan struct{} // closed once the last case has been handed out
	stop    func()        // cancels the cases in progress
	serial  bool          // it began with one worker, which will probably get the next case too

	mu        sync.Mutex
	results   []verdict.Case
	reported  int
	stopped   bool // with FailFast, a reported case has failed
	isolation proc.Isolation
}

func (q *queue) serve(ctx context.Context, worker *Worker) {
	defer worker.Close()
	for {
		i := int(q.next.Add(1) - 1)
		if i >= len(q.batch.Cases) {
			return
		}
		if i == len(q.batch.Cases)-1 {
			close(q.emptied)
		}
		c := q.batch.Cases[i]
		result := Skipped(c)
		if ctx.Err() == nil {
			test := StoredTest(c)
			if q.serial && i+1 < len(q.batch.Cases) {
				test.nextInput = q.batch.Cases[i+1].Input
			}
			result = worker.Judge(ctx, test).Case
			result.Name, result.Hidden, result.Group = c.Name, c.Hidden, c.Group
		}
		if result.Verdict == verdict.AC {
			result.Evidence = verdict.Evidence{} // its stderr is of no interest
		}
		q.finish(i, result, worker.isolation)
	}
}

// finish records the result of case i, and reports all the results that no longer wait for an earlier one.
func (q *queue) finish(i int, result verdict.Case, isolation proc.Isolation) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.results[i], q.isolation = result, cmp.Or(q.isolation, isolation)
	for ; q.reported < len(q.results) && q.results[q.reported].Verdict != ""; q.reported++ {
		if q.stopped {
			q.results[q.reported] = Skipped(q.batch.Cases[q.reported])
		} else if q.batch.FailFast && q.results[q.reported].Verdict.Failed() {
			q.stopped = true
			q.stop()
		}
		q.batch.Judged(q.results[q.reported])
	}
}
