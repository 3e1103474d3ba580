package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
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
			problem, err := a.open(name, options)
			if err != nil {
				return err
			}
			return a.runOnce(cmd.Context(), problem, program, append(inputs, "-")[0])
		},
	}
	addProgramFlag(cmd, &program)
	addRunFlags(cmd, &options, harness.IsolateAuto)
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
	c, _ := problem.CaseOf(source)
	concealed := !problem.Reveal && (c.Hidden || input.Path != "" && workspace.IsHidden(filepath.Dir(source)))

	test := runner.Test{Input: input}
	stdout, stderr := report.NewRelay(os.Stdout, nil), report.NewRelay(os.Stderr, job.Program.Localize)
	if !concealed {
		test.Stdout, test.Stderr = stdout, stderr
	}
	worker := problem.Runner.NewWorker(job)
	defer worker.Close()
	result := worker.Execute(ctx, test).Case
	if err := errors.Join(stdout.Close(), stderr.Close(), ctx.Err()); err != nil {
		return err
	}
	if result.Verdict == verdict.JE {
		return errors.New(result.Message())
	}
	if result.Hidden = concealed; concealed {
		a.terminal.Note("%s is a hidden case; --reveal shows the output", cmp.Or(c.Name, source))
	}
	a.terminal.Usage(verdict.Disclosure{}.Apply(result))
	return statusOf(result.Verdict)
}
