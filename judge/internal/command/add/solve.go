package add

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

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
}

// solve fills in the missing answers, as files in dir.
func solve(ctx context.Context, problem *harness.Problem, candidates []candidate, dir string, progress func(string)) error {
	if problem.Own.Interactor != nil {
		return errors.New("an interactive problem has no expected output to write; add its inputs without --solve")
	}
	progress("building")
	s := solver{problem: problem}
	job, err := problem.Prepare(ctx, harness.Ref)
	if err != nil {
		return errors.New(err.Error()) // drops a CompileError: a broken reference is exit 2, not a rejected submission
	}
	s.reference = problem.Harness.Runner.NewWorker(*job)
	defer s.reference.Close()
	if problem.Own.Oracle != nil {
		job, err := problem.PrepareOwn(ctx, problem.Own.Oracle)
		if err != nil {
			return errors.New(err.Error()) // as for the reference
		}
		s.oracle = problem.Harness.Runner.NewWorker(*job)
		defer s.oracle.Close()
	}
	for i := range candidates {
		if c := &candidates[i]; c.Answer.Missing() {
			progress("solving " + c.Name)
			c.Answer = casefile.File(filepath.Join(dir, strconv.Itoa(i)))
			if err := s.answer(ctx, *c); err != nil {
				return cmp.Or(ctx.Err(), err)
			}
		}
	}
	return nil
}

// answer writes the reference's output to the file c.Answer.
// The oracle checks it, if there is one and it finishes in time.
func (s solver) answer(ctx context.Context, c candidate) error {
	file, err := os.Create(c.Answer.Path)
	if err != nil {
		return err
	}
	output := bufio.NewWriter(file) // keeps the error of a failed write for Flush
	result := s.reference.Execute(ctx, runner.Test{Input: c.Input, Stdout: output, Clock: runner.ClockFor(s.reference.Job().TimeLimit)})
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
	switch result := s.oracle.Judge(ctx, runner.Test{Input: c.Input, Answer: c.Answer, Clock: clock}); result.Verdict {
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
func (s solver) failure(c candidate, result runner.Result, what, remedy string) error {
	result.Hidden, _ = casefile.HiddenGroup(c.Name)
	message := fmt.Sprintf(what, c.origin)
	if detail := s.problem.Disclosure.Apply(result.Case).Message(); detail != "" {
		message += ": " + detail
	}
	return errors.New(message + "; " + remedy)
}
