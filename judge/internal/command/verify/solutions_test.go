package verify

import (
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/rules/verdict"
)

// The scripts of `judge verify` run real programs; these are the outcomes that would make them slow or flaky.
func TestAssess(t *testing.T) {
	type verdicts = []verdict.Verdict
	reference := solution{reference: true, expected: verdicts{verdict.AC}}
	oracle := solution{oracle: true, expected: verdicts{verdict.AC, verdict.TLE}}
	for _, test := range []struct {
		name     string
		solution solution
		cases    verdicts
		cpu      time.Duration
		want     Check
	}{
		{"reference at half the limit", reference, verdicts{verdict.AC}, 500 * time.Millisecond, Check{}},
		{"reference over half", reference, verdicts{verdict.AC}, 501 * time.Millisecond,
			Check{Warnings: []string{"the reference takes 501ms on 1, over half the time limit of 1s"}}},
		{"other solution over half", solution{expected: verdicts{verdict.AC}}, verdicts{verdict.AC}, time.Second, Check{}},
		{"reference expected to fail", solution{reference: true, expected: verdicts{verdict.TLE}}, verdicts{verdict.TLE}, 0,
			Check{Faults: []string{"the reference gets TLE on 1"}}},
		{"the first failure counts", solution{expected: verdicts{verdict.TLE}}, verdicts{verdict.WA, verdict.TLE}, 0,
			Check{Faults: []string{"s should get TLE, but gets WA on 1"}}},
		{"oracle crashes first", oracle, verdicts{verdict.RE, verdict.AC}, 0,
			Check{Faults: []string{"s should get AC or TLE, but gets RE on 1"}}},
		{"oracle confirms nothing", oracle, verdicts{verdict.TLE, verdict.RE}, 0,
			Check{Warnings: []string{"the oracle s crashes on 2", "the oracle s finishes no case, so it confirms nothing; add a small one"}}},
		{"JE after the expected verdict", solution{expected: verdicts{verdict.WA}}, verdicts{verdict.WA, verdict.JE}, 0,
			Check{Broken: true, Faults: []string{"s cannot be judged on 2"}}},
	} {
		t.Run(test.name, func(t *testing.T) {
			run := verdict.Run{TimeLimit: time.Second}
			for i, v := range test.cases {
				run.Cases = append(run.Cases, verdict.Case{Name: strconv.Itoa(i + 1), Verdict: v, CPU: test.cpu})
			}
			run.Verdict, test.solution.Submission = verdict.Overall(run.Cases), harness.Submission{Name: "s"}
			var c Check
			test.solution.assess(&c, &harness.Problem{}, run)
			if diff := cmp.Diff(test.want, Check{Faults: c.Faults, Warnings: c.Warnings, Broken: c.Broken}); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
