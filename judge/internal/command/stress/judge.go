package stress

import (
	"context"
	"fmt"

	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// oracleJudge checks a program against the oracle's answers.
// With no oracle, the program need only end well and satisfy the checker or interactor.
type oracleJudge struct{ program, oracle *search.ProgramRunner }

func (t *Test) newJudge() search.Judge {
	r := t.problem.Harness.Runner
	j := oracleJudge{program: search.NewProgramRunner(r, t.Program)}
	if t.Oracle != nil {
		j.oracle = search.NewProgramRunner(r, t.Oracle)
	}
	return j
}

func (j oracleJudge) Close() {
	j.program.Close()
	if j.oracle != nil {
		j.oracle.Close()
	}
}

func (j oracleJudge) Try(ctx context.Context, a search.Attempt) (search.Outcome, error) {
	if j.oracle == nil {
		outcome := j.program.Run(ctx, a)
		if outcome.Verdict == verdict.AC && j.program.Checker != nil && j.program.Interactor == nil {
			// A checker must be given an answer, and the program's own output is the only one there is.
			outcome = j.program.Against(ctx, a, outcome)
			outcome.AnsweredBy, outcome.Expected = nil, nil
		}
		return outcome, outcome.Err()
	}
	outcome := j.oracle.Answer(ctx, a)
	if outcome.Verdict.Rejected() {
		return outcome, fmt.Errorf("the oracle %s fails on a valid input, with %s: %s\nfix it, or keep to the inputs that it can take with --where",
			j.oracle.Name, outcome.Verdict, outcome.Describe())
	}
	if outcome.Verdict == verdict.AC {
		outcome = j.program.Against(ctx, a, outcome)
	}
	return outcome, outcome.Err()
}
