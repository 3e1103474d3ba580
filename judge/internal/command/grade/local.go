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
// Each job takes one task at a time. When none is left, it helps with the cases of those in progress.
func judgeLocally(ctx context.Context, machine *runner.Runner, tasks []task, judged func(int, verdict.Run)) {
	var taken atomic.Int64
	var judging, helping sync.WaitGroup
	unfinished, finish := context.WithCancel(ctx)
	for range machine.Jobs() {
		judging.Go(func() {
			for i := int(taken.Add(1) - 1); i < len(tasks) && ctx.Err() == nil; i = int(taken.Add(1) - 1) {
				judged(i, tasks[i].judgeHere(ctx))
			}
			helping.Go(func() { machine.Help(unfinished) })
		})
	}
	judging.Wait()
	finish()
	helping.Wait()
}

func (t task) judgeHere(ctx context.Context) verdict.Run {
	p := t.problem
	hooks := harness.Hooks{Journal: func(job runner.Job) harness.Journal { return p.journal.open(ctx, job) }}
	return request.Host{Harness: p.Harness, Store: p.files, Hooks: hooks}.Judge(ctx, t.request())
}
