package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/cases"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

func (a *app) casesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cases [PROBLEM...]",
		Short: "Make the hidden cases that the plan asks for, or those of the default plan",
		Example: `  judge cases sum           make them, and remove those that left the plan
  judge cases sum --force   also replace the ones that were edited by hand
  judge cases --check       in CI: are every problem's cases as planned?`,
		ValidArgsFunction: completeProblems,
	}
	var request cases.Request
	cmd.Flags().BoolVar(&request.Check, "check", false, "change nothing, and exit with 1 if the stored cases differ from the plan")
	cmd.Flags().BoolVar(&request.Force, "force", false, "replace planned cases that were edited by hand")
	a.addRunFlags(cmd, harness.IsolateAuto)
	a.addJobsFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if request.Check && request.Force {
			return usageError(cmd, errors.New("--check changes nothing, so leave out either it or --force"))
		}
		status := exitOK
		request.Progress = a.terminal.Status
		request.Failed = func(err error) {
			a.terminal.Error(err)
			status = exitBroken
		}
		request.Finished = a.terminal.MadeCases
		if request.Check {
			request.Finished = func(result cases.Result) {
				a.terminal.CheckedCases(result)
				if result.Differs() {
					status = max(status, exitRejected)
				}
			}
		}
		err := cases.Run(cmd.Context(), workspace.Query{Names: args}, a.options, request)
		return cmp.Or[error](err, status)
	}
	return cmd
}
