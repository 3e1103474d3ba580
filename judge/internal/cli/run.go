package cli

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/run"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run PROBLEM [INPUT]",
		Short: "Run a program on one input, and show its output, time and memory",
		Example: `  judge run sum cases/sum/sample/01.in
  judge run -d test -s a.cpp test/1.in
  printf '1\n2 3\n' | judge run sum -s mine.py`,
		Args:              arguments(0, 2),
		ValidArgsFunction: completeProblemOrFile,
	}
	program := addProgramFlag(cmd)
	a.addCasesFlag(cmd)
	a.addRunFlags(cmd, harness.IsolateAuto)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		name, inputs := a.splitProblem(args, 2)
		a.options.Jobs, a.options.Unchecked = 1, true
		problem, err := a.openProblem(name)
		if err != nil {
			return err
		}
		a.terminal.Status("building")
		job, err := run.Prepare(ctx, problem, *program)
		a.terminal.Status("")
		if err != nil {
			return err
		}
		path := argumentOr(inputs, 0, "-")
		input, err := a.readInput(ctx, path)
		if err != nil {
			return err
		}

		stdout, stderr := report.NewRelay(os.Stdout, nil), report.NewRelay(os.Stderr, job.Program.Localize)
		result, err := run.Once(ctx, problem, job, path, input, stdout, stderr)
		if err := cmp.Or(errors.Join(stdout.Close(), stderr.Close()), err); err != nil {
			return err
		}
		if problem.Disclosure.Conceals(result.Hidden) {
			a.terminal.Note("%s is a hidden case; --reveal shows the output", cmp.Or(result.Name, input.Path, "the input"))
		}
		a.terminal.Usage(result)
		return statusOf(result.Verdict)
	}
	return cmd
}
