package cli

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cpjudge/judge/internal/command/run"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run PROBLEM [INPUT]",
		Short: "Run a program on one input, and show its output, time and memory",
		Long: `Run a program on one input, and show its output, time and memory.

INPUT is a file, or the name of a case. Without it, the input is stdin; on a terminal, the
program gets each line as you type it. If the problem has an interactor, the input goes
to that, and the dialogue is shown.`,
		Example: `  judge run sum sample/01
  judge run -d test -s a.cpp test/1.in
  printf '1\n2 3\n' | judge run sum -s mine.py`,
		Args:              arguments(0, 2),
		ValidArgsFunction: completeProblemOrFile,
	}
	program := addProgramFlag(cmd)
	a.addDebugFlag(cmd)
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
		path, err := run.InputPath(problem, argumentOr(inputs, 0, "-"))
		if err != nil {
			return err
		}
		a.terminal.Status("building")
		job, err := run.Prepare(ctx, problem, *program)
		a.terminal.Status("")
		if err != nil {
			return err
		}
		input, err := a.runInput(ctx, problem, path)
		if err != nil {
			return err
		}

		stdout, stderr := report.NewRelay(os.Stdout, nil), report.NewRelay(os.Stderr, job.Program.Localize)
		result, err := run.Once(ctx, problem, job, input, stdout, stderr)
		if err := cmp.Or(errors.Join(stdout.Close(), stderr.Close()), err); err != nil {
			return err
		}
		if problem.Disclosure.Conceals(result.Hidden) {
			a.terminal.Note("%s is a hidden case; --reveal shows the output", cmp.Or(result.Name, input.Data.Path, "the input"))
		}
		isJudged := job.JudgesDialogue(result.Name)
		a.terminal.Usage(result, isJudged)
		if result.Verdict == verdict.AC && job.Interactor != nil && !isJudged {
			a.terminal.Note("there is no verdict: the checker is asked only about a case")
		}
		if result.Verdict == verdict.RE && run.CanDebug(ctx, problem, *program) {
			a.terminal.Note("to find the line, run it again with --debug")
		}
		return statusOf(result.Verdict)
	}
	return cmd
}

// runInput reads the input at path, unless a person is to type it while the program runs.
func (a *app) runInput(ctx context.Context, problem *harness.Problem, path string) (run.Input, error) {
	if path == casefile.Stdin && term.IsTerminal(int(os.Stdin.Fd())) {
		if run.TakesTyping(problem) {
			a.terminal.Note("the program is running; type its input, and Ctrl-D to end that")
			return run.Input{Path: path, Typed: os.Stdin}, nil
		}
		if problem.Own.Interactor != nil {
			a.terminal.Note("no case is named, so the interactor's input comes from you")
		}
	}
	data, err := a.readInput(ctx, path)
	return run.Input{Path: path, Data: data}, err
}
