package request

import (
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// RunOf returns the run that has these results for r's cases.
func (r Request) RunOf(cases []verdict.Case) verdict.Run {
	run := verdict.Run{
		Problem: string(r.Problem), Submission: string(r.Submission.Name), TimeLimit: r.Terms.TimeLimit,
		Verdict: verdict.Overall(cases), Cases: cases,
	}
	run.Score, run.Groups = verdict.Score(r.Groups, cases)
	return run
}

// Failed returns the JE of a request that could not be judged at all.
func (r Request) Failed(cause string) verdict.Run {
	cases := make([]verdict.Case, len(r.Cases))
	for i, c := range r.Cases {
		cases[i] = runner.Skipped(c.WithoutFiles())
	}
	run := r.RunOf(cases)
	run.Verdict, run.Message = verdict.JE, cause
	return run
}

// WithoutFiles returns the case with no paths.
func (c Case) WithoutFiles() casefile.Case {
	return casefile.Case{Name: string(c.Name), Group: string(c.Group), Hidden: c.Hidden}
}
