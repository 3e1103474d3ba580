package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/bundle"
	"cpjudge/judge/internal/command/bundle/gobundle"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
)

func (a *app) bundleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bundle PROBLEM",
		Short: "Print a Go solution and its packages as one file to submit",
		Example: `  judge bundle sum > /tmp/main.go       the problem's own solution
  judge bundle sum -s mine --go 1.20    another, for an online judge with Go 1.20`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
	}
	program, target := addProgramFlag(cmd), ""
	cmd.Flags().Func("go", "refuse what is newer than this `VERSION` of Go, like 1.22", func(value string) (err error) {
		target, err = gobundle.ParseVersion(value)
		return err
	})
	a.addCheckerFlag(cmd)
	a.addJudgeFlags(cmd, harness.IsolateAuto)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		a.terminal = report.NewTerminal(os.Stderr, os.Stderr) // stdout is for the file alone
		problem, err := harness.OpenOne(argumentOr(args, 0, ""), "", a.options)
		if err != nil {
			return err
		}
		isOutput := func(path string) bool { return report.IsSameFile(path, os.Stdout) }
		a.terminal.Status("bundling")
		file, passed, err := bundle.MakeAndTry(ctx, problem, *program, target, isOutput)
		a.terminal.Status("")
		if _, refused := errors.AsType[*gobundle.Refusal](err); refused {
			a.terminal.Error(fmt.Errorf("cannot bundle %s:\n%w", *program, err))
			return exitRejected
		}
		if failure, ok := errors.AsType[*bundle.Failure](err); ok {
			a.terminal.PartialRun(failure.Run)
			a.terminal.Error(errors.New("nothing was printed: " + failure.Reason))
			return statusOf(failure.Run.Verdict)
		}
		if err == nil {
			_, err = os.Stdout.Write(file)
		}
		if err != nil {
			return err
		}
		if target == "" && gobundle.HasGodebug(file) {
			a.terminal.Warn("the bundle starts with //go:debug, which an older Go may refuse; give the online judge's version with --go")
		}
		if passed == 0 {
			a.terminal.Warn("the bundle compiles, but was not run: " + problem.Name + " has no samples")
		} else {
			a.terminal.Note("the bundle compiles and passes %s (%s)", report.Count(passed, "sample"), report.Count(len(file), "byte"))
		}
		return nil
	}
	return cmd
}
