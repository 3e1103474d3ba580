// Package grade judges a class's submissions, and keeps each result so that an interrupted run can be resumed.
package grade

import (
	"cmp"
	"context"
	"os"
	"slices"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/command/grade/roster"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/queue"
	"cpjudge/judge/internal/rules/verdict"
)

// Options say how to grade.
type Options struct {
	// From asks for grading by student. Without it, a zip or several problems do too, and the kind is recognised.
	From roster.Kind
	// IsOutput picks the files in the folder that are the judge's own reports, and so no submissions.
	IsOutput func(path string) bool
	Fresh    bool // forget the results of earlier runs
	Explain  bool // trace each submission's first failure to its sub-case
	// Progress must be safe for concurrent use.
	Progress func(Progress)
	// Server, if it has a URL, leads to workers that do the judging. Log is told what happens to them, and why
	// Progress starts again.
	Server queue.Server
	Log    queue.Log
}

// Result is a graded class.
type Result struct {
	Runs    []verdict.Run // problem by problem, each in the order of the submissions
	Resumed int           // how many results of cases came from an earlier run

	// These are nil unless the class was graded by student.
	Problems []string
	Students []Student
}

// IsComplete reports whether every mark could be given: none is in doubt, and none is JE.
func (r Result) IsComplete() bool {
	hasDoubt := func(s Student) bool { return slices.ContainsFunc(s.Marks, func(m Mark) bool { return m.InDoubt }) }
	isJE := func(run verdict.Run) bool { return run.Verdict == verdict.JE }
	return !slices.ContainsFunc(r.Students, hasDoubt) && !slices.ContainsFunc(r.Runs, isJE)
}

// Grade judges the submissions in source on every case of the problems. No program can read source, and isolation is
// required unless judging says otherwise. The error is the context's, or one that would spoil all runs.
func Grade(ctx context.Context, problems []string, source string, judging harness.Options, options Options) (Result, error) {
	judging.Hide, judging.Isolate = []string{source}, cmp.Or(judging.Isolate, harness.IsolateOn)
	info, err := os.Stat(source)
	byStudent := options.From != "" || len(problems) > 1 || err == nil && !info.IsDir()
	var copies string
	if byStudent {
		copies, err = tempdir.Make("", "judge-class-")
		if err != nil {
			return Result{}, err
		}
		defer os.RemoveAll(copies)
		judging.Hide = append(judging.Hide, copies)
	}
	s, err := openSession(ctx, problems, judging, options)
	if err != nil {
		return Result{}, err
	}
	defer s.close()
	var result Result
	if byStudent {
		result, err = s.gradeCourse(ctx, source, copies)
	} else {
		result, err = s.gradeFolder(ctx, source)
	}
	result.Resumed = s.resumed()
	return result, err
}
