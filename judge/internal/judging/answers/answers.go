// Package answers writes the expected output of a new case with the reference, and confirms it with the oracle.
package answers

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

const fixTools = "fix the problem's tools"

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
	reference *workerPool
	oracle    *workerPool // nil without one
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
	dir, err := tempdir.Make("", "judge-answers-")
	if err != nil {
		return nil, fmt.Errorf("no room for the answers: %w", err)
	}
	s := &Solver{problem: problem, reference: &workerPool{runner: problem.Harness.Runner, job: *reference}, dir: dir}
	if oracle != nil {
		s.oracle = &workerPool{runner: problem.Harness.Runner, job: *oracle}
	}
	return s, nil
}

// Close ends the programs and removes the answers.
func (s *Solver) Close() {
	s.reference.close()
	if s.oracle != nil {
		s.oracle.close()
	}
	os.RemoveAll(s.dir)
}

// WarnIfWrong warns if the reference gets WA on a sample.
func (s *Solver) WarnIfWrong(ctx context.Context) { s.problem.WarnIfWrong(ctx, &s.reference.job) }

// MustPass fails unless the reference passes a stored case. If that has no answer, the reference need only end well.
func (s *Solver) MustPass(ctx context.Context, c casefile.Case) error {
	reference := s.reference.take()
	defer s.reference.put(reference)
	run := reference.Judge
	if c.Answer == "" {
		run = reference.Answer
	}
	result := run(ctx, runner.StoredTest(c))
	if result.Verdict == verdict.AC {
		return nil
	}
	remedy := "fix the reference or that case, which `" + s.problem.Stored.Command("test") + "` helps to tell"
	if result.Verdict == verdict.JE {
		remedy = fixTools
	}
	if hint := result.Evidence.Hint; hint != "" && !s.problem.Disclosure.Conceals(c.Hidden) {
		remedy += "\nor else " + hint
	}
	what := "the reference gets " + string(result.Verdict) + " on %s, so its answers cannot be trusted"
	return s.failure(Question{Origin: c.Name, Hidden: c.Hidden}, result, what, remedy)
}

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
	reference := s.reference.take()
	defer s.reference.put(reference)
	limit := s.reference.job.TimeLimit
	answer, result, err := s.record(ctx, reference, q, limit)
	if err == nil && result.Verdict == verdict.TLE && !result.Idle {
		// Other work may have slowed it down. A test with no clock of its own is timed as a submission is.
		result = reference.Answer(ctx, runner.Test{Case: q.Case, Input: q.Input})
		if result.Verdict == verdict.AC {
			answer, result, err = s.record(ctx, reference, q, 2*limit)
		}
	}
	switch {
	case err != nil:
		return casefile.Data{}, err
	case result.Verdict == verdict.JE:
		return casefile.Data{}, s.failure(q, result, "the reference gets JE on %s", fixTools)
	case result.Verdict != verdict.AC:
		return casefile.Data{}, s.failure(q, result, "the reference gets "+string(result.Verdict)+" on %s", "fix the reference or the input")
	}
	return answer, nil
}

// record runs the reference once, and keeps its output in a file.
func (s *Solver) record(ctx context.Context, reference *runner.Worker, q Question, limit time.Duration) (casefile.Data, runner.Result, error) {
	file, err := os.CreateTemp(s.dir, "")
	if err != nil {
		return casefile.Data{}, runner.Result{}, err
	}
	output := bufio.NewWriter(file) // keeps the error of a failed write for Flush
	result := reference.Answer(ctx, runner.Test{Case: q.Case, Input: q.Input, Stdout: output, Clock: runner.ClockFor(limit)})
	if err := errors.Join(output.Flush(), file.Close()); err != nil {
		return casefile.Data{}, result, fmt.Errorf("cannot keep the answer of %s: %w; set TMPDIR to a folder with free space", q.Origin, err)
	}
	return casefile.File(file.Name()), result, nil
}

// Review fails if the problem has a checker, and that does not accept the reference's own answer.
func (s *Solver) Review(ctx context.Context, q Question, answer casefile.Data) error {
	if s.problem.Own.Checker == nil {
		return nil
	}
	result, err := s.review(ctx, q, answer, answer)
	if err == nil && result.Verdict != verdict.AC {
		err = s.failure(q, result, "the checker does not accept the reference's own answer to %s", "fix the checker or the reference")
	}
	return err
}

// Interchangeable reports whether the problem has a checker, and that accepts each of two answers given the other.
func (s *Solver) Interchangeable(ctx context.Context, q Question, a, b casefile.Data) bool {
	accepts := func(output, answer casefile.Data) bool {
		result, err := s.review(ctx, q, output, answer)
		return err == nil && result.Verdict == verdict.AC
	}
	return s.problem.Own.Checker != nil && accepts(a, b) && accepts(b, a)
}

func (s *Solver) review(ctx context.Context, q Question, output, answer casefile.Data) (runner.Result, error) {
	content, err := output.Read(true)
	if err != nil {
		return runner.Result{}, err
	}
	reference := s.reference.take()
	defer s.reference.put(reference)
	return reference.Review(ctx, runner.Test{Case: q.Case, Input: q.Input, Answer: answer}, content), nil
}

// Confirm fails if the oracle disagrees with an answer. It reports whether there is one, and it finished in time.
func (s *Solver) Confirm(ctx context.Context, q Question, answer casefile.Data) (confirmed bool, err error) {
	if s.oracle == nil {
		return false, nil
	}
	oracle := s.oracle.take()
	defer s.oracle.put(oracle)
	result := oracle.Judge(ctx, runner.Test{Case: q.Case, Input: q.Input, Answer: answer, Clock: runner.ClockFor(s.oracle.job.TimeLimit)})
	switch result.Verdict {
	case verdict.WA:
		return false, s.failure(q, result, "the oracle disagrees with the reference on %s", "`judge stress` finds a small input on which they differ")
	case verdict.JE:
		return false, s.failure(q, result, "the oracle cannot be judged on %s", fixTools)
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
