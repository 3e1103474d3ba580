package harness

import (
	"context"
	"errors"

	"cpjudge/judge/internal/judging/explain"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// Explain traces job's failure on c to a sub-case, and adds what it finds to result.
// The finding is confirmed with passing, a program believed to pass c. If that is nil, p.Trusted supplies one.
func (p *Problem) Explain(ctx context.Context, job, passing *runner.Job, c casefile.Case, result *verdict.Case) {
	result.SubCase, result.Note = explain.Explain(ctx, explain.Failure{
		Runner:  p.Harness.Runner,
		Job:     *job,
		Format:  p.Format,
		Input:   casefile.File(c.Input),
		Answer:  casefile.File(c.Answer),
		Verdict: result.Verdict,
		Reference: func(ctx context.Context) (runner.Job, error) {
			if passing == nil {
				passing, _ = p.Trusted(ctx, ReferenceFirst, job) // a broken one is as good as none
			}
			if passing == nil {
				return runner.Job{}, errNoReference
			}
			return *passing, nil
		},
	})
	if result.SubCase != nil {
		result.SubCase.Counterexample.Hidden = c.Hidden
	}
}

func (p *Problem) explainAndSave(ctx context.Context, job *runner.Job, c casefile.Case, result *verdict.Case, save bool, hooks Hooks) {
	if hooks.Explaining != nil {
		hooks.Explaining(c.Name)
	}
	p.Explain(ctx, job, nil, c, result)
	if !save || ctx.Err() != nil {
		return
	}
	err := errors.New("no failing sub-case of " + c.Name + " was found")
	if sub := result.SubCase; sub != nil {
		sub.SavedAs, err = p.Save(sub.Counterexample)
	}
	if err != nil {
		p.Harness.Warn("nothing was saved: " + err.Error())
	}
}
