package golang

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"testing"
)

func TestHarnessBuffersUnlessBypassed(t *testing.T) {
	for source, want := range map[string]bool{
		`import "fmt"; func f() { fmt.Fprintln(out) /* fmt.Println() */ }`: true,
		`import "os"; func f() { os.Exit(3); os.Stderr.Sync() }`:           true,
		`func f() { fmt.Println() }`:                                       true,
		`import "os"; func f() { os.Exit(code) }`:                          false,
		`import f "fmt"; func g() { f.Printf("") }`:                        false,
		`import . "fmt"`:                 false,
		`import "os"; var w = os.Stdout`: false,
	} {
		if got := bytes.Contains(Harness([]byte("package p;"+source)), []byte("judgeBuffered = true")); got != want {
			t.Errorf("%s: buffered is %v", source, got)
		}
	}
}

// FuzzOutline holds the token scan to the real parser wherever that accepts the file.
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
