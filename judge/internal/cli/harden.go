package cli

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/harden"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
)

func (a *app) hardenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "harden [PROBLEM]",
		Short: "Find the mistakes that the cases let through, and inputs that reject them",
		Example: `  judge harden sum            which mistakes in the reference would pass?
  judge harden sum --save     add hidden cases that reject them
  judge harden sum --for 0    only count them
  judge harden sum --seed 1   in CI`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
	}
	flags := a.addFreshInputFlags(cmd, 20*time.Second, "keep the inputs that are found as hidden cases")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.options.Precompiler.AtOnce = true
		problem, err := harness.OpenOne(argumentOr(args, 0, ""), "", a.options)
		if err != nil {
			return err
		}
		view := a.terminal.BeginHarden(problem.Name)
		result, err := harden.Run(cmd.Context(), problem, harden.Options{Seed: *flags.seed, For: flags.duration, Save: flags.save, Progress: view})
		if cmd.Context().Err() != nil {
			view.Interrupted(result)
		}
		if err != nil {
			return err
		}
		view.End(result, flags.commandToSave(cmd))
		if a.json {
			err = report.HardenJSON(os.Stdout, result)
		}
		if err == nil && !result.OK() {
			return exitRejected
		}
		return err
	}
	return cmd
}
