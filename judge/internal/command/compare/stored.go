package compare

import (
	"context"
	"fmt"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// judgeStored runs a program on every stored case. The result holds only what may be shown. A JE is an error.
func (c *Comparison) judgeStored(ctx context.Context, job *runner.Job, progress Progress) (verdict.Run, error) {
	p, judged := c.problem, 0
	cases, _ := c.runner.JudgeAll(ctx, runner.Batch{Job: *job, Cases: p.Cases, Judged: func(verdict.Case) {
		judged++
		progress.Judging(job.Name, judged, len(p.Cases))
	}})
	for i := range cases {
		cases[i] = p.Disclosure.Apply(cases[i])
		if cases[i].Verdict == verdict.JE {
			return verdict.Run{}, fmt.Errorf("cannot judge %s on %s: %s", job.Name, cases[i].Name, cases[i].Message())
		}
	}
	return verdict.Run{Submission: job.Name, Cases: cases}, ctx.Err()
}

// caseToReport picks the first stored case that only NEW fails, else the first that only OLD gets wrong, else the
// first that both fail. The WrongProgram is "" if there is none. OLD is not wrong for running out of time or memory.
func caseToReport(oldCases, newCases []verdict.Case) (index int, wrong WrongProgram) {
	for i := range newCases {
		switch was, now := oldCases[i].Verdict, newCases[i].Verdict; {
		case now.Rejected() && (was == verdict.AC || was.OutOfTimeOrMemory() && !now.OutOfTimeOrMemory()):
			return i, NewWrong
		case now == verdict.AC && was.Rejected() && !was.OutOfTimeOrMemory() && wrong != OldWrong:
			index, wrong = i, OldWrong
		case now.Rejected() && wrong == "":
			index, wrong = i, BothWrong
		}
	}
	return index, wrong
}

// storedFinding traces the caseToReport to its sub-case, and shrinks that. It returns nil if there is no such case.
func (c *Comparison) storedFinding(ctx context.Context, result Result, s *search.Search) *Finding {
	i, wrong := caseToReport(result.Old.Cases, result.New.Cases)
	if wrong == "" {
		return nil
	}
	failing, other, failed := c.new, c.old, result.New.Cases[i]
	if wrong == OldWrong {
		failing, other, failed = c.old, c.new, result.Old.Cases[i]
	}
	p, stored := c.problem, c.problem.Cases[i]
	p.Explain(ctx, failing, other, stored, &failed)
	if failed.SubCase != nil && failed.SubCase.Counterexample.Answer == verdict.NoAnswer {
		failed.SubCase = nil // the whole case has an answer, so it makes the better example
	}
	shown := p.Disclosure.Apply(failed)
	f := &Finding{Verdict: failed.Verdict, Wrong: wrong, Case: &shown, FromOld: wrong == OldWrong, Concealed: p.Disclosure.Conceals(stored.Hidden)}
	if failed.SubCase != nil {
		f.savable = failed.SubCase.Counterexample
	}
	switch {
	case f.Concealed:
		return f
	case f.savable != nil:
		f.Example = f.savable
	default:
		f.Example = c.wholeCase(ctx, failing, stored)
	}
	if c.source == nil || f.Example == nil || failed.Verdict == verdict.TLE {
		return f
	}
	if small := s.Shrink(ctx, search.Attempt{Input: []byte(f.Example.Input), Case: stored.Name}); small != nil && string(small.Input) != f.Example.Input {
		return c.withExample(ctx, f, *small)
	}
	return f
}

// wholeCase is the example where no sub-case was found. It is nil if the case is too large to hold, or does not fail again.
func (c *Comparison) wholeCase(ctx context.Context, job *runner.Job, stored casefile.Case) *verdict.Counterexample {
	const maxBytes = 32 << 20
	test := runner.StoredTest(stored)
	test.Keep = maxBytes
	if test.Input.Size()+test.Answer.Size() > maxBytes {
		return nil
	}
	input, err1 := test.Input.Read(job.Check.Verbatim())
	answer, err2 := test.Answer.Read(job.Check.Verbatim())
	worker := c.runner.NewWorker(*job)
	defer worker.Close()
	result := worker.Judge(ctx, test)
	if err1 != nil || err2 != nil || !result.Verdict.Rejected() {
		return nil
	}
	return &verdict.Counterexample{Verdict: result.Verdict, Input: string(input), Expected: string(answer), Got: string(result.Output), Evidence: result.Evidence}
}
