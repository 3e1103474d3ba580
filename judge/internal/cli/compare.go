package cli

import (
	"cmp"
	"errors"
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

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare PROBLEM OLD [NEW]",
		Short: "Check that a changed program gives the same answers, and how much faster it is",
		Example: `  judge compare sum git:HEAD                      the last commit against the work tree
  judge compare sum slow.py fast.cpp              any two programs
  judge compare -d test slow.py fast.cpp          on any folder of cases, with no workspace
  judge compare sum git:main --max-slowdown 5     in CI`,
		Args: arguments(1, 3),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 && !cmd.Flags().Changed("cases") {
				return completeProblems(cmd, args, prefix)
			}
			return completePrograms(cmd, args, prefix)
		},
	}
	flags, maxSlowdown := a.addSearchFlags(cmd, 5*time.Second), 0.1
	cmd.Flags().Func("max-slowdown", "fail if NEW is surely slower by more than `PERCENT` (default 10)", func(value string) error {
		percent, err := strconv.ParseFloat(strings.TrimSuffix(value, "%"), 64)
		maxSlowdown = percent / 100
		return require(err == nil && percent >= 0, "must be a percentage, 0 or more")
	})

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name, programs := a.splitProblem(args, 3)
		problem, err := a.openProblem(name)
		if err != nil {
			return err
		}
		switch {
		case problem.Stored.Dir == "" && len(programs) < 2:
			return usageError(cmd, errors.New("a folder of cases has no reference solution, so name both programs, OLD and NEW"))
		case len(programs) == 0:
			return usageError(cmd, errors.New("name the old program too, such as git:HEAD"))
		}
		oldName, newName := programs[0], argumentOr(programs, 1, harness.Ref)
		a.terminal.Status("building")
		comparison, err := compare.New(cmd.Context(), problem, oldName, newName)
		if err != nil {
			return err
		}
		view := a.terminal.BeginCompare(problem.Name, oldName, newName, maxSlowdown)
		options := compare.Options{Seed: *flags.seed, For: flags.duration, MaxSlowdown: maxSlowdown, TimeFor: timingBudget, Progress: view}
		result, err := comparison.Run(cmd.Context(), options)
		if err != nil && result.Finding == nil {
			view.Stopped(result)
			return err
		}

		var saving report.Saving
		if f := cmp.Or(result.Finding, result.Suspect); f != nil {
			saving = flags.saveOrOffer(cmd, f.Savable(), func() string { return comparison.Save(f) })
		}
		view.End(result, saving)
		if a.json {
			err = report.CompareJSON(os.Stdout, result)
		}
		if err == nil && !result.OK() {
			return exitRejected
		}
		return err
	}
	return cmd
}
