// Package run is `judge run`: it runs a program on one input, and passes its output on unchecked.
package run

import (
	"context"
	"errors"
	"io"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Prepare finds and builds the program that the user named.
func Prepare(ctx context.Context, p *harness.Problem, name string) (*runner.Job, error) {
	source, err := p.Harness.LocateOrStub(ctx, p.Stored, name)
	return p.PrepareOwn(ctx, &harness.OwnProgram{Name: name, Source: source, Missing: err})
}

// Once runs job on input, which was read from the given path, and returns what may be shown of the result. A JE is an error.
//
// If the input is a hidden case that the problem's Disclosure conceals, nothing is written to stdout or stderr.
// The result has the case's name, if the input is one of p's cases.
func Once(ctx context.Context, p *harness.Problem, job *runner.Job, path string, input casefile.Data, stdout, stderr io.Writer) (verdict.Case, error) {
	test := runner.Test{Input: input, Stdout: stdout, Stderr: stderr}
	stored := p.CaseAt(path)
	if p.Disclosure.Conceals(stored.Hidden) {
		test.Stdout, test.Stderr = nil, nil
	}
	worker := p.Harness.Runner.NewWorker(*job)
	defer worker.Close()
	result := worker.Execute(ctx, test).Case
	if result.Verdict == verdict.JE {
		return verdict.Case{}, errors.New(result.Message())
	}
	result.Name, result.Hidden = stored.Name, stored.Hidden
	return p.Disclosure.Apply(result), ctx.Err()
}
