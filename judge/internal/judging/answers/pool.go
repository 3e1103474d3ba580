package answers

import (
	"sync"

	"cpjudge/judge/internal/judging/runner"
)

// A workerPool lends out the workers of one job. It keeps them between calls, since starting one costs more than a small case.
type workerPool struct {
	runner *runner.Runner
	job    runner.Job

	mu   sync.Mutex
	idle []*runner.Worker
}

func (p *workerPool) take() *runner.Worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return p.runner.NewWorker(p.job)
	}
	worker := p.idle[0]
	p.idle = p.idle[1:]
	return worker
}

func (p *workerPool) put(worker *runner.Worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, worker)
}

// close ends the workers, which must all have been put back.
func (p *workerPool) close() {
	for _, worker := range p.idle {
		worker.Close()
	}
}
