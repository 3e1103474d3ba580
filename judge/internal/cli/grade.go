package cli

import (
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

// gradeHeap is where the collector starts to work harder. Without it, the garbage
// from tracing a flood of output, or from a large report, would double the judge's size.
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
	addJudgeFlags(cmd, &g.options, harness.IsolateOn)
	g.reports.addFlags(cmd)
	return cmd
}

func (g *gradeCommand) run(ctx context.Context, name, dir string) error {
	if g.reports.json {
		g.terminal.Mute()
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(gradeHeap)
	}
	g.options.Hide = []string{dir}
	problem, err := g.open(name, g.options)
	if err != nil {
		return err
	}
	if len(problem.Cases) == 0 {
		return problem.NoCases()
	}
	for _, warning := range problem.OrphanWarnings() {
		problem.Warn(warning)
	}
	submissions, err := grade.Submissions(dir, func(path string) bool { return !problem.Languages.Knows(path) && g.isOutput(path) })
	if err != nil {
		return err
	}

	progress := func(done int) { g.terminal.Progress("%d of %d submissions graded", done, len(submissions)) }
	progress(0)
	result, err := grade.Grade(ctx, problem, submissions, grade.Options{
		Fresh:   g.fresh,
		Explain: g.reports.html != "" || g.reports.junit != "",
		Graded:  progress,
	})
	if err != nil {
		return err
	}
	return g.conclude(result)
}

// isOutput picks a report of an earlier run, and the files that this one writes.
func (g *gradeCommand) isOutput(path string) bool {
	entry, err := os.Lstat(path)
	same := func(output os.FileInfo, failed error) bool {
		return err == nil && failed == nil && os.SameFile(entry, output)
	}
	return report.IsReport(path) || same(os.Stdout.Stat()) || same(os.Stderr.Stat()) ||
		slices.ContainsFunc(g.reports.files(), func(file reportFile) bool { return same(os.Lstat(file.path)) })
}

func (g *gradeCommand) conclude(result grade.Result) error {
	g.terminal.Grades(result.Runs)
	if result.Resumed > 0 {
		g.terminal.Note("resumed %s from an earlier run; --fresh judges everything again", report.Count(result.Resumed, "case result"))
	}
	ok := !slices.ContainsFunc(result.Runs, func(run verdict.Run) bool { return run.Verdict == verdict.JE })
	if err := g.reports.write(ok, result.Runs); err != nil || ok {
		return err
	}
	return exitBroken
}
