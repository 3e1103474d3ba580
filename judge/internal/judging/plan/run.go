package plan

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/inputs"
	"cpjudge/judge/internal/problem/workspace"
)

// runCases lists the cases of an entry that runs a generator of the setter's own. It builds the generator.
func runCases(ctx context.Context, p *harness.Problem, entry workspace.PlanEntry, generator *harness.OwnProgram) ([]Case, error) {
	seeded := slices.ContainsFunc(entry.Run[1:], func(arg string) bool { return strings.Contains(arg, workspace.SeedPlaceholder) })
	if entry.Count > 1 && !seeded {
		return nil, fmt.Errorf("all %d cases would be alike, since the generator gets the same arguments for each; add %q to them, or remove count",
			entry.Count, workspace.SeedPlaceholder)
	}
	if _, err := p.Harness.BuildTool(ctx, "generator", generator); err != nil {
		return nil, err
	}
	var cases []Case
	for _, name := range entry.CaseNames() {
		args := withSeed(entry.Run[1:], seedOf(name))
		purpose := name
		if len(args) > 0 {
			purpose += ", with the arguments `" + text.ShellCommand(args) + "`"
		}
		cases = append(cases, Case{Name: name, Input: func(ctx context.Context) ([]byte, error) {
			tools := inputs.NewTools(p)
			defer tools.Close()
			input, err := tools.Run(ctx, generator, args, purpose)
			if err == nil && len(input.Data.Bytes) == 0 {
				err = fmt.Errorf("the generator %s printed nothing for %s; have it print the input on stdout", generator.Name, purpose)
			}
			return input.Data.Bytes, err
		}})
	}
	return cases, nil
}

func withSeed(args []string, seed uint64) []string {
	filled := make([]string, len(args))
	for i, arg := range args {
		filled[i] = strings.ReplaceAll(arg, workspace.SeedPlaceholder, strconv.FormatUint(seed, 10))
	}
	return filled
}
