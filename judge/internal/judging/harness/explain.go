package harness

import (
	"context"

	"cpjudge/judge/internal/judging/explain"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// explain adds to result the sub-case that made it fail.
func (p *Problem) explain(ctx context.Context, job runner.Job, plan Plan, c casefile.Case, result *verdict.Case) {
	if plan.Explaining != nil {
		plan.Explaining(c.Name)
	}
	result.SubCase, result.Note = explain.Explain(ctx, explain.Failure{
		Runner:  p.Runner,
		Job:     job,
		Format:  p.Format,
		Input:   casefile.File(c.Input),
		Answer:  casefile.File(c.Answer),
		Verdict: result.Verdict,
		Reference: func(ctx context.Context) (runner.Job, error) {
			reference, err := p.Prepare(ctx, Ref)
			if p.Oracle != "" && (err != nil || reference.Program.Key == job.Program.Key) {
				return p.PrepareOracle(ctx)
			}
			return reference, err
		},
	})
	if !plan.Save || ctx.Err() != nil {
		return
	}
	if result.SubCase == nil {
		p.Warn("nothing was saved: no failing sub-case of " + c.Name + " was found")
		return
	}
	replay := result.SubCase.Counterexample
	name, err := p.Keep([]byte(replay.Input), []byte(replay.Expected), c.Hidden)
	if err != nil {
		p.Warn("nothing was saved: " + err.Error())
		return
	}
	result.SubCase.SavedAs = name
}
