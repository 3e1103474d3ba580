// Package plan says which hidden cases a problem's [[plan]] asks for, and makes their inputs.
package plan

import (
	"context"
	"hash/fnv"
	"path"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// Case is one hidden case of a plan.
type Case struct {
	Name string // such as hidden/small/random-1
	// Input makes the case's input, which is the same every time. It is safe to make several cases at once.
	// The result is nil if the case turns out to be needless, which only a case of the default plan can be.
	Input func(context.Context) ([]byte, error)
}

// Cases lists the cases of p's plan, or of the default one if it has none.
func Cases(ctx context.Context, p *harness.Problem) ([]Case, error) {
	if len(p.Stored.Plan) == 0 {
		return defaultPlan(ctx, p)
	}
	var all []Case
	for _, entry := range p.Stored.Plan {
		cases, err := casesOf(ctx, p, entry)
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	return all, nil
}

func casesOf(ctx context.Context, p *harness.Problem, entry workspace.PlanEntry) ([]Case, error) {
	if entry.Default {
		return defaultCases(ctx, p, path.Join(workspace.PlanFolder, entry.Name), entry.Where)
	}
	return drawnCases(ctx, p, entry)
}

// seedOf depends on nothing but a case's name, so that adding an entry changes no other.
func seedOf(name string) uint64 {
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return uint64(hash.Sum32() >> 1) // a generator in any language can read it as an int
}

func groupOf(caseName string) string {
	_, group := casefile.HiddenGroup(caseName)
	return group
}
