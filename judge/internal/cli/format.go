package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/format"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

func (a *app) formatCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "format [PROBLEM]",
		Short: "Draft a format.txt from the cases and the statement",
		Example: `  judge format sum                         print the draft
  judge format sum --write                 store it, to correct by hand
  judge format -d test --statement a.html  from a folder of samples and a saved page`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
	}
	var request format.Request
	var statement string
	flags := cmd.Flags()
	flags.Func("statement", "read the statement from `FILE`, or - for stdin (default: README.md, or the imported statement)", textInto(&statement))
	flags.BoolVar(&request.Write, "write", false, "store the draft as format.txt")
	flags.BoolVar(&request.Force, "force", false, "with --write, replace a format.txt that holds more than comments")
	a.addCasesFlag(cmd)
	a.addRevealFlag(cmd, "draft from the hidden cases too")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if request.Force && !request.Write {
			return usageError(cmd, errors.New("--force goes with --write"))
		}
		a.options.Unchecked = true
		problem, err := a.openProblem(argumentOr(args, 0, ""))
		if _, badFormat := errors.AsType[harness.FormatError](err); err != nil && !badFormat { // a draft may replace a bad one
			return err
		}
		if statement != "" {
			if err := format.Check(problem, request); err != nil {
				return err
			}
			request.Statement, err = a.readInput(cmd.Context(), statement)
			if err != nil {
				return err
			}
		}
		draft, err := format.Draft(problem, request)
		if err != nil {
			return err
		}
		a.terminal.ShowDraft(draft)
		if request.Write {
			a.terminal.Note("wrote %s", problem.Stored.Path(workspace.FormatFile))
		}
		return nil
	}
	return cmd
}
