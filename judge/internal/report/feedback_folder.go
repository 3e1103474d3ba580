package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/atomicfile"
	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/command/grade"
)

// These keep a page's name well within the 255 bytes that file systems allow.
const (
	maxPageNameBytes = 100
	maxPageIDBytes   = 40
)

// CheckFolder returns the error that making dir, or a file in it, would meet. It changes nothing.
func CheckFolder(dir string) error {
	return unwritable(dir, atomicfile.Probe(atomicfile.NearestExisting(dir)))
}

// WriteFeedback writes into dir a page for each student, or else for each run. source is where the submissions came from.
// It makes dir if need be, replaces only pages of an earlier run, and returns the names of those that it has not replaced.
func WriteFeedback(dir, source string, results Results) (stale []string, err error) {
	if err := atomicfile.MkdirAll(dir); err != nil {
		return nil, unwritable(dir, err)
	}
	page, paths, outOf := parsePage(feedbackTemplate), newPathShortener(source), maxScores(results.Runs)
	students := recipients(results)
	names := pageNames(students)
	var inTheWay []string
	var content bytes.Buffer
	for i, student := range students {
		path, perm := filepath.Join(dir, names[i]), fs.FileMode(0o644)
		if old, err := os.Lstat(path); err == nil && IsFeedbackPage(path) {
			perm = old.Mode().Perm()
		} else if err == nil {
			inTheWay = append(inTheWay, path)
			continue
		}
		content.Reset()
		if err := page.Execute(&content, newFeedbackPage(student, outOf, paths)); err != nil {
			return nil, err
		}
		// Waiting for the disk would take longer than making the pages again.
		if err := atomicfile.WriteUnsynced(path, content.Bytes(), perm); err != nil {
			return nil, unwritable(path, err)
		}
	}
	if len(inTheWay) > 0 {
		err = fmt.Errorf("cannot write %s: what is there is no feedback page; move it away, or give --feedback another folder", text.ListFew(inTheWay, 3))
	}
	return otherPages(dir, names), err
}

// IsFeedbackPage reports whether path is an ordinary file that begins as a student's page does.
func IsFeedbackPage(path string) bool { return beginsWith(path, feedbackOpening) }

// pageNames returns a file name for each student. Names that some file system would confuse get a digest of the
// student's exact name and ID, so that the order of the class does not decide whose page is whose.
func pageNames(students []grade.Student) []string {
	names, uses := make([]string, len(students)), map[string]int{}
	for i, student := range students {
		name := cmp.Or(title.FileName(student.Name, maxPageNameBytes), "student")
		names[i] = strings.TrimSuffix(name+"-"+title.FileName(student.ID, maxPageIDBytes), "-")
		uses[title.Folded(names[i])]++
	}
	for i, student := range students {
		if uses[title.Folded(names[i])] > 1 {
			digest := sha256.Sum256(fmt.Appendf(nil, "%q %q", student.Name, student.ID))
			names[i] += fmt.Sprintf(".%x", digest[:4]) // no other name has a dot
			key := title.Folded(names[i])
			uses[key]++
			if uses[key] > 1 { // even the name and the ID are the same
				names[i] += fmt.Sprintf(".%d", uses[key])
			}
		}
		names[i] += ".html"
	}
	return names
}

// otherPages lists the feedback pages in dir that have none of the names.
func otherPages(dir string, names []string) []string {
	written := make(map[string]string, len(names))
	for _, name := range names {
		written[title.Folded(name)] = name
	}
	var others []string
	entries, _ := os.ReadDir(dir) // the pages are written, so a folder that cannot be listed is no failure
	for _, entry := range entries {
		// A file system may list a page under another spelling than it was written with.
		info, _ := entry.Info()
		own, _ := os.Lstat(filepath.Join(dir, written[title.Folded(entry.Name())]))
		if !os.SameFile(info, own) && IsFeedbackPage(filepath.Join(dir, entry.Name())) {
			others = append(others, entry.Name())
		}
	}
	return others
}

// ReportsBesidePages lists the judge's reports in dir that are no feedback pages.
func ReportsBesidePages(dir string) []string {
	var names []string
	entries, _ := os.ReadDir(dir) // what cannot be listed cannot be handed out
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); !IsFeedbackPage(path) && IsReport(path) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// HoldsOnlyReports reports whether path is a folder with no file in or below it but the judge's reports and those that
// it ignores. It also reports whether there is a feedback page among them.
func HoldsOnlyReports(path string) (only, hasPage bool) {
	err := filepath.WalkDir(path, func(inner string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
			return err
		case inner != path && IsFeedbackPage(inner):
			hasPage = true
		case inner == path || !fspath.Ignored(entry.Name()) && !IsReport(inner):
			return errors.New("another file")
		}
		return nil
	})
	return err == nil, hasPage
}
