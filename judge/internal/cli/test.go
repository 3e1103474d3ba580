package cli

import (
	"context"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/test"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
)

// testCommand holds the flags of `judge test`.
type testCommand struct {
	*app
	request   test.Request
	reports   *reports
	noExplain bool
	watch     bool
	runs      []verdict.Run // what judgeOnce found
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
		RunE:              t.run,
	}
	flags, request := cmd.Flags(), &t.request
	flags.StringArrayVarP(&request.Programs, "submission", "s", nil, "the `PROGRAM`: ref (the default), an entry of solutions/, a file, a folder or git:REV; repeatable")
	completeFlag(cmd, "submission", completePrograms)
	flags.FuncP("command", "c", "judge a shell `COMMAND`, run in this folder and not isolated", textInto(&request.Command))
	a.addCasesFlag(cmd)
	flags.BoolVar(&request.Filter.Samples, "sample", false, "judge only the samples")
	flags.Func("case", "judge only the cases whose name, last part or folder matches `GLOB`; repeatable", request.Filter.AddGlob)
	flags.BoolVar(&request.Plan.FailFast, "fail-fast", false, "stop at the first failing case")
	flags.BoolVar(&t.noExplain, "no-explain", false, "give the verdicts without a diff, the failing sub-case or a run of the debug build")
	flags.BoolVar(&request.Plan.Save, "save", false, "keep the failing sub-case as a case")
	flags.BoolVar(&t.watch, "watch", false, "judge a problem again on each save of the program, its imports, its cases or its settings")
	cmd.MarkFlagsMutuallyExclusive("no-explain", "save")
	a.addDebugFlag(cmd)
	a.addCheckerFlag(cmd)
	a.addJudgeFlags(cmd, harness.IsolateAuto)
	t.reports = a.addReportFlags(cmd)
	return cmd
}

func (t *testCommand) run(cmd *cobra.Command, names []string) error {
	t.request.Problems = workspace.Query{Names: names, CasesDir: t.casesDir}
	t.request.Options, t.request.Plan.Explain = t.options, !t.noExplain
	if len(t.request.Programs) == 0 && t.request.Command == "" {
		t.request.Programs = []string{harness.Ref}
	}
	if t.watch {
		return t.judgeOnEachSave(cmd.Context())
	}
	return t.judgeOnce(cmd.Context())
}

func (t *testCommand) judgeOnce(ctx context.Context) error {
	first := true
	runs, err := test.Run(ctx, t.request, func(task test.Task) test.View {
		if !first {
			t.terminal.Say("")
		}
		first = false
		names := make([]string, len(task.Cases))
		for i, c := range task.Cases {
			names[i] = c.Name
		}
		view := t.terminal.BeginRun(task.Problem.Name, task.Submission.Name, names)
		view.Brief, view.Partial = t.noExplain, len(task.Cases) < len(task.Problem.Cases)
		view.SaveCommand = sameCommandWith("--save")
		return view
	})
	if err != nil {
		return t.suggestCasesFlag(err)
	}
	t.runs = runs
	if len(runs) > 1 {
		t.terminal.Totals(runs)
	}
	return t.reports.write(report.Results{Runs: runs}, statusOfAll(runs))
}

// statusOfAll is the status of the worst of the runs.
func statusOfAll(runs []verdict.Run) exitStatus {
	status := exitOK
	for _, run := range runs {
		status = max(status, statusOf(run.Verdict))
	}
	return status
}
