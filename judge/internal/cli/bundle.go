package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/command/bundle"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
)

// bundleCommand holds the flags of `judge bundle`, and what they name.
type bundleCommand struct {
	*app
	options harness.Options
	program string
	target  string // like "go1.22", or empty

	problem *harness.Problem
	source  build.Source
}

func (a *app) bundleCommand() *cobra.Command {
	b := &bundleCommand{app: a}
	cmd := &cobra.Command{
		Use:   "bundle PROBLEM",
		Short: "Print a Go solution and its packages as one file to submit",
		Example: `  judge bundle sum > /tmp/main.go       the problem's own solution
  judge bundle sum -s mine --go 1.20    another, for an online judge with Go 1.20`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return b.run(cmd.Context(), append(args, "")[0]) },
	}
	addProgramFlag(cmd, &b.program)
	cmd.Flags().Func("go", "refuse what is newer than this `VERSION` of Go, like 1.22", func(value string) (err error) {
		b.target, err = bundle.ParseVersion(value)
		return err
	})
	addJudgeFlags(cmd, &b.options, harness.IsolateAuto)
	return cmd
}

func (b *bundleCommand) run(ctx context.Context, name string) (err error) {
	b.terminal = report.NewTerminal(os.Stderr, os.Stderr) // stdout is for the file alone
	if b.problem, err = b.open(name, b.options); err != nil {
		return err
	}
	if b.source, err = b.problem.Source(ctx, b.program); err != nil {
		return err
	}
	if path := b.overwritten(); path != "" {
		return fmt.Errorf("the output goes to %s, which is then a part of the program; remove that file, and send the output to another folder", path)
	}
	b.terminal.Status("bundling")
	defer b.terminal.Status("")
	file, err := b.make(ctx)
	if _, refused := errors.AsType[*bundle.Refusal](err); refused {
		b.terminal.Error(fmt.Errorf("cannot bundle %s:\n%w", b.program, err))
		return exitRejected
	} else if err != nil {
		return err
	}
	samples := casefile.Samples(b.problem.Cases)
	if err := b.try(ctx, file, samples); err != nil {
		return err
	}
	b.terminal.Status("")
	if _, err := os.Stdout.Write(file); err != nil {
		return err
	}
	if len(samples) == 0 {
		b.terminal.Warn("the bundle compiles, but was not run: " + b.problem.Name + " has no samples")
	} else {
		b.terminal.Note("the bundle compiles and passes %s (%s)", report.Count(len(samples), "sample"), report.Count(len(file), "byte"))
	}
	return nil
}

// overwritten returns the program's file that stdout is, as after `judge bundle > main.go` in its folder, or "".
func (b *bundleCommand) overwritten() string {
	files, _ := b.problem.Files(b.source)
	for _, path := range files {
		if report.Names(path, os.Stdout) {
			return path
		}
	}
	return ""
}

func (b *bundleCommand) make(ctx context.Context) ([]byte, error) {
	source, err := b.problem.Builder(nil).GoSource(ctx, b.source)
	if errors.Is(err, build.ErrNotGo) {
		return nil, fmt.Errorf("%s is %w, and only Go can be bundled; name a Go file or package with -s", b.source.Path, err)
	}
	if err == nil {
		_, err = b.problem.Build(ctx, b.source)
	}
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		return nil, fmt.Errorf("%s does not compile:\n%w", b.program, err)
	} else if err != nil {
		return nil, err
	}
	return bundle.Make(source, b.target)
}

// try compiles file with nothing else in sight, and judges it on the samples.
func (b *bundleCommand) try(ctx context.Context, file []byte, samples []casefile.Case) error {
	dir, err := tempdir.Make("", "judge-bundle-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	module := "module bundle\n"
	if b.target != "" {
		module += "go " + strings.TrimPrefix(b.target, "go") + "\n"
	}
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "main.go"), file, 0o644), os.WriteFile(filepath.Join(dir, "go.mod"), []byte(module), 0o644)); err != nil {
		return err
	}
	alone := harness.Submission{Name: "the bundle", Source: build.Source{Path: dir, Alone: true}}
	// Cases must not be nil, which means all of them.
	plan := harness.Plan{Cases: append([]casefile.Case{}, samples...), FailFast: true}
	run := b.problem.Judge(ctx, alone, plan)
	if run.Message == "" && (len(samples) == 0 || run.Verdict == verdict.AC) {
		return nil
	}
	return b.reject(ctx, run, plan)
}

// reject shows why the bundle failed: by the source's own run if that fails too, since it names the user's lines.
func (b *bundleCommand) reject(ctx context.Context, run verdict.Run, plan harness.Plan) error {
	reason := "the bundle fails where " + b.program + " does not; does it print or compare the names of types, or read files?"
	plan.Explain = true
	if own := b.problem.Judge(ctx, harness.Submission{Name: b.program, Source: b.source}, plan); own.Verdict != verdict.AC && len(plan.Cases) > 0 {
		run, reason = own, b.program+" does not pass the samples"
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var names []string
	for _, c := range run.Cases {
		names = append(names, c.Name)
	}
	view := b.terminal.BeginRun(run.Problem, run.Submission, names)
	view.Partial = true
	for _, c := range run.Cases {
		view.Judged(c)
	}
	view.End(run)
	b.terminal.Error(errors.New("nothing was printed: " + reason))
	return statusOf(run.Verdict)
}
