package kattis

import (
	"cmp"
	"path"
	"strings"

	"cpjudge/judge/internal/problem/workspace"
)

// addDocuments copies the statement, the attachments and the other files that are not judged.
func (r *reader) addDocuments() {
	r.Copy("problem_statement", workspace.StatementFolder)
	r.Copy("statement", workspace.StatementFolder)
	r.Title = cmp.Or(r.Title, r.titleInStatement())
	for _, file := range []string{"problem.pdf", "problem.html", "problem.txt"} {
		r.Copy(file, path.Join(workspace.StatementFolder, file))
	}
	for _, file := range r.Files(sampleFolder) {
		if path.Ext(file) == ".interaction" {
			r.Copy(file, path.Join(workspace.StatementFolder, path.Base(file)))
		}
	}
	r.Copy("attachments", "attachments")
	r.KeepAsOriginal("solution")
}

// titleInStatement returns the title from the LaTeX statement, where most legacy packages keep it, or "".
func (r *reader) titleInStatement() string {
	statement := r.Peek("problem_statement/problem.en.tex") + r.Peek("problem_statement/problem.tex")
	if _, rest, found := strings.Cut(statement, "%% plainproblemname:"); found {
		title, _, _ := strings.Cut(rest, "\n")
		return strings.TrimSpace(title)
	}
	_, rest, _ := strings.Cut(statement, `\problemname{`)
	if title, _, closed := strings.Cut(rest, "}"); closed && !strings.ContainsAny(title, `{\`) {
		return title
	}
	return ""
}
