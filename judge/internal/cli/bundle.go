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
		Short: "Print a solution and its own headers or packages as one file to submit",
		Example: `  judge bundle sum > /tmp/main.cpp      the problem's own solution
  judge bundle sum -s mine --go 1.20    another, for an online judge with Go 1.20
  judge bundle sum --force              although its right answer is not the sample's`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
	}
	program := addProgramFlag(cmd)
	request := bundle.Request{IsOutput: func(path string) bool { return report.IsSameFile(path, os.Stdout) }}
	cmd.Flags().Func("go", "refuse what is newer than this `VERSION` of Go, like 1.22", func(value string) (err error) {
		request.GoVersion, err = gobundle.ParseVersion(value)
		return err
	})
	force := cmd.Flags().Bool("force", false, "print the file although a sample fails")
	a.addCheckerFlag(cmd)
	a.addJudgeFlags(cmd, harness.IsolateAuto)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.terminal = report.NewTerminal(os.Stderr, os.Stderr) // stdout is for the file alone
		problem, err := harness.OpenOne(argumentOr(args, 0, ""), "", a.options)
		if err != nil {
			return err
		}
		request.Program = *program
		a.terminal.Status("bundling")
		result, err := bundle.MakeAndTry(cmd.Context(), problem, request)
		a.terminal.Status("")
		switch _, refused := errors.AsType[bundle.Refusal](err); {
		case refused:
			a.terminal.Error(fmt.Errorf("cannot bundle %s:\n%w", *program, err))
			return exitRejected
		case errors.Is(err, bundle.ErrNeedsGo):
			return usageError(cmd, err)
		case err != nil:
			return err
		}
		return a.printBundle(problem.Name, result, *force)
	}
	return cmd
}

// printBundle prints the file if it passed the samples or is forced, and then says how it did.
func (a *app) printBundle(problem string, result bundle.Result, force bool) error {
	failure := result.Failure
	if failure != nil {
		a.terminal.PartialRun(failure.Run)
	}
	switch {
	case failure != nil && !failure.IsOnSample():
		a.terminal.Error(errors.New("nothing was printed: " + failure.Reason))
		return statusOf(failure.Run.Verdict)
	case failure != nil && !force:
		a.terminal.Error(fmt.Errorf("nothing was printed: %s\nto print it all the same: %s", failure.Reason, sameCommandWith("--force")))
		return exitRejected
	}
	if _, err := os.Stdout.Write(result.File); err != nil {
		return err
	}
	for _, note := range result.Notes {
		a.terminal.Note("%s", note)
	}
	for _, warning := range result.Warnings {
		a.terminal.Warn(warning)
	}
	switch size := report.Count(len(result.File), "byte"); {
	case failure != nil:
		a.terminal.Warn(fmt.Sprintf("the bundle was printed (%s), but %s", size, failure.Reason))
	case result.Samples == 0:
		a.terminal.Warn("the bundle compiles, but was not run: " + problem + " has no samples")
	default:
		a.terminal.Note("the bundle compiles and passes %s (%s)", report.Count(result.Samples, "sample"), size)
	}
	return nil
}
