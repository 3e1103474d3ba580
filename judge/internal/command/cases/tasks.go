package cases

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
)

// A task is a piece of work for one core. Its name is that of the case or the folder that it is for.
type task struct {
	name string
	run  func() error
}

func (m *maker) forEachCase(ctx context.Context, activity string, work func(context.Context, *madeCase) error) error {
	tasks := make([]task, len(m.cases))
	for i, c := range m.cases {
		tasks[i] = task{c.Name, func() error { return work(ctx, c) }}
	}
	return m.runAll(ctx, activity, tasks)
}

// runAll runs tasks on all cores. It begins none after a failure, but lets the others end,
// so that its error is that of the first task that fails, however long each takes.
func (m *maker) runAll(ctx context.Context, activity string, tasks []task) error {
	p := &progress{show: m.request.Progress, activity: m.problem.Name + ": " + activity, total: len(tasks)}
	starting, stopStarting := context.WithCancel(ctx)
	defer stopStarting()
	errs := make([]error, len(tasks))
	m.problem.Harness.Runner.Each(len(tasks), func(i int) {
		if starting.Err() != nil {
			return
		}
		p.begin(tasks[i].name)
		defer p.end(tasks[i].name)
		errs[i] = tasks[i].run()
		if errs[i] != nil {
			stopStarting()
		}
	})
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}

// progress shows how many tasks are done, and the one that has been running longest. It is safe for concurrent use.
type progress struct {
	show     func(status string)
	activity string
	total    int

	mu      sync.Mutex
	done    int
	running []string
}

func (p *progress) begin(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = append(p.running, name)
	p.draw()
}

func (p *progress) end(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = slices.DeleteFunc(p.running, func(other string) bool { return other == name })
	p.done++
	p.draw()
}

func (p *progress) draw() {
	if len(p.running) > 0 {
		p.show(fmt.Sprintf("%s, %d of %d done: %s", p.activity, p.done, p.total, p.running[0]))
	}
}
