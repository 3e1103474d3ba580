// Package answers writes the expected output of a new case with the reference, and confirms it with the oracle.
package answers

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Question is a case that needs an answer.
type Question struct {
	Case   string // its name, which gives its group
	Input  casefile.Data
	Origin string // the input, as the user knows it
	Hidden bool
}

// Solver answers the inputs of one problem. It is safe for concurrent use, and must be closed.
type Solver struct {
	problem   *harness.Problem
	reference *runner.Job
	oracle    *runner.Job // nil without one
	dir       string      // holds the answers
}

// Needless reports whether the problem's cases have no expected output, as its interactor alone gives the verdict.
func Needless(problem *harness.Problem) bool {
	return problem.Own.Interactor != nil && problem.Own.Checker == nil
}

// NewSolver builds the reference and the oracle.
func NewSolver(ctx context.Context, problem *harness.Problem) (*Solver, error) {
	reference, err := problem.Prepare(ctx, harness.Ref)
	var oracle *runner.Job
	if err == nil && problem.Own.Oracle != nil {
		oracle, err = problem.PrepareOwn(ctx, problem.Own.Oracle)
	}
	if err != nil {
		return nil, errors.New(err.Error()) // drops a CompileError: a broken reference is exit 2, not a rejected submission
	}
	problem.WarnIfWrong(ctx, reference)
	dir, err := tempdir.Make("", "judge-answers-")
	if err != nil {
		return nil, fmt.Errorf("no room for the answers: %w", err)
	}
	return &Solver{problem: problem, reference: reference, oracle: oracle, dir: dir}, nil
}

// Close removes the answers.
func (s *Solver) Close() { os.RemoveAll(s.dir) }

// Solve is Answer and then Confirm.
func (s *Solver) Solve(ctx context.Context, q Question) (casefile.Data, error) {
	answer, err := s.Answer(ctx, q)
	if err == nil {
		_, err = s.Confirm(ctx, q, answer)
	}
	return answer, err
}

// Answer returns the reference's output, in a file that lasts until Close.
func (s *Solver) Answer(ctx context.Context, q Question) (casefile.Data, error) {
	file, err := os.CreateTemp(s.dir, "")
	if err != nil {
		return casefile.Data{}, err
	}
	reference := s.problem.Harness.Runner.NewWorker(*s.reference)
	defer reference.Close()
	output := bufio.NewWriter(file) // keeps the error of a failed write for Flush
	result := reference.Answer(ctx, runner.Test{Case: q.Case, Input: q.Input, Stdout: output, Clock: runner.ClockFor(s.reference.TimeLimit)})
	if err := errors.Join(output.Flush(), file.Close()); err != nil {
		return casefile.Data{}, fmt.Errorf("cannot keep the answer of %s: %w; set TMPDIR to a folder with free space", q.Origin, err)
	}
	if result.Verdict != verdict.AC {
		return casefile.Data{}, s.failure(q, result, "the reference gets "+string(result.Verdict)+" on %s", "fix the reference or the input")
	}
	return casefile.File(file.Name()), nil
}

// Confirm fails if the oracle disagrees with an answer. It reports whether there is one, and it finished in time.
func (s *Solver) Confirm(ctx context.Context, q Question, answer casefile.Data) (confirmed bool, err error) {
	if s.oracle == nil {
		return false, nil
	}
	oracle := s.problem.Harness.Runner.NewWorker(*s.oracle)
	defer oracle.Close()
	result := oracle.Judge(ctx, runner.Test{Case: q.Case, Input: q.Input, Answer: answer, Clock: runner.ClockFor(s.oracle.TimeLimit)})
	switch result.Verdict {
	case verdict.WA:
		return false, s.failure(q, result, "the oracle disagrees with the reference on %s", "`judge stress` finds a small input on which they differ")
	case verdict.JE:
		return false, s.failure(q, result, "the oracle cannot be judged on %s", "fix the problem's tools")
	case verdict.RE:
		s.problem.Harness.Warn(fmt.Sprintf("the oracle crashes on %s, so that answer is unconfirmed", q.Origin))
	}
	return result.Verdict == verdict.AC, nil
}

// failure words a run that went wrong. what has a %s for the input's name.
func (s *Solver) failure(q Question, result runner.Result, what, remedy string) error {
	result.Hidden = q.Hidden
	message := fmt.Sprintf(what, q.Origin)
	if detail := s.problem.Disclosure.Apply(result.Case).Message(); detail != "" {
		message += ": " + detail
	}
	return errors.New(message + "; " + remedy)
}
