package cli

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/run"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
)

func (a *app) runCommand() *cobra.Command {
	options := harness.Options{Jobs: 1}
	var program string
	cmd := &cobra.Command{
		Use:   "run PROBLEM [INPUT]",
		Short: "Run a program on one input, and show its output, time and memory",
		Example: `  judge run sum cases/sum/sample/01.in
  printf '1\n2 3\n' | judge run sum -s mine.py`,
		Args:              arguments(0, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			name, inputs := splitProblem(args)
			if len(inputs) > 1 {
				name, inputs = args[0], args[1:]
			}
			problem, err := harness.OpenOne(name, options)
			if err != nil {
				return err
			}
			return a.runOnce(cmd.Context(), problem, program, argumentOr(inputs, 0, "-"))
		},
	}
	addProgramFlag(cmd, &program)
	a.addRunFlags(cmd, &options, harness.IsolateAuto)
	return cmd
}

func (a *app) runOnce(ctx context.Context, problem *harness.Problem, program, source string) error {
	a.terminal.Status("building")
	job, err := problem.Prepare(ctx, program)
	a.terminal.Status("")
	if err != nil {
		return err
	}
	input, err := a.readInput(ctx, source)
	if err != nil {
		return err
	}
	stdout, stderr := report.NewRelay(os.Stdout, nil), report.NewRelay(os.Stderr, job.Program.Localize)
	result, err := run.Once(ctx, problem, job, input, stdout, stderr)
	if err := cmp.Or(errors.Join(stdout.Close(), stderr.Close()), err); err != nil {
		return err
	}
	if result.Hidden {
		a.terminal.Note("%s is a hidden case; --reveal shows the output", result.Name)
	}
	a.terminal.Usage(result)
	return statusOf(result.Verdict)
}
