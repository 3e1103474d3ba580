package workspace

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/problem/casefile"
)

// maxStatementSize leaves room for a page saved from a browser, with its scripts and styles.
const maxStatementSize = 4 << 20

// How the lines begin that the judge itself writes into a README.md, other than headings.
const (
	PlaceholderLine = "The statement goes here"
	ContestLine     = "From: "
	LinkLine        = "Problem: <"
	NoteLine        = "Note: "
	ImportedLine    = "Imported from "
)

// StatementFile returns the path of the problem's statement, or "" if it has none. That is its README.md, unless the
// judge wrote all of that, or wrote it to point at an imported statement that is text.
func (p *Problem) StatementFile() string {
	readme, imported := p.Path(ReadmeFile), p.importedStatement()
	if _, err := os.Stat(readme); err != nil {
		return imported
	}
	content, err := ReadStatement(casefile.File(readme))
	fromImport := bytes.Contains(content, []byte("\n"+ImportedLine))
	if fromImport && imported != "" && filepath.Ext(imported) != ".pdf" || err == nil && onlyJudgesLines(string(content), fromImport) {
		return imported
	}
	return readme
}

// onlyJudgesLines reports whether nobody has added to a README.md. An import also writes notes there, which it indents.
func onlyJudgesLines(readme string, fromImport bool) bool {
	starts := []string{"#", PlaceholderLine, ContestLine, LinkLine, NoteLine, ImportedLine}
	if fromImport {
		starts = append(starts, "    ")
	}
	for line := range strings.Lines(readme) {
		if strings.TrimSpace(line) != "" && !slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) }) {
			return false
		}
	}
	return true
}

// importedStatement returns the likeliest statement among the files of StatementFolder, or "". Packages keep several
// there, as in problem.en.tex, english/problem.tex and sections/english/input.tex, beside tutorials and pictures.
func (p *Problem) importedStatement() string {
	if p.Dir == "" {
		return ""
	}
	stems, extensions := []string{"problem", "statement", "input"}, []string{".md", ".tex", ".html", ".txt", ".pdf"}
	stem := func(file string) int { return slices.Index(stems, strings.Split(path.Base(file), ".")[0]) }
	extension := func(file string) int { return slices.Index(extensions, path.Ext(file)) }
	// Text comes before a PDF, and then English before other languages.
	rank := func(file string) int {
		switch {
		case path.Ext(file) == ".pdf":
			return 3
		case strings.Contains(file, ".en.") || strings.Contains(file, "english/"):
			return 0
		case !strings.Contains(file, "/") && strings.Count(file, ".") == 1: // it names no language
			return 1
		}
		return 2
	}

	dir := p.Path(StatementFolder)
	var files []string
	_ = fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && stem(file) >= 0 && extension(file) >= 0 {
			files = append(files, file)
		}
		return nil // a folder that cannot be read holds no statement
	})
	if len(files) == 0 {
		return ""
	}
	best := slices.MinFunc(files, func(a, b string) int { return cmp.Or(rank(a)-rank(b), stem(a)-stem(b), extension(a)-extension(b)) })
	return filepath.Join(dir, filepath.FromSlash(best))
}

// ReadStatement returns the text of a statement. It refuses one that is too large, or is not text.
func ReadStatement(statement casefile.Data) ([]byte, error) {
	name := cmp.Or(statement.Path, "the statement")
	if statement.Size() > maxStatementSize {
		return nil, fmt.Errorf("%s is over %d MiB, too large for a statement; keep only the part about the input", name, maxStatementSize>>20)
	}
	content, err := statement.Read(false)
	switch {
	case bytes.HasPrefix(content, []byte("%PDF-")):
		return nil, fmt.Errorf("%s is a PDF, which the judge cannot read; copy its text into the problem's %s", name, ReadmeFile)
	case bytes.IndexByte(content, 0) >= 0:
		return nil, fmt.Errorf("%s is not text; give the statement as Markdown, TeX, HTML or plain text", name)
	}
	return content, err
}
