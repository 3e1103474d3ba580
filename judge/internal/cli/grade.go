package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
)

// gradeHeap is the size at which the garbage collector starts to work harder. Without it, the garbage
// from tracing a program that prints a huge output, or from a large report, would double the judge's size.
const gradeHeap = 64 << 20

// gradeCommand holds the flags of `judge grade`.
type gradeCommand struct {
	*app
	options harness.Options
	reports reports
	fresh   bool
}

func (a *app) gradeCommand() *cobra.Command {
	g := &gradeCommand{app: a}
	cmd := &cobra.Command{
		Use:   "grade PROBLEM DIR",
		Short: "Judge each file or folder in DIR as one submission",
		Example: `  judge grade sum class                    a table of marks; run it again to resume
  judge grade sum class --csv marks.csv    for a spreadsheet
  judge grade sum class --html marks.html  a page with every case and each failure`,
		Args:              arguments(1, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			name, rest := splitProblem(args)
			if len(rest) != 1 {
				return usageError(cmd, errors.New("name a problem, and then the folder of submissions"))
			}
			return g.run(cmd.Context(), name, rest[0])
		},
	}
	cmd.Flags().StringVar(&g.reports.csv, "csv", "", "write a row for each submission to `FILE`")
	cmd.Flags().BoolVar(&g.fresh, "fresh", false, "judge everything again, instead of resuming")
	a.addJudgeFlags(cmd, &g.options, harness.IsolateOn)
	g.reports.addFlags(cmd)
	return cmd
}

func (g *gradeCommand) run(ctx context.Context, name, dir string) error {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(gradeHeap)
	}
	g.options.Hide = []string{dir}
	problem, err := harness.OpenOne(name, g.options)
	if err != nil {
		return err
	}
	result, err := grade.Grade(ctx, problem, dir, grade.Options{
		IsOutput: g.isOutput,
		Fresh:    g.fresh,
		Explain:  g.reports.html != "" || g.reports.junit != "",
		Graded:   func(done, total int) { g.terminal.Progress("%d of %d submissions graded", done, total) },
	})
	if err != nil {
		return err
	}
	g.terminal.Grades(result.Runs)
	if result.Resumed > 0 {
		g.terminal.Note("resumed %s from an earlier run; --fresh judges everything again", report.Count(result.Resumed, "case result"))
	}
	status := exitOK
	if slices.ContainsFunc(result.Runs, func(run verdict.Run) bool { return run.Verdict == verdict.JE }) {
		status = exitBroken
	}
	return cmp.Or[error](g.reports.write(report.Results{OK: status == exitOK, Runs: result.Runs}), status)
}

// isOutput reports whether path is a report of an earlier run, or a file that this run writes.
func (g *gradeCommand) isOutput(path string) bool {
	entry, _ := os.Lstat(path)
	isEntry := func(output os.FileInfo, _ error) bool { return os.SameFile(entry, output) } // false if either is missing
	return report.IsReport(path) || isEntry(os.Stdout.Stat()) || isEntry(os.Stderr.Stat()) ||
		slices.ContainsFunc(g.reports.files(), func(file reportFile) bool { return isEntry(os.Lstat(file.path)) })
}
