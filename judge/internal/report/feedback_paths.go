package report

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/command/grade"
)

const (
	// beforePath is what may precede a path in a compiler's message or a stack trace.
	beforePath = "(^|file://|[\\s\"'`‘“(\\[=])"
	// plainFolder is a folder's name and its separator. It has no space, since a space usually ends a path.
	plainFolder = `[^\s/\\:"'()*]+[/\\]`
	cutFolders  = ".../"
)

// A pathShortener takes the folders of the teacher's machine, or of a worker's, out of messages.
type pathShortener struct {
	source  *regexp.Regexp // the folder or zip of submissions, at the start of a path
	folders *regexp.Regexp // all the folders of any absolute path
}

func newPathShortener(source string) pathShortener {
	absolute, _ := filepath.Abs(source)
	home, _ := os.UserHomeDir()
	here, _ := os.Getwd()
	// These folders are known by name, so they may have spaces.
	roots := anyFolder(home, here, os.TempDir()) + `|(?:[A-Za-z]:\\|/)` + plainFolder
	return pathShortener{
		source:  regexp.MustCompile(beforePath + "(?:" + anyFolder(filepath.Clean(source), absolute, fspath.Resolve(absolute)) + ")"),
		folders: regexp.MustCompile(beforePath + "(?:" + roots + ")(?:" + plainFolder + ")*"),
	}
}

// anyFolder returns a pattern for any of the folders, escaped and with a final separator. The longest is tried first.
func anyFolder(folders ...string) string {
	slices.SortFunc(folders, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	patterns := []string{`\b\B`} // it matches nothing
	for _, folder := range folders {
		if folder != filepath.Dir(folder) && folder != "" {
			patterns = append(patterns, regexp.QuoteMeta(text.EscapeLines(folder))+`[/\\]`)
		}
	}
	return strings.Join(patterns, "|")
}

// shorten escapes a message. In it, the file of a mark gets the student's own name for it, and any other absolute path
// keeps only its last part.
func (p pathShortener) shorten(message string, mark grade.Mark) string {
	message = text.EscapeLines(message)
	if !strings.ContainsAny(message, `/\`) {
		return message
	}
	message = p.source.ReplaceAllString(message, "$1")
	message = p.folders.ReplaceAllString(message, "${1}"+cutFolders)
	if mark.Run == nil || mark.Run.Submission == "" {
		return message
	}
	path, file := text.EscapeLines(mark.Run.Submission), text.EscapeLines(mark.File)
	return strings.NewReplacer(cutFolders+path, file, cutFolders+file, file, path, file).Replace(message)
}
