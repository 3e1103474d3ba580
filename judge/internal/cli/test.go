package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// testCommand holds the flags of `judge test`.
type testCommand struct {
	*app
	options   harness.Options
	reports   reports
	programs  []string
	command   string
	dir       string
	filter    caseFilter
	failFast  bool
	noExplain bool
	save      bool
	watch     bool
}

// A trial is a submission and the cases of a problem to judge it on.
type trial struct {
	problem    *harness.Problem
	submission harness.Submission
	cases      []casefile.Case
}

func (a *app) testCommand() *cobra.Command {
	t := &testCommand{app: a}
	cmd := &cobra.Command{
		Use:   "test [PROBLEM...]",
		Short: "Judge a program on the cases, and find the sub-case that fails",
		Example: `  judge test                           every problem's own solution
  judge test sum -s mine.cpp --sample  another program, on the samples
  judge test -s a.py -d test           any folder of cases, with no workspace
  judge test -c 'ruby a.rb' -d test    any command`,
		ValidArgsFunction: completeProblems,
		RunE:              func(cmd *cobra.Command, args []string) error { return t.run(cmd.Context(), args) },
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&t.programs, "submission", "s", nil, "the `PROGRAM`: ref (the default), an entry of solutions/, a file, a folder or git:REV; repeatable")
	completeFlag(cmd, "submission", completePrograms)
	flags.FuncP("command", "c", "judge a shell `COMMAND`, run in this folder and not isolated", textInto(&t.command))
	flags.FuncP("cases", "d", "take the cases from `DIR`", textInto(&t.dir))
	t.filter.addFlags(cmd)
	flags.BoolVar(&t.failFast, "fail-fast", false, "stop at the first failing case")
	flags.BoolVar(&t.noExplain, "no-explain", false, "give the verdicts without a diff or the failing sub-case")
	flags.BoolVar(&t.save, "save", false, "keep the failing sub-case as a case")
	flags.BoolVar(&t.watch, "watch", false, "judge again on each save of the program, its imports, its cases or its settings")
	cmd.MarkFlagsMutuallyExclusive("no-explain", "save")
	addJudgeFlags(cmd, &t.options, harness.IsolateAuto)
	t.reports.addFlags(cmd)
	return cmd
}

func (t *testCommand) run(ctx context.Context, args []string) error {
	if t.reports.json {
		t.terminal.Mute()
	}
	if t.dir != "" {
		t.options.Hide = []string{t.dir}
	}
	if len(t.programs) == 0 && t.command == "" {
		t.programs = []string{harness.Ref}
	}
	if t.watch {
		return t.keepJudging(ctx, args)
	}
	trials, err := t.plan(ctx, args)
	if err != nil {
		return err
	}
	return t.judge(ctx, trials)
}

// plan reads everything first, so that a mistake in the command or the workspace costs no judging.
func (t *testCommand) plan(ctx context.Context, args []string) ([]trial, error) {
	w, problems, err := t.problems(args)
	if err != nil {
		return nil, err
	}
	h, err := t.harness(w, t.options)
	if err != nil {
		return nil, err
	}
	var trials []trial
	var passedOver []error
	for _, stored := range problems {
		more, err := t.trialsOf(ctx, h, stored)
		switch unfit := errors.Is(err, workspace.ErrNoCases) || errors.Is(err, errNoMatch); {
		case unfit && len(args) == 0:
			passedOver = append(passedOver, err)
		case err != nil:
			return nil, err
		}
		trials = append(trials, more...)
	}
	if len(trials) == 0 {
		return nil, errors.Join(passedOver...)
	}
	for _, err := range passedOver {
		h.Warn(err.Error())
	}
	return trials, nil
}

func (t *testCommand) problems(args []string) (*workspace.Workspace, []*workspace.Problem, error) {
	w, err := workspace.Find(".")
	if t.dir != "" && len(args) == 0 && (err != nil || w.Current() == "") {
		loose, err := workspace.Loose(t.dir)
		return w, []*workspace.Problem{loose}, err
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w, or name a folder of cases with -d", err)
	}
	names, err := problemNames(w, args)
	if err != nil {
		return nil, nil, err
	}
	problems := make([]*workspace.Problem, len(names))
	for i, name := range names {
		if problems[i], err = w.Problem(name); err == nil && t.dir != "" {
			problems[i], err = problems[i].WithCases(t.dir)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return w, problems, nil
}

func (t *testCommand) trialsOf(ctx context.Context, h *harness.Harness, stored *workspace.Problem) ([]trial, error) {
	problem, err := h.Open(stored)
	if err != nil {
		return nil, err
	}
	for _, warning := range problem.OrphanWarnings() {
		h.Warn(warning)
	}
	cases, err := t.filter.choose(problem)
	if err != nil {
		return nil, err
	}
	var trials []trial
	for _, name := range t.programs {
		source, err := problem.Source(ctx, name)
		if err != nil {
			return nil, err
		}
		trials = append(trials, trial{problem, harness.Submission{Name: name, Source: source}, cases})
	}
	if t.command != "" {
		trials = append(trials, trial{problem, harness.Submission{Name: t.command, Command: t.command}, cases})
	}
	return trials, nil
}

func (t *testCommand) judge(ctx context.Context, trials []trial) error {
	status := exitOK
	var runs []verdict.Run
	for i, trial := range trials {
		if i > 0 {
			t.terminal.Say("")
		}
		run := t.judgeOne(ctx, trial)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		runs, status = append(runs, run), max(status, statusOf(run.Verdict))
	}
	if len(runs) > 1 {
		t.terminal.Totals(runs)
	}
	if err := t.reports.write(status == exitOK, runs); err != nil {
		return err
	}
	return status
}

func (t *testCommand) judgeOne(ctx context.Context, trial trial) verdict.Run {
	names := make([]string, len(trial.cases))
	for i, c := range trial.cases {
		names[i] = c.Name
	}
	view := t.terminal.BeginRun(trial.problem.Name, trial.submission.Name, names)
	view.Brief, view.Partial = t.noExplain, len(trial.cases) < len(trial.problem.Cases)
	view.SaveCommand = commandLine(append(os.Args[1:], "--save"))
	run := trial.problem.Judge(ctx, trial.submission, harness.Plan{
		Cases:      trial.cases,
		FailFast:   t.failFast,
		Explain:    !t.noExplain,
		Save:       t.save,
		Judged:     view.Judged,
		Explaining: view.Explaining,
	})
	if ctx.Err() == nil {
		view.End(run)
	}
	return run
}
