package cli

import (
	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/verify"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/report"
)

func (a *app) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [PROBLEM...]",
		Short: "Check that a problem's inputs, answers and solutions agree",
		Example: `  judge verify                      every problem
  judge verify sum --reveal         one problem, with the values in its hidden cases
  judge verify --junit verify.xml   in CI`,
		ValidArgsFunction: completeProblems,
	}
	reports := a.addReportFlags(cmd)
	a.addJudgeFlags(cmd, harness.IsolateAuto)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var checks []verify.Check
		status, first := exitOK, 0 // first is the index of the current problem's first check
		a.options.Precompiler.AtOnce = true
		err := verify.Verify(cmd.Context(), workspace.Query{Names: args}, a.options, verify.Options{
			ExplainAll: reports.html != "",
			Began: func(problem string) {
				if len(checks) > 0 {
					a.terminal.Say("")
				}
				first = len(checks)
				a.terminal.BeginVerify(problem)
			},
			Started: a.terminal.Status,
			Checked: func(c verify.Check) {
				a.terminal.Checked(c)
				checks = append(checks, c)
				if c.Broken {
					status = exitBroken
				} else if len(c.Faults) > 0 {
					status = max(status, exitRejected)
				}
			},
			Ended: func() { a.terminal.GroupTable(checks[first:]) },
		})
		if err != nil {
			return err
		}
		a.terminal.EndVerify(checks)
		return reports.write(report.Verified(checks), status)
	}
	return cmd
}
