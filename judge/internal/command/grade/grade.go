// Package grade judges a folder of submissions, and keeps each result so that it can resume.
package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Submissions lists the files and folders in dir in natural order, but for litter and those that skip picks.
// It opens none of them: one that cannot be built gets its verdict like any other.
func Submissions(dir string, skip func(path string) bool) ([]harness.Submission, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot list the submissions in %s: %w; give a folder with a file or a folder for each", dir, errors.Unwrap(err))
	}
	var submissions []harness.Submission
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		if !fspath.Ignored(name) && name != "__pycache__" && !skip(path) {
			submissions = append(submissions, harness.Submission{Name: name, Source: build.Source{Path: path, Alone: true}})
		}
	}
	if len(submissions) == 0 {
		return nil, fmt.Errorf("no submissions in %s; put a file or a folder there for each", dir)
	}
	slices.SortFunc(submissions, func(a, b harness.Submission) int { return casefile.CompareNatural(a.Name, b.Name) })
	return submissions, nil
}

// Options say how to grade.
type Options struct {
	Fresh   bool // forget the results of earlier runs
	Explain bool
	// Graded is told how many submissions are done. It must be safe for concurrent use.
	Graded func(done int)
}

// Result is a graded class.
type Result struct {
	Runs    []verdict.Run // in the order of the submissions
	Resumed int           // how many results of cases came from an earlier run
}

// Grade judges every submission on every case. Its error is the context's, or one that would spoil all runs.
func Grade(ctx context.Context, p *harness.Problem, submissions []harness.Submission, options Options) (Result, error) {
	// A checker that does not build would otherwise be tried again for each submission.
	if _, err := p.Job(ctx, &build.Program{}); err != nil {
		return Result{}, err
	}
	journal, err := openJournal(ctx, p, options.Fresh)
	if err != nil {
		return Result{}, err
	}

	runs := make([]verdict.Run, len(submissions))
	var taken, done atomic.Int64
	var group sync.WaitGroup
	for _, workers := range share(p.Runner.Jobs(), len(submissions)) {
		group.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(runs)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
				runs[i] = p.Judge(ctx, submissions[i], harness.Plan{
					Workers: workers,
					Explain: options.Explain,
					Recall:  func(job runner.Job) harness.Record { return journal.page(ctx, submissions[i].Name, job) },
				})
				lighten(runs[i].Cases)
				options.Graded(int(done.Add(1)))
			}
		})
	}
	group.Wait()
	return Result{Runs: runs, Resumed: int(journal.resumed.Load())}, ctx.Err()
}

// share deals jobs out among the submissions that are judged at once: one each, unless there are few.
func share(jobs, submissions int) []int {
	workers := make([]int, min(jobs, submissions))
	for i := range workers {
		workers[i] = (jobs + i) / len(workers)
	}
	return workers
}
