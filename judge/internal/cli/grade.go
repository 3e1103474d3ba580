package cli

import (
	"errors"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/report"
	"cpjudge/judge/internal/rules/verdict"
)

func (a *app) gradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade PROBLEM DIR",
		Short: "Judge each file or folder in DIR as one submission",
		Example: `  judge grade sum class                    a table of marks; run it again to resume
  judge grade sum class --csv marks.csv    for a spreadsheet
  judge grade sum class --html marks.html  a page with every case and each failure`,
		Args:              arguments(1, 2),
		ValidArgsFunction: completeProblem,
	}
	reports := a.addReportFlags(cmd)
	cmd.Flags().StringVar(&reports.csv, "csv", "", "write a row for each submission to `FILE`")
	a.addFeedbackFlag(cmd, reports)
	fresh := cmd.Flags().Bool("fresh", false, "judge everything again, instead of resuming")
	a.addJudgeFlags(cmd, harness.IsolateOn)
	server := addServerFlags(cmd, "have the workers at the NATS server at `URL` do the judging")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name, dirs := a.splitProblem(args, math.MaxInt)
		if len(dirs) != 1 {
			return usageError(cmd, errors.New("name a problem, and then the folder of submissions"))
		}
		if err := a.checkGradeServer(cmd, *server); err != nil {
			return err
		}
		a.options.Precompiler.AtOnce = true
		result, err := grade.Grade(cmd.Context(), []string{name}, dirs[0], a.options, grade.Options{
			IsOutput: reports.isOutput,
			Server:   *server,
			Log:      a.terminal,
			Fresh:    *fresh,
			Explain:  reports.showSubCases(),
			Progress: func(p grade.Progress) { a.terminal.GradeProgress(p) },
		})
		if err != nil {
			return err
		}

		results := report.Results{Runs: result.Runs, Problems: result.Problems, Students: result.Students}
		a.terminal.Grades(results)
		if result.Resumed > 0 {
			a.terminal.Note("resumed %s from an earlier run; --fresh judges everything again", report.Count(result.Resumed, "case result"))
		}
		status := exitOK
		if slices.ContainsFunc(result.Runs, func(run verdict.Run) bool { return run.Verdict == verdict.JE }) {
			status = exitBroken
		}
		return reports.write(results, status)
	}
	return cmd
}
