package plan

import (
	"context"
	"path"
	"strings"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

// defaultPlan lists the cases of a problem with no [[plan]].
func defaultPlan(ctx context.Context, p *harness.Problem) ([]Case, error) {
	return defaultCases(ctx, p, workspace.PlanFolder, "")
}

// defaultCases lists what a good setter would put in one folder, from the inputs that meet the constraints in where.
func defaultCases(ctx context.Context, p *harness.Problem, folder, where string) ([]Case, error) {
	name := strings.TrimPrefix(path.Join(folder, "random"), workspace.PlanFolder+"/")
	return drawnCases(ctx, p, workspace.PlanEntry{Name: name, Count: 3, Where: where})
}
