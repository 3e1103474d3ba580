// Package run is `judge run`: it runs a program on one input, and passes its output on unchecked.
package run

import (
	"cmp"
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

// Once runs job on input, and returns what may be shown of the result. A JE is an error.
//
// If the input is a hidden case that the problem's Disclosure conceals, nothing is written to stdout or stderr.
// The result has the case's name, or else the input's path.
func Once(ctx context.Context, p *harness.Problem, job *runner.Job, input casefile.Data, stdout, stderr io.Writer) (verdict.Case, error) {
	test := runner.Test{Input: input, Stdout: stdout, Stderr: stderr}
	var stored casefile.Case
	if input.Path != "" {
		stored = p.CaseAt(input.Path)
	}
	if p.Disclosure.Conceals(stored.Hidden) {
		test.Stdout, test.Stderr = nil, nil
	}
	worker := p.Harness.Runner.NewWorker(*job)
	defer worker.Close()
	result := worker.Execute(ctx, test).Case
	if result.Verdict == verdict.JE {
		return verdict.Case{}, errors.New(result.Message())
	}
	result.Name, result.Hidden = cmp.Or(stored.Name, input.Path), stored.Hidden
	return p.Disclosure.Apply(result), ctx.Err()
}
