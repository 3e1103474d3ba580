package cli

import (
	"errors"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/compare"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
)

const timingBudget = 10 * time.Second

// compareCommand holds the flags of `judge compare`.
type compareCommand struct {
	*app
	searchFlags
	maxSlowdown float64
}

func (a *app) compareCommand() *cobra.Command {
	c := &compareCommand{app: a, maxSlowdown: 0.1}
	cmd := &cobra.Command{
		Use:   "compare PROBLEM OLD [NEW]",
		Short: "Check that a changed program gives the same answers, and how much faster it is",
		Example: `  judge compare sum git:HEAD                      the last commit against the work tree
  judge compare sum slow.py fast.cpp              any two programs
  judge compare sum git:main --max-slowdown 5     in CI`,
		Args: arguments(1, 3),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return completeProblems(cmd, args, prefix)
			}
			return completePrograms(cmd, args, prefix)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			name, programs := splitProblem(args)
			if len(args) == 3 {
				name, programs = args[0], args[1:]
			}
			if len(programs) == 0 {
				return usageError(cmd, errors.New("name the old program too, such as git:HEAD"))
			}
			return c.run(cmd, name, programs[0], argumentOr(programs, 1, harness.Ref))
		},
	}
	cmd.Flags().Func("max-slowdown", "fail if NEW is surely slower by more than `PERCENT` (default 10)", func(value string) error {
		percent, err := strconv.ParseFloat(strings.TrimSuffix(value, "%"), 64)
		if err != nil || percent < 0 || math.IsNaN(percent) {
			return errors.New("must be a percentage, 0 or more")
		}
		c.maxSlowdown = percent / 100
		return nil
	})
	a.addSearchFlags(cmd, &c.searchFlags, 5*time.Second)
	return cmd
}

func (c *compareCommand) run(cmd *cobra.Command, name, oldName, newName string) error {
	ctx := cmd.Context()
	problem, err := harness.OpenOne(name, c.options)
	if err != nil {
		return err
	}
	c.terminal.Status("building")
	comparison, err := compare.New(ctx, problem, oldName, newName)
	if err != nil {
		return err
	}
	view := c.terminal.BeginCompare(problem.Name, oldName, newName, c.maxSlowdown)
	result, err := comparison.Run(ctx, compare.Options{Seed: c.seed, For: c.duration, MaxSlowdown: c.maxSlowdown, TimeFor: timingBudget, Progress: view})
	if err != nil {
		return err
	}

	var saving report.Saving
	if f := result.Finding; f != nil {
		saving = c.saveOrOffer(cmd, f.Savable(), func() (string, error) { return comparison.Save(f) })
	}
	view.End(result, saving)
	if c.json {
		err = report.CompareJSON(os.Stdout, result)
	}
	if err == nil && !result.OK() {
		return exitRejected
	}
	return err
}
