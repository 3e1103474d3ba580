package compare

import (
	"context"
	"fmt"
	"slices"

	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/explain"
	"cpjudge/judge/internal/runner"
	"cpjudge/judge/internal/stress"
	"cpjudge/judge/internal/verdict"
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

// storedDifference examines the first case that NEW fails, or else the first that OLD gets wrong. It may find none.
func (c *Comparison) storedDifference(ctx context.Context, result Result, hunt *stress.Hunt) *Difference {
	side, other, wrong := result.New, result.Old, NewWrong
	i := verdict.FirstRejected(side.Cases)
	if i < 0 {
		side, other, wrong = other, side, OldWrong
		if i = slices.IndexFunc(side.Cases, func(c verdict.Case) bool { return c.Verdict.Rejected() && !outgrown(c.Verdict) }); i < 0 {
			return nil
		}
	} else if other.Cases[i].Verdict.Rejected() {
		wrong = BothWrong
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
	d := &Difference{Verdict: failed.Verdict, Wrong: wrong, Case: &shown, FromOld: wrong == OldWrong, hidden: stored.Hidden}
	if failed.SubCase != nil {
		d.keep = failed.SubCase.Replay
	}
	if stored.Hidden && !p.Reveal {
		return d
	}

	if d.Example = d.keep; d.Example == nil {
		d.Example = c.replayWhole(ctx, side.Program, stored)
	}
	if c.supply == nil || d.Example == nil || failed.Verdict == verdict.TLE {
		return d
	}
	// Below the stored sub-case only the oracle knows the answer.
	if small := hunt.Shrink(ctx, []byte(d.Example.Input)); small != nil && string(small.Input) != d.Example.Input {
		shrunk := c.arbitrate(ctx, small)
		if shrunk.Case, shrunk.hidden = d.Case, d.hidden; shrunk.Wrong == "" {
			shrunk.Wrong, shrunk.keep = d.Wrong, d.keep
		}
		return shrunk
	}
	return d
}

// replayWhole stands in for a sub-case that could not be found. It is nil for a case too large to hold.
func (c *Comparison) replayWhole(ctx context.Context, program *stress.Program, stored casefile.Case) *verdict.Replay {
	const maxBytes = 32 << 20
	test := runner.Test{Input: casefile.File(stored.Input), Answer: casefile.File(stored.Answer), Keep: maxBytes}
	if test.Input.Size()+test.Answer.Size() > maxBytes {
		return nil
	}
	input, err1 := test.Input.Read(program.Verbatim())
	answer, err2 := test.Answer.Read(program.Verbatim())
	worker := c.problem.Runner.NewWorker(program.Job)
	defer worker.Close()
	result := worker.Judge(ctx, test)
	if err1 != nil || err2 != nil || !result.Verdict.Rejected() {
		return nil
	}
	return &verdict.Replay{Input: string(input), Expected: string(answer), Got: string(result.Output), Evidence: result.Evidence}
}
