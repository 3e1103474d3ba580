package golang

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"testing"
)

func TestBypassesFlushOrElseNothingIsBuffered(t *testing.T) {
	const unbuffered, unchanged = "unbuffered", "unchanged"
	for text, want := range map[string]string{
		`import "fmt"; func f() { fmt.Fprintln(out) /* fmt.Println() */ }`: unchanged,
		`import "os"; func f() { os.Exit(3); os.Stderr.Sync() }`:           unchanged,
		`func f() { fmt.Println() }`:                                       unchanged,
		`import "os"; func f() { os.Exit(code) }`:                          `import "os"; func f() { judgeFlushedExit(os.Exit)(code) }`,
		`import f "fmt"; var a, b = f.Printf, f.Print`:                     `import f "fmt"; var a, b = judgeFlushedf(f.Printf), judgeFlushed(f.Print)`,
		`import "fmt"; func f() { fmt.Scanln(&n) }`:                        `import "fmt"; func f() { fmt.Fscanln(judgeStd, &n) }`,
		`import "fmt"; func f() { fmt.Scan(two()) }`:                       unbuffered,
		"import `fmt`; var _ = fmt.\nPrint":                                unbuffered,
		`import "fmt"; func f(fmt T) { fmt.Println() }`:                    unbuffered,
		`import "fmt"; func f() { t.fmt.Println() }`:                       unbuffered,
		`import . "fmt"`:                 unbuffered,
		`import "os"; var w = os.Stdout`: unbuffered,
	} {
		const header = "package p;"
		found := readOutline([]byte(header + text))
		program := &Program{packages: []*localPackage{{sources: []source{{outline: found}}}}}
		got := unbuffered
		if program.canBuffer() {
			got = string(applyEdits([]byte(header+text), found.bypasses)[len(header):])
			if got == text {
				got = unchanged
			}
		}
		if got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", text, got, want)
		}
	}
}

// FuzzOutline checks that the outline agrees with Go's parser on every file that the parser accepts.
func FuzzOutline(f *testing.F) {
	f.Add([]byte(harnessSource))
	f.Add([]byte("// c\npackage p\nimport (a \"b\"; `c`)\nfunc (T) main() { var main int }\nfunc /**/ Solve() {}"))
	f.Add([]byte("package"))
	f.Fuzz(func(t *testing.T, source []byte) {
		got := readOutline(source)
		if !bytes.HasPrefix(source[got.pkgOffset:], []byte(got.pkg)) && got.pkg != "_" {
			t.Fatalf("package %q is not at %d", got.pkg, got.pkgOffset)
		}
		file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
		if err != nil {
			return
		}
		hasMain := slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
			function, ok := decl.(*ast.FuncDecl)
			return ok && function.Recv == nil && function.Name.Name == "main"
		})
		if got.broken || got.hasMain != hasMain || len(got.imports) != len(file.Imports) {
			t.Errorf("got %+v", got)
		}
	})
}
