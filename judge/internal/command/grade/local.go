package grade

import (
	"context"
	"sync"
	"sync/atomic"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// judgeLocally judges the tasks on this machine, and gives each one's index and run to judged.
func judgeLocally(ctx context.Context, jobs int, tasks []task, judged func(int, verdict.Run)) {
	var taken atomic.Int64
	var group sync.WaitGroup
	for _, workers := range divideJobs(jobs, len(tasks)) {
		group.Go(func() {
			for i := int(taken.Add(1) - 1); i < len(tasks) && ctx.Err() == nil; i = int(taken.Add(1) - 1) {
				p := tasks[i].problem
				hooks := harness.Hooks{Journal: func(job runner.Job) harness.Journal { return p.journal.open(ctx, job) }}
				host := request.Host{Harness: p.Harness, Store: p.files, Workers: workers, Hooks: hooks}
				judged(i, host.Judge(ctx, tasks[i].request()))
			}
		})
	}
	group.Wait()
}

// divideJobs returns the number of workers for each of the submissions that are judged at
// the same time. That is one each, unless there are fewer submissions than jobs.
func divideJobs(jobs, submissions int) []int {
	workers := make([]int, min(jobs, submissions))
	for i := range workers {
		workers[i] = (jobs + i) / len(workers)
	}
	return workers
}
