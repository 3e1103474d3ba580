package add

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/runner"
	"cpjudge/judge/internal/verdict"
)

// solver writes answers with the reference, and holds each against the oracle.
type solver struct {
	problem   *harness.Problem
	reference *runner.Worker
	oracle    *runner.Worker // nil without one
}

// solve fills in the missing answers.
func solve(ctx context.Context, problem *harness.Problem, candidates []candidate, progress func(string)) error {
	if problem.Interactor != "" {
		return errors.New("an interactive problem has no expected output to write; add its inputs without --solve")
	}
	progress("building")
	s := solver{problem: problem}
	job, err := problem.Prepare(ctx, harness.Ref)
	if err != nil {
		return errors.New(err.Error()) // a broken reference is the workspace's fault, not a rejection
	}
	s.reference = problem.Runner.NewWorker(job)
	defer s.reference.Close()
	if problem.Oracle != "" {
		if job, err = problem.PrepareOracle(ctx); err != nil {
			return errors.New(err.Error())
		}
		s.oracle = problem.Runner.NewWorker(job)
		defer s.oracle.Close()
	}
	for i := range candidates {
		if c := &candidates[i]; c.Answer.Missing() {
			progress("solving " + c.Name)
			if c.Answer, err = s.answer(ctx, *c); err != nil {
				return cmp.Or(ctx.Err(), err)
			}
		}
	}
	return nil
}

func (s solver) answer(ctx context.Context, c candidate) (casefile.Data, error) {
	result := s.reference.Execute(ctx, runner.Test{Input: c.Input, Keep: s.problem.OutputLimit})
	if result.Verdict != verdict.AC {
		return casefile.Data{}, s.failure(c, result, "the reference gets "+string(result.Verdict)+" on %s", "fix the reference or the input")
	}
	answer := casefile.Bytes(result.Output)
	if s.oracle == nil {
		return answer, nil
	}
	clock := runner.ClockFor(s.oracle.Job().TimeLimit)
	switch result := s.oracle.Judge(ctx, runner.Test{Input: c.Input, Answer: answer, Clock: clock}); result.Verdict {
	case verdict.WA:
		return answer, s.failure(c, result, "the oracle disagrees with the reference on %s", "`judge stress` finds a small input on which they differ")
	case verdict.JE:
		return answer, s.failure(c, result, "the oracle cannot be judged on %s", "fix the problem's tools")
	case verdict.RE:
		s.problem.Warn(fmt.Sprintf("the oracle crashes on %s, so that answer is unconfirmed", c.origin))
	}
	return answer, nil
}

func (s solver) failure(c candidate, result runner.Result, what, remedy string) error {
	result.Hidden, _ = casefile.Place(c.Name)
	message := fmt.Sprintf(what, c.origin)
	if detail := s.problem.Shown(result.Case).Message(); detail != "" {
		message += ": " + detail
	}
	return errors.New(message + "; " + remedy)
}
