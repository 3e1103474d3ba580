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
	Workers  int // 0 means the Runner's Jobs
	// Judged gets each result in the order of Cases, never two at once.
	Judged func(verdict.Case)
}

// JudgeAll judges the cases in parallel, with the results that judging them in order would give.
// It also returns the isolation that the program got, which is "" if it was never started.
func (r *Runner) JudgeAll(ctx context.Context, batch Batch) ([]verdict.Case, proc.Isolation) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	q := &queue{batch: batch, results: make([]verdict.Case, len(batch.Cases)), stop: stop}
	workers := make([]*Worker, min(cmp.Or(batch.Workers, r.Jobs()), len(batch.Cases)))
	q.serial = len(workers) == 1
	var group sync.WaitGroup
	for i := range workers {
		workers[i] = r.NewWorker(batch.Job)
		group.Go(func() { q.serve(ctx, workers[i]) })
	}
	group.Wait()

	var isolation proc.Isolation
	for _, worker := range workers {
		isolation = cmp.Or(isolation, worker.isolation)
	}
	return q.results, isolation
}

// Skipped is the result of a case that was not run.
func Skipped(c casefile.Case) verdict.Case {
	return verdict.Case{Name: c.Name, Hidden: c.Hidden, Group: c.Group, Verdict: verdict.Skip}
}

// queue hands cases out in order, and puts their results back in order.
type queue struct {
	batch  Batch
	next   atomic.Int64 // the index of the next case to hand out
	stop   func()       // cancels the cases in progress
	serial bool         // there is only one worker, so it knows which case it gets next

	mu       sync.Mutex
	results  []verdict.Case
	reported int
	stopped  bool // with FailFast, a reported case has failed
}

func (q *queue) serve(ctx context.Context, worker *Worker) {
	defer worker.Close()
	for {
		i := int(q.next.Add(1) - 1)
		if i >= len(q.batch.Cases) {
			return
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
		q.finish(i, result)
	}
}

// finish records the result of case i, and reports all the results that no longer wait for an earlier one.
func (q *queue) finish(i int, result verdict.Case) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.results[i] = result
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
