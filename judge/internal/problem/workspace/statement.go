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

// Statement is the text that describes a problem. The zero Statement stands for none.
type Statement struct {
	Name string // for messages: its path, if it has one
	Text string
}

// Statement returns what the user has written in the problem's README.md, or else its imported statement. The README.md
// of an imported problem only points to that statement, so it counts only if the statement is missing or is a PDF.
func (p *Problem) Statement() (Statement, error) {
	var readme Statement
	if _, err := os.Stat(p.Path(ReadmeFile)); err == nil {
		readme, err = ReadStatement(casefile.File(p.Path(ReadmeFile)))
		if err != nil {
			return Statement{}, err
		}
	}
	fromImport := strings.Contains(readme.Text, "\n"+ImportedLine)
	readme.Text = p.afterJudgesLines(readme.Text, fromImport)
	switch imported := p.importedStatement(); {
	case imported != "" && (readme.Text == "" || fromImport && filepath.Ext(imported) != ".pdf"):
		return ReadStatement(casefile.File(imported))
	case readme.Text == "":
		return Statement{}, nil
	}
	return readme, nil
}

// afterJudgesLines cuts off the start of a README.md that the judge wrote, so that it is not read as part of the
// statement. It returns "" if nothing but headings is left. An import also writes notes there, which it indents.
func (p *Problem) afterJudgesLines(readme string, fromImport bool) string {
	starts := []string{"# " + p.Name + "\n", PlaceholderLine, ContestLine, LinkLine, NoteLine, ImportedLine}
	if fromImport {
		starts = append(starts, "    ")
	}
	read, cut := 0, 0
	for line := range strings.Lines(readme) {
		read += len(line)
		switch {
		case slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) }):
			cut = read
		case strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#"):
			return readme[cut:]
		}
	}
	return ""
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

// ReadStatement refuses a statement that is too large, or is not text.
func ReadStatement(source casefile.Data) (Statement, error) {
	name := cmp.Or(source.Path, "the statement")
	if source.Size() > maxStatementSize {
		return Statement{}, fmt.Errorf("%s is over %d MiB, too large for a statement; keep only the part about the input", name, maxStatementSize>>20)
	}
	content, err := source.Read(false)
	switch {
	case err != nil:
		return Statement{}, err
	case bytes.HasPrefix(content, []byte("%PDF-")):
		return Statement{}, fmt.Errorf("%s is a PDF, which the judge cannot read; copy its text into the problem's %s", name, ReadmeFile)
	case bytes.IndexByte(content, 0) >= 0:
		return Statement{}, fmt.Errorf("%s is not text; give the statement as Markdown, TeX, HTML or plain text", name)
	}
	return Statement{name, string(content)}, nil
}
