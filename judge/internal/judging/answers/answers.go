package add

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// solver writes answers with the reference, and checks each with the oracle.
type solver struct {
	problem   *harness.Problem
	reference *runner.Worker
	oracle    *runner.Worker // nil without one
	dir       string         // holds the answers
	answers   int            // how many there are
}

// newSolver builds the reference and the oracle. The solver must be closed.
func newSolver(ctx context.Context, problem *harness.Problem) (*solver, error) {
	if problem.Own.Interactor != nil && problem.Own.Checker == nil {
		return nil, errors.New("an interactive problem with no checker has no expected output to write; add its inputs without --solve")
	}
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
	s := &solver{problem: problem, reference: problem.Harness.Runner.NewWorker(*reference), dir: dir}
	if oracle != nil {
		s.oracle = problem.Harness.Runner.NewWorker(*oracle)
	}
	return s, nil
}

// close ends the programs and removes the answers.
func (s *solver) close() {
	s.reference.Close()
	if s.oracle != nil {
		s.oracle.Close()
	}
	os.RemoveAll(s.dir)
}

// solve gives c an answer, in a temporary file.
func (s *solver) solve(ctx context.Context, c *candidate) error {
	s.answers++
	c.Answer = casefile.File(filepath.Join(s.dir, strconv.Itoa(s.answers)))
	return s.answer(ctx, *c)
}

// answer writes the reference's output to the file c.Answer.
// The oracle checks it, if there is one and it finishes in time.
func (s *solver) answer(ctx context.Context, c candidate) error {
	file, err := os.Create(c.Answer.Path)
	if err != nil {
		return err
	}
	output := bufio.NewWriter(file) // keeps the error of a failed write for Flush
	result := s.reference.Answer(ctx, runner.Test{Case: c.Name, Input: c.Input, Stdout: output, Clock: runner.ClockFor(s.reference.Job().TimeLimit)})
	if err := errors.Join(output.Flush(), file.Close()); err != nil {
		return fmt.Errorf("cannot keep the answer of %s: %w; set TMPDIR to a folder with free space", c.origin, err)
	}
	if result.Verdict != verdict.AC {
		return s.failure(c, result, "the reference gets "+string(result.Verdict)+" on %s", "fix the reference or the input")
	}
	if s.oracle == nil {
		return nil
	}
	clock := runner.ClockFor(s.oracle.Job().TimeLimit)
	switch result := s.oracle.Judge(ctx, runner.Test{Case: c.Name, Input: c.Input, Answer: c.Answer, Clock: clock}); result.Verdict {
	case verdict.WA:
		return s.failure(c, result, "the oracle disagrees with the reference on %s", "`judge stress` finds a small input on which they differ")
	case verdict.JE:
		return s.failure(c, result, "the oracle cannot be judged on %s", "fix the problem's tools")
	case verdict.RE:
		s.problem.Harness.Warn(fmt.Sprintf("the oracle crashes on %s, so that answer is unconfirmed", c.origin))
	}
	return nil
}

// failure words a run that went wrong. what has a %s for the input's name.
func (s *solver) failure(c candidate, result runner.Result, what, remedy string) error {
	result.Hidden = c.hidden
	message := fmt.Sprintf(what, c.origin)
	if detail := s.problem.Disclosure.Apply(result.Case).Message(); detail != "" {
		message += ": " + detail
	}
	return errors.New(message + "; " + remedy)
}
