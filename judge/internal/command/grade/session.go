package grade

import (
	"context"
	"slices"
	"sync/atomic"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/queue"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// Progress is how far the grading has got.
type Progress struct {
	Done, Total int
	Queue       *queue.Status // nil unless workers do the judging
}

// A session has the problems of one command, and judges submissions on them.
type session struct {
	harness     *harness.Harness
	problems    []*problem
	options     Options
	workers     *workers     // nil if this machine does the judging
	done, total atomic.Int64 // the tasks of the latest call of judge
}

// A problem is one that is being graded.
type problem struct {
	*harness.Problem
	request request.Request // it lacks only a submission
	files   *request.Local
	journal *journal
}

// A task is one source to judge on one problem.
type task struct {
	problem     *problem
	name        string // no two sources of a problem have the same
	source      build.Source
	samplesOnly bool // leave out the hidden cases
}

// openSession opens the named problems. A single name may be "", for the current problem.
func openSession(ctx context.Context, names []string, judging harness.Options, options Options) (*session, error) {
	limitHeap()
	query := workspace.Query{Single: len(names) == 1, Names: slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })}
	if options.Server.URL != "" {
		judging.Isolate = harness.IsolateOff // nothing runs here
	}
	h, found, err := harness.Find(query, judging)
	if err != nil {
		return nil, err
	}
	s := &session{harness: h, options: options}
	for _, stored := range found {
		p, err := s.openProblem(ctx, stored)
		if err != nil {
			return nil, err
		}
		s.problems = append(s.problems, p)
	}
	if err := s.openJournals(); err != nil {
		return nil, err
	}
	if options.Server.URL != "" {
		s.workers, err = reachWorkers(ctx, options.Server, options.Log, s.showProgress)
	}
	return s, err
}

func (s *session) openProblem(ctx context.Context, stored *workspace.Problem) (*problem, error) {
	opened, err := s.harness.Open(stored)
	if err != nil {
		return nil, err
	}
	if len(opened.Cases) == 0 {
		return nil, stored.NoCases()
	}
	s.harness.WarnAll(slices.Concat(opened.ToleranceWarnings(), opened.OrphanWarnings()))
	if err := opened.CheckGroups(); err != nil {
		return nil, err
	}
	if s.options.Server.URL == "" {
		// This builds the checker and the interactor, so that a broken one is reported once, and not for each submission.
		if _, err := opened.Job(ctx, "", nil); err != nil {
			return nil, err
		}
	}
	p := &problem{Problem: opened}
	p.request, p.files, err = request.For(ctx, opened, s.options.Explain)
	return p, err
}

func (s *session) close() {
	if s.workers != nil {
		s.workers.close(s.harness)
	}
}

// judge returns the run of each task.
func (s *session) judge(ctx context.Context, tasks []task) ([]verdict.Run, error) {
	runs := make([]verdict.Run, len(tasks))
	shelf := newShelf(len(tasks))
	s.done.Store(0)
	s.total.Store(int64(len(tasks)))
	keep := func(i int, run verdict.Run) {
		runs[i] = shelf.compact(run)
		s.done.Add(1)
	}
	if s.workers != nil {
		s.workers.judge(ctx, tasks, keep) // the progress is shown along with the state of the queue
		return runs, ctx.Err()
	}
	s.showProgress(nil)
	judgeLocally(ctx, s.harness.Runner, tasks, func(i int, run verdict.Run) {
		keep(i, run)
		s.showProgress(nil)
	})
	return runs, ctx.Err()
}

func (s *session) showProgress(status *queue.Status) {
	s.options.Progress(Progress{Done: int(s.done.Load()), Total: int(s.total.Load()), Queue: status})
}

// resumed counts the results of cases that came from an earlier run.
func (s *session) resumed() int {
	total := 0
	for _, p := range s.problems {
		total += int(p.journal.resumed.Load())
	}
	return total
}

// request reads the task's source.
func (t task) request() request.Request {
	r := t.problem.request
	if t.samplesOnly {
		r.Cases = slices.DeleteFunc(slices.Clone(r.Cases), func(c request.Case) bool { return c.Hidden })
		r.Groups, r.Explain = nil, false
	}
	r.Submission = t.problem.files.AddProgram(t.name, t.source)
	return r
}
