// Package grade judges a folder of submissions, and keeps each result so that an interrupted run can be resumed.
package grade

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// heapLimit is the size at which the garbage collector starts to work harder. Without it, the garbage
// from tracing a program that prints a huge output, or from a large report, would double the judge's size.
const heapLimit = 64 << 20

// Options say how to grade.
type Options struct {
	// IsOutput picks the files in the folder that are the judge's own reports, and so no submissions.
	IsOutput func(path string) bool
	Fresh    bool // forget the results of earlier runs
	Explain  bool // trace each submission's first failure to its sub-case
	// Graded is told how many submissions are done. It must be safe for concurrent use.
	Graded func(done, total int)
}

// Result is a graded class.
type Result struct {
	Runs    []verdict.Run // in the order of the submissions
	Resumed int           // how many results of cases came from an earlier run
}

// Grade judges each file or folder in dir on every case of a problem. No program can read dir, and isolation is
// required unless judging says otherwise. The error is the context's, or one that would spoil all runs.
func Grade(ctx context.Context, problem, dir string, judging harness.Options, options Options) (Result, error) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(heapLimit)
	}
	judging.Hide, judging.Isolate = []string{dir}, cmp.Or(judging.Isolate, harness.IsolateOn)
	p, err := harness.OpenOne(problem, "", judging)
	if err != nil {
		return Result{}, err
	}
	if len(p.Cases) == 0 {
		return Result{}, p.Stored.NoCases()
	}
	p.Harness.WarnAll(p.OrphanWarnings())
	if err := p.CheckGroups(); err != nil {
		return Result{}, err
	}
	names, err := submissionsIn(dir, func(path string) bool { return !p.Harness.Languages.Knows(path) && options.IsOutput(path) })
	if err != nil {
		return Result{}, err
	}
	options.Graded(0, len(names))
	base, files, err := request.For(ctx, p, options.Explain)
	if err != nil {
		return Result{}, err
	}
	journal, err := openJournal(p.Harness, base.Cases, files, options.Fresh)
	if err != nil {
		return Result{}, err
	}
	hooks := harness.Hooks{Journal: func(job runner.Job) harness.Journal { return journal.open(ctx, job) }}

	runs := make([]verdict.Run, len(names))
	var taken, done atomic.Int64
	var group sync.WaitGroup
	for _, workers := range divideJobs(p.Harness.Runner.Jobs(), len(names)) {
		host, r := request.Host{Harness: p.Harness, Store: files, Workers: workers, Hooks: hooks}, base
		group.Go(func() {
			for i := int(taken.Add(1) - 1); i < len(runs) && ctx.Err() == nil; i = int(taken.Add(1) - 1) {
				// If the source cannot be read, building it meets the same error, and gives the verdict for it.
				r.Submission, _ = files.AddProgram(names[i], build.Source{Path: filepath.Join(dir, names[i]), Alone: true})
				runs[i] = host.Judge(ctx, r)
				trimEvidence(runs[i].Cases)
				options.Graded(int(done.Add(1)), len(names))
			}
		})
	}
	group.Wait()
	return Result{Runs: runs, Resumed: int(journal.resumed.Load())}, ctx.Err()
}

// submissionsIn names the files and folders in dir, in natural order, except those that skip picks.
// It opens none of them: one that cannot be built gets its verdict like any other.
func submissionsIn(dir string, skip func(path string) bool) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot list the submissions in %s: %w; give a folder with a file or a folder for each", dir, fspath.Cause(err))
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); !fspath.IgnoredAmongSources(name) && !skip(filepath.Join(dir, name)) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no submissions in %s; put a file or a folder there for each", dir)
	}
	slices.SortFunc(names, casefile.CompareNatural)
	return names, nil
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
