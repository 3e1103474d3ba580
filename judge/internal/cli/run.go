package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/runner"
	"cpjudge/judge/internal/verdict"
	"cpjudge/judge/internal/workspace"
)

const maxStreamedInput = 1 << 30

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
	a.terminal.Usage(result.Concealed())
	return statusOf(result.Verdict)
}

// readInput returns the data that an argument names: a file, a pipe, or stdin for "-".
func (a *app) readInput(ctx context.Context, source string) (casefile.Data, error) {
	if source == "" {
		return casefile.Data{}, errors.New("the name of an input is empty; give a file, or - for stdin")
	}
	stream := os.Stdin
	if source != "-" {
		info, err := os.Stat(source)
		if err != nil || info.Mode().IsRegular() || info.IsDir() {
			return casefile.File(source), nil // whose reader words the error
		}
		if stream, err = os.Open(source); err != nil {
			return casefile.Data{}, err
		}
		defer stream.Close()
	}
	if term.IsTerminal(int(stream.Fd())) {
		a.terminal.Note("type the text, then Ctrl-D on a line of its own")
	}

	var content bytes.Buffer
	done := make(chan error, 1)
	go func() {
		_, err := io.Copy(&content, io.LimitReader(stream, maxStreamedInput+1))
		done <- err
	}()
	select {
	case <-ctx.Done():
		return casefile.Data{}, ctx.Err()
	case err := <-done:
		if err == nil && content.Len() > maxStreamedInput {
			err = fmt.Errorf("more than %d GiB came from %s; put it in a file and name that", maxStreamedInput>>30, stream.Name())
		}
		return casefile.Bytes(content.Bytes()), err
	}
}
