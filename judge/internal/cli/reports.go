package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/report"
)

// reports are the forms in which test, grade and verify can give their results.
type reports struct {
	command          string
	json             *bool
	csv, junit, html string   // only grade has --csv
	feedback         feedback // only for grade
}

// reportFile is a report that the user asked for.
type reportFile struct {
	flag, path string
	render     func(io.Writer, report.Results) error
}

// checkIsNoPage keeps a report, which may have everyone's marks, from being handed out in place of a student's page.
func (f reportFile) checkIsNoPage() error {
	if report.IsFeedbackPage(fspath.Resolve(f.path)) {
		return fmt.Errorf("%s would replace %s, which is a student's feedback page; give it another file", f.flag, f.path)
	}
	return nil
}

func (f reportFile) write(results report.Results) error {
	if err := f.checkIsNoPage(); err != nil { // the page may be of this run
		return err
	}
	return report.WriteFile(f.path, func(w io.Writer) error { return f.render(w, results) })
}

func (a *app) addReportFlags(cmd *cobra.Command) *reports {
	r := &reports{command: cmd.Name(), json: &a.json}
	a.addJSONFlag(cmd)
	cmd.Flags().StringVar(&r.junit, "junit", "", "write JUnit XML to `FILE`")
	cmd.Flags().StringVar(&r.html, "html", "", "write one self-contained web page to `FILE`")
	cmd.PreRunE = func(_ *cobra.Command, args []string) error { return cmp.Or(r.feedback.check(args), r.check()) }
	return r
}

func (r *reports) files() []reportFile {
	all := []reportFile{{"--csv", r.csv, report.CSV}, {"--junit", r.junit, report.JUnit}, {"--html", r.html, report.HTML}}
	return slices.DeleteFunc(all, func(file reportFile) bool { return file.path == "" })
}

// check finds out before the judging whether the reports can be written.
func (r *reports) check() error {
	flags := map[string]string{}
	if r.feedback.dir != "" {
		flags[location(r.feedback.dir)] = "--feedback"
	}
	for _, file := range r.files() {
		if err := report.CheckFile(file.path); err != nil && !r.feedback.willMake(filepath.Dir(file.path)) {
			return fmt.Errorf("%w; give %s a file in a folder that exists and is writable", err, file.flag)
		}
		if err := file.checkIsNoPage(); err != nil {
			return err
		}
		if report.WouldDestroy(file.path) {
			return fmt.Errorf("%s would replace %s, which is no report; give it another file, or remove that one", file.flag, file.path)
		}
		if *r.json && file.path != os.DevNull && report.IsSameFile(file.path, os.Stdout) {
			return fmt.Errorf("--json has stdout to itself; give %s another file than %s", file.flag, file.path)
		}
		path := filepath.Join(location(filepath.Dir(file.path)), filepath.Base(file.path))
		if other, ok := flags[path]; ok {
			return fmt.Errorf("%s and %s both name %s; give each its own file", other, file.flag, file.path)
		}
		flags[path] = file.flag
	}
	return nil
}

// write gives the results in every form that was asked for. It returns status, unless that fails.
func (r *reports) write(results report.Results, status exitStatus) error {
	results.Command, results.OK = r.command, status == exitOK
	errs := []error{r.feedback.write(results)} // first, since another report may go in its folder
	for _, file := range r.files() {
		errs = append(errs, file.write(results))
	}
	if *r.json {
		errs = append(errs, report.JSON(os.Stdout, results))
	}
	r.feedback.warnOfOtherReports()
	return cmp.Or[error](errors.Join(errs...), status)
}

// showSubCases reports whether a report that the user asked for shows failing sub-cases.
func (r *reports) showSubCases() bool { return r.html != "" || r.junit != "" || r.feedback.dir != "" }

// isOutput reports whether path is a report of an earlier run, or a file or folder that this run writes.
func (r *reports) isOutput(path string) bool {
	entry, _ := os.Lstat(path)
	isEntry := func(output os.FileInfo, _ error) bool { return os.SameFile(entry, output) } // false if either is missing
	return report.IsReport(path) || r.feedback.isOutput(path) || isEntry(os.Stdout.Stat()) || isEntry(os.Stderr.Stat()) ||
		slices.ContainsFunc(r.files(), func(file reportFile) bool { return isEntry(os.Lstat(file.path)) })
}
