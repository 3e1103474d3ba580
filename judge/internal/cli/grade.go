package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/command/grade"
	"cpjudge/judge/internal/command/grade/roster"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/report"
)

func (a *app) gradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade PROBLEM... SOURCE",
		Short: "Mark a folder of submissions, or a course platform's download by student",
		Example: `  judge grade sum class                    each file or folder in class is one submission; run it again to resume
  judge grade sum class --csv marks.csv    for a spreadsheet
  judge grade sum class --html marks.html  a page with every case and each failure
  judge grade sum max download.zip         a row for each student, from Moodle or Canvas
  judge grade sum class --from folders     a row for each student, from a folder or a zip for each`,
		Args:              arguments(1, math.MaxInt),
		ValidArgsFunction: completeProblemsThenFile,
	}
	reports := a.addReportFlags(cmd)
	cmd.Flags().StringVar(&reports.csv, "csv", "", "write a row for each submission or student to `FILE`")
	a.addFeedbackFlag(cmd, reports)
	from := cmd.Flags().String("from", "", "grade by student, from a download of this `KIND`: moodle, canvas or folders")
	completeFlag(cmd, "from", cobra.FixedCompletions(roster.Kinds(), cobra.ShellCompDirectiveNoFileComp))
	fresh := cmd.Flags().Bool("fresh", false, "judge everything again, instead of resuming")
	a.addJudgeFlags(cmd, harness.IsolateOn)
	server := addServerFlags(cmd, "have the workers at the NATS server at `URL` do the judging")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		problems, source, ok := a.splitSource(args)
		if !ok {
			return usageError(cmd, errors.New("name a problem, and then the folder or zip of submissions"))
		}
		if cmd.Flags().Changed("from") && !slices.Contains(roster.Kinds(), *from) {
			return fmt.Errorf("--from %q is no kind of download; use moodle, canvas or folders", *from)
		}
		if err := a.checkGradeServer(cmd, *server); err != nil {
			return err
		}
		a.options.Precompiler.AtOnce = true
		result, err := grade.Grade(cmd.Context(), problems, source, a.options, grade.Options{
			From:     roster.Kind(*from),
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
		if !result.IsComplete() {
			status = exitBroken
		}
		return reports.write(results, status)
	}
	return cmd
}

// splitSource takes SOURCE off the end of args, and returns false if they are all problems.
// If the problem is left out, its name is "".
func (a *app) splitSource(args []string) (problems []string, source string, ok bool) {
	problems, source = args[:len(args)-1], args[len(args)-1]
	if len(problems) == 0 {
		name, rest := a.splitProblem(args, math.MaxInt)
		return []string{name}, source, len(rest) == 1
	}
	_, missing := os.Lstat(source)
	w, err := workspace.Find(".")
	return problems, source, missing == nil || err != nil || !w.Has(source)
}

// completeProblemsThenFile offers the problems that fit, and after the first argument, files when none does.
func completeProblemsThenFile(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 && prefix == "" {
		return nil, cobra.ShellCompDirectiveDefault
	}
	names, directive := completeProblems(cmd, args, prefix)
	if len(args) > 0 {
		directive = cobra.ShellCompDirectiveDefault
	}
	return names, directive
}
