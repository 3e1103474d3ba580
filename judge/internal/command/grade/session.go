package grade

import (
	"context"
	"slices"
	"sync/atomic"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// Progress is how far the grading has got.
type Progress struct{ Done, Total int }

// A session has the problems of one command, and judges submissions on them.
type session struct {
	harness  *harness.Harness
	problems []*problem
	options  Options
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
	return s, nil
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
	p := &problem{Problem: opened}
	p.request, p.files, err = request.For(ctx, opened, s.options.Explain)
	if err == nil {
		p.journal, err = openJournal(s.harness, p.request, p.files, s.options.Fresh)
	}
	return p, err
}

func (s *session) close() {}

// judge returns the run of each task.
func (s *session) judge(ctx context.Context, tasks []task) ([]verdict.Run, error) {
	s.options.Progress(Progress{Total: len(tasks)})
	runs := make([]verdict.Run, len(tasks))
	shelf := newShelf(len(tasks))
	var done atomic.Int64
	judgeLocally(ctx, s.harness.Runner, tasks, func(i int, run verdict.Run) {
		runs[i] = shelf.compact(run)
		s.options.Progress(Progress{Done: int(done.Add(1)), Total: len(tasks)})
	})
	return runs, ctx.Err()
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
	// If the source cannot be read, building it meets the same error, and gives the verdict for it.
	r.Submission, _ = t.problem.files.AddProgram(t.name, t.source)
	return r
}
