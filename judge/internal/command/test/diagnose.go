package test

import (
	"context"
	"slices"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/rules/verdict"
)

// diagnose runs the debug build on the first failure that it could explain and that may be shown: on the failing
// sub-case if that is known, and else on the whole case. It adds the fault that it finds to the case's result.
func (t Task) diagnose(ctx context.Context, results []verdict.Case, began func()) *harness.Diagnosis {
	i := slices.IndexFunc(results, func(c verdict.Case) bool {
		return harness.IsDiagnosable(c.Verdict) && !t.Problem.Disclosure.Conceals(c.Hidden)
	})
	if i < 0 || t.Submission.Command != "" {
		return nil
	}
	test := runner.StoredTest(t.Cases[i])
	if sub := results[i].SubCase; sub != nil && sub.Counterexample != nil {
		test = runner.TestOf(sub.Counterexample, test.Case)
	}
	return t.Problem.Diagnose(ctx, t.Submission.Source, test, &results[i].Evidence, began)
}
