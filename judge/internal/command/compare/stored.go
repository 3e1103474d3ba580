package compare

import (
	"context"
	"fmt"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/explain"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// judge runs a program on every stored case.
func (c *Comparison) judge(ctx context.Context, program *stress.Program, progress Progress) (Side, error) {
	p, judged := c.problem, 0
	cases, _ := p.Runner.JudgeAll(ctx, runner.Batch{Job: program.Job, Cases: p.Cases, Judged: func(verdict.Case) {
		judged++
		progress.Judging(program.Name, judged, len(p.Cases))
	}})
	for i := range cases {
		if cases[i] = p.Shown(cases[i]); cases[i].Verdict == verdict.JE {
			return Side{}, fmt.Errorf("cannot judge %s on %s: %s", program.Name, cases[i].Name, cases[i].Message())
		}
	}
	return Side{program, verdict.Run{Cases: cases}}, ctx.Err()
}

// outgrown reports whether v only says that a case is too large for a program.
func outgrown(v verdict.Verdict) bool { return v == verdict.TLE || v == verdict.MLE }

// culprit picks the stored case that says most: one that only NEW fails, else one that only OLD gets
// wrong, else one that both fail. The Blame is "" if there is none. Outgrowing a case is not OLD's fault.
func culprit(before, after []verdict.Case) (index int, wrong Blame) {
	for i := range after {
		switch was, now := before[i].Verdict, after[i].Verdict; {
		case now.Rejected() && (was == verdict.AC || outgrown(was) && !outgrown(now)):
			return i, NewWrong
		case now == verdict.AC && was.Rejected() && !outgrown(was) && wrong != OldWrong:
			index, wrong = i, OldWrong
		case now.Rejected() && wrong == "":
			index, wrong = i, BothWrong
		}
	}
	return index, wrong
}

// storedDifference examines the culprit among the stored cases. It is nil if there is none.
func (c *Comparison) storedDifference(ctx context.Context, result Result, hunt *stress.Hunt) *Difference {
	i, wrong := culprit(result.Old.Cases, result.New.Cases)
	if wrong == "" {
		return nil
	}
	side, other := result.New, result.Old
	if wrong == OldWrong {
		side, other = other, side
	}

	p, stored, failed := c.problem, c.problem.Cases[i], side.Cases[i]
	failed.SubCase, failed.Note = explain.Explain(ctx, explain.Failure{
		Runner:    p.Runner,
		Job:       side.Job,
		Format:    p.Format,
		Input:     casefile.File(stored.Input),
		Answer:    casefile.File(stored.Answer),
		Verdict:   failed.Verdict,
		Reference: func(context.Context) (runner.Job, error) { return other.Job, nil },
	})
	shown := p.Shown(failed)
	d := &Difference{Verdict: failed.Verdict, Wrong: wrong, Case: &shown, FromOld: wrong == OldWrong, Concealed: stored.Hidden && !p.Reveal}
	if sub := failed.SubCase; sub != nil && sub.Counterexample != nil {
		d.keep = &keepsake{Counterexample: sub.Counterexample, hidden: stored.Hidden, vouched: true}
	}
	switch {
	case d.Concealed:
		return d
	case d.keep != nil:
		d.Example = d.keep.Counterexample
	default:
		d.Example = c.replayWhole(ctx, side.Program, stored)
	}
	if c.supply == nil || d.Example == nil || failed.Verdict == verdict.TLE {
		return d
	}
	// Below the stored sub-case only the oracle knows the answer.
	if small := hunt.Shrink(ctx, []byte(d.Example.Input)); small != nil && string(small.Input) != d.Example.Input {
		return c.illustrate(ctx, d, small)
	}
	return d
}

// replayWhole stands in for a sub-case that could not be found. It is nil for a case too large to hold.
func (c *Comparison) replayWhole(ctx context.Context, program *stress.Program, stored casefile.Case) *verdict.Counterexample {
	const maxBytes = 32 << 20
	test := runner.Test{Input: casefile.File(stored.Input), Answer: casefile.File(stored.Answer), Keep: maxBytes}
	if test.Input.Size()+test.Answer.Size() > maxBytes {
		return nil
	}
	input, err1 := test.Input.Read(program.Check.Verbatim())
	answer, err2 := test.Answer.Read(program.Check.Verbatim())
	worker := c.problem.Runner.NewWorker(program.Job)
	defer worker.Close()
	result := worker.Judge(ctx, test)
	if err1 != nil || err2 != nil || !result.Verdict.Rejected() {
		return nil
	}
	return &verdict.Counterexample{Input: string(input), Expected: string(answer), Got: string(result.Output), Evidence: result.Evidence}
}
