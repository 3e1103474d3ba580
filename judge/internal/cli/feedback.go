package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/atomicfile"
	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/report"
)

// feedback is the folder of pages that grade writes for the students.
type feedback struct {
	dir    string // "" if the user asked for none
	source string // the folder or zip of submissions
	warn   func(string)
}

// addFeedbackFlag adds --feedback to a command whose last argument is the source of the submissions.
func (a *app) addFeedbackFlag(cmd *cobra.Command, r *reports) {
	r.feedback.warn = a.options.Warn
	cmd.Flags().Func("feedback", "write a page for each student, or each submission, into `DIR`", textInto(&r.feedback.dir))
	completeFlag(cmd, "feedback", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
}

// check finds out before the judging whether the pages can be written, and whether they would end up in a submission.
func (f *feedback) check(args []string) error {
	if f.dir == "" || len(args) == 0 {
		return nil
	}
	f.source = args[len(args)-1]
	if err := report.CheckFolder(f.dir); err != nil {
		return fmt.Errorf("%w; give --feedback a folder that is writable, or that can be made", err)
	}
	dir, source := location(f.dir), location(f.source)
	if dir == source || !fspath.Within(dir, source) {
		return nil
	}
	inside, _ := filepath.Rel(source, dir)
	first, _, _ := strings.Cut(inside, string(filepath.Separator))
	entry := filepath.Join(f.source, first)
	if only, _ := report.HoldsOnlyReports(entry); !only && fspath.IsDir(entry) && !fspath.IgnoredAmongSources(first) {
		return fmt.Errorf("--feedback would write into %s, which counts as a submission since it holds other files; give it a folder of its own", entry)
	}
	return nil
}

// willMake reports whether dir is missing, but will be made for the pages.
func (f *feedback) willMake(dir string) bool {
	_, err := os.Lstat(dir)
	return f.dir != "" && os.IsNotExist(err) && fspath.Within(location(f.dir), location(dir))
}

// isOutput reports whether path is a folder of pages from an earlier run, or is waiting for those of this run.
// A folder that also holds other files is not, since a student may hand in an old page beside a program.
func (f *feedback) isOutput(path string) bool {
	only, hasPage := report.HoldsOnlyReports(fspath.Resolve(path))
	return only && (hasPage || f.dir != "" && fspath.Within(location(f.dir), location(path)))
}

func (f *feedback) write(results report.Results) error {
	if f.dir == "" {
		return nil
	}
	stale, err := report.WriteFeedback(f.dir, f.source, results)
	if len(stale) > 0 {
		f.warn(fmt.Sprintf("%s also holds %s of an earlier run: %s; remove what should not be handed out",
			f.dir, report.Count(len(stale), "page"), text.ListFew(stale, 3)))
	}
	return err
}

// warnOfOtherReports names the reports that would go out with the pages if the whole folder were handed out.
func (f *feedback) warnOfOtherReports() {
	if f.dir == "" {
		return
	}
	if names := report.ReportsBesidePages(f.dir); len(names) > 0 {
		f.warn(fmt.Sprintf("%s also holds %s, which may show everyone's marks; hand out only the students' pages", f.dir, text.ListFew(names, 3)))
	}
}

// location is the absolute path, with no symbolic link in it, of something that may not exist yet.
func location(path string) string {
	path, _ = filepath.Abs(path)
	existing := atomicfile.NearestExisting(path)
	return filepath.Join(fspath.Resolve(existing), strings.TrimPrefix(path, existing))
}
