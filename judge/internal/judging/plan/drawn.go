package plan

import (
	"context"

	"cpjudge/judge/internal/format/gen"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/workspace"
)

// drawnCases lists the cases of an entry that has neither run nor default.
func drawnCases(ctx context.Context, p *harness.Problem, entry workspace.PlanEntry) ([]Case, error) {
	names := entry.CaseNames()
	source, err := inputs.NewSource(ctx, p, inputs.Scope{Group: groupOf(names[0]), Where: entry.Where, Maximal: entry.Max})
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, name := range names {
		cases = append(cases, Case{name, func(ctx context.Context) ([]byte, error) {
			own := source.Clone()
			defer own.Close()
			input, err := own.DrawWithRetry(ctx, gen.Request{Seed: seedOf(name), Max: entry.Max})
			return input.Text, err
		}})
	}
	return cases, nil
}
