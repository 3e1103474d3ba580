package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/build/language"
)

// firstStub is in users' workspaces, so it must be known as a stub even if the template changes.
const firstStub = `// Package p1700c solves the problem 1700c.
package p1700c

import (
	"fmt"
	"io"
)

// Solve reads T sub-cases from in and writes their answers to out. The judge buffers both.
func Solve(in io.Reader, out io.Writer) {
	var t int
	fmt.Fscan(in, &t)
	for i := 0; i < t; i++ {
		// Replace this with the solution of one sub-case.
		var n int
		fmt.Fscan(in, &n)
		fmt.Fprintln(out, n)
	}
}
`

func TestGoStubIsKnown(t *testing.T) {
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(firstStub) }
	for name, test := range map[string]struct {
		source string
		want   bool
	}{
		"as written":        {firstStub, true},
		"saved by Notepad":  {"\ufeff" + replaced("\n", "\r\n"), true},
		"other layout":      {replaced("\t", "  ", "int\n", "int;"), true},
		"other comments":    {replaced("// Replace this", "/* to do */ // Fill in"), true},
		"a renamed problem": {replaced("p1700c", "sum"), true},
		"another answer":    {replaced("out, n", "out, -n"), false},
		"another number":    {replaced("i := 0", "i := 1"), false},
		"more code":         {firstStub + "func init() {}\n", false},
		"an open comment":   {"/*" + firstStub, false},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "solve.go"), test.source)
		if got := IsStub(filepath.Join(dir, "solve.go"), language.Builtin()); got != test.want {
			t.Errorf("%s: IsStub = %t", name, got)
		}
	}
}

// startFrom makes the files of a problem from a template, and returns the path of its solve.EXT, or "" if it is refused.
func startFrom(t *testing.T, name, template string) string {
	dir := t.TempDir()
	write(t, filepath.Join(dir, name), template)
	start, err := FromTemplate(language.Builtin(), filepath.Join(dir, name))
	if err != nil {
		return ""
	}
	for file, content := range start.files("two-sum", true) {
		write(t, filepath.Join(dir, file), string(content))
	}
	return filepath.Join(dir, start.File())
}

func write(t *testing.T, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestTemplateIsAStubUntilItsCodeChanges(t *testing.T) {
	path := startFrom(t, "mine.py", "# mine\nn = 8\nprint(n // 2)\n")
	for source, want := range map[string]bool{
		"\ufeffn=8\r\n\r\n# to do\r\nprint(n//2)": true,
		"":                       true,
		"n = 8\nprint(n // 4)\n": false,
	} {
		write(t, path, source)
		if got := IsStub(path, language.Builtin()); got != want {
			t.Errorf("IsStub(%q) = %t", source, got)
		}
	}
}

func TestGoTemplateGetsTheProblemsPackage(t *testing.T) {
	const solve, main = "\nfunc Solve(in io.Reader, out io.Writer) {}", "\nfunc main() {}"
	for _, c := range []struct {
		template, want string
		tested         bool
	}{
		{"\ufeff// package x\npackage x" + solve, "\ufeff// package x\npackage twosum" + solve, true},
		{"package main" + solve, "package twosum" + solve, true},
		{"package main" + solve + main, "package main" + solve + main, false},
		{"package x\nfunc Solve() { ??? }", "package twosum\nfunc Solve() { ??? }", false},
	} {
		path := startFrom(t, "mine.go", c.template)
		got, _ := os.ReadFile(path)
		if _, err := os.Stat(filepath.Join(filepath.Dir(path), testFile)); string(got) != c.want || (err == nil) != c.tested {
			t.Errorf("%q gives %q, and for its test: %v", c.template, got, err)
		}
	}
}

// checkStartsAsStub checks that whatever is accepted as a template is not trusted while it is untouched.
func checkStartsAsStub(t *testing.T, template string) {
	for _, name := range []string{"mine.go", "mine.cpp"} {
		if path := startFrom(t, name, template); path != "" && !IsStub(path, language.Builtin()) {
			t.Errorf("%s with %q is no stub", name, template)
		}
	}
}

func TestAnyTemplateStartsAsAStub(t *testing.T) {
	parts := []string{"package p\n", "package main;", "func main() {}", "/*", "*/", "//", "# ", "\r\n", "\ufeff", "\xff\xfe", "\x00", "x", "`"}
	templates := rapid.SliceOfN(rapid.SampledFrom(parts), 0, 6)
	for seed := range 100 {
		checkStartsAsStub(t, strings.Join(templates.Example(seed), ""))
	}
}

func FuzzTemplate(f *testing.F) {
	f.Add(firstStub)
	f.Fuzz(checkStartsAsStub)
}
