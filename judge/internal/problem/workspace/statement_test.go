package workspace

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge/internal/problem/casefile"
)

func TestWhichFileIsTheStatement(t *testing.T) {
	const (
		fromListen = "# A. Sum\n\nFrom: Round 1\n\nProblem: <https://example.com/1/A>\n\nNote: it is interactive.\n"
		fromImport = "# Sum\n\nImported from a Kattis package.\n\n## Notes\n\n    the time limit is assumed\n"
		pasted     = "\nThe input is one number, up to 9.\n"
	)
	for name, test := range map[string]struct {
		readme   string
		imported []string
		want     string
	}{
		"nothing":                  {},
		"only a link":              {readme: fromListen},
		"pasted below the link":    {readme: fromListen + pasted, want: "README.md"},
		"indented":                 {readme: "    1 <= N <= 9\n", want: "README.md"},
		"an import without one":    {readme: fromImport, imported: []string{"1.interaction"}},
		"Kattis":                   {fromImport, []string{"problem.de.md", "problem.en.tex", "problem.pdf"}, "statement/problem.en.tex"},
		"Kattis, no language":      {fromImport, []string{"problem.de.tex", "problem.tex"}, "statement/problem.tex"},
		"Polygon":                  {fromImport, []string{"chinese/problem.tex", "english/problem.tex", "english/tutorial.tex", "sections/english/input.tex"}, "statement/english/problem.tex"},
		"notes beside an import":   {fromImport + pasted, []string{"problem.tex"}, "statement/problem.tex"},
		"only a PDF":               {fromImport, []string{"problem.pdf"}, "statement/problem.pdf"},
		"pasted from a PDF":        {fromImport + pasted, []string{"problem.pdf"}, "README.md"},
		"a README.md of one's own": {pasted, []string{"problem.tex"}, "README.md"},
	} {
		t.Run(name, func(t *testing.T) {
			p := &Problem{Dir: t.TempDir()}
			files := map[string]string{ReadmeFile: test.readme}
			for _, file := range test.imported {
				files[StatementFolder+"/"+file] = pasted
			}
			for file, content := range files {
				if err := casefile.Bytes([]byte(content)).Save(p.Path(file), true); err != nil {
					t.Fatal(err)
				}
			}
			statement, err := p.Statement()
			if got := strings.TrimPrefix(filepath.ToSlash(statement.Name), filepath.ToSlash(p.Dir)+"/"); got != test.want || err != nil {
				t.Errorf("got %q, %v; want %q", got, err, test.want)
			}
		})
	}
}

func TestTheJudgesLinesAreNoPartOfTheStatement(t *testing.T) {
	const pasted = "## Input\n\nOne number.\nNote: it is even.\n"
	for _, start := range []string{"", "# n\n", "# n\n\n" + PlaceholderLine + ".\n", "# A. Sum\n\nFrom: Round 1\n\nNote: it is interactive.\n"} {
		p := &Problem{Name: "n", Dir: t.TempDir()}
		if err := casefile.Bytes([]byte(start+pasted)).Save(p.Path(ReadmeFile), true); err != nil {
			t.Fatal(err)
		}
		if got, err := p.Statement(); got.Text != pasted {
			t.Errorf("after %q: got %q, %v", start, got.Text, err)
		}
	}
}

func TestReadStatement(t *testing.T) {
	if _, err := ReadStatement(casefile.Bytes(bytes.Repeat([]byte("x"), maxStatementSize+1))); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("a huge statement gives %v", err)
	}
	if got, err := ReadStatement(casefile.Bytes([]byte("\xff\xfeN\x00\n\x00"))); got.Text != "N\n" {
		t.Errorf("UTF-16 gives %q, %v", got, err)
	}
}
