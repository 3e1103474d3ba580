// Package grade judges a class's submissions, and keeps each result so that an interrupted run can be resumed.
package grade

import (
	"cmp"
	"context"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/queue"
	"cpjudge/judge/internal/rules/verdict"
)

// Options say how to grade.
type Options struct {
	// IsOutput picks the files in the folder that are the judge's own reports, and so no submissions.
	IsOutput func(path string) bool
	Fresh    bool // forget the results of earlier runs
	Explain  bool // trace each submission's first failure to its sub-case
	// Progress must be safe for concurrent use.
	Progress func(Progress)
	// Server, if it has a URL, leads to workers that do the judging. Log is told what happens to them.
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

// Grade judges the submissions in source on every case of the problems. No program can read source, and isolation is
// required unless judging says otherwise. The error is the context's, or one that would spoil all runs.
func Grade(ctx context.Context, problems []string, source string, judging harness.Options, options Options) (Result, error) {
	judging.Hide, judging.Isolate = []string{source}, cmp.Or(judging.Isolate, harness.IsolateOn)
	s, err := openSession(ctx, problems, judging, options)
	if err != nil {
		return Result{}, err
	}
	defer s.close()
	result, err := s.gradeFolder(ctx, source)
	result.Resumed = s.resumed()
	return result, err
}
