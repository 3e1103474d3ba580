package harness

import (
	"context"

	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// maxDialogues is how many failures of one run get a dialogue, since each costs another run.
const maxDialogues = 5

// addDialogues gives the first failures that may be shown the end of their dialogue, if the problem is interactive.
// Of those that ran out of time only the first gets one, since each would take the whole limit again.
func (p *Problem) addDialogues(ctx context.Context, job *runner.Job, cases []casefile.Case, results []verdict.Case) {
	added, waited := 0, false
	for i, c := range cases {
		result := &results[i]
		slow := result.Verdict == verdict.TLE || result.Verdict == verdict.JE
		if !result.Verdict.Failed() || p.Disclosure.Conceals(c.Hidden) || added == maxDialogues || slow && waited {
			continue
		}
		added, waited = added+1, waited || slow
		if sub := result.SubCase; sub != nil {
			p.Harness.Runner.AddDialogueTo(ctx, *job, c.Name, sub.Counterexample)
		} else {
			p.Harness.Runner.AddDialogue(ctx, *job, runner.StoredTest(c), result)
		}
	}
}
