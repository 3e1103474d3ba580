package language

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/build/snapshot"
)

// submissionInRoot is enough of a submission for a scanner. Its entry point is in the folder "/".
func submissionInRoot() *Submission {
	return &Submission{Snap: &snapshot.Snapshot{}, own: []*snapshot.File{{Origin: "/main.x"}}}
}

func TestReferences(t *testing.T) {
	s := submissionInRoot()
	for _, test := range []struct {
		scanner      scanner
		source, want string
	}{
		{scanC, "#include <a>\n #  include\"../b\"\n#if __has_include(\"c\")", "/b /d/c"},
		{scanPython, "x = 'import no' # import no\nif x: import a.b as c; from . import \\\n e", "/a.py /a/__init__.py /a/b.py /a/b/__init__.py /d/e.py /d/e/__init__.py"},
		{scanJavaScript, "require('fs'); `require('./no')`; export * from \"../a\"", "/a /a.js /a.json /a/index.js"},
		{scanRust, `/* mod no; */ const Q: char = '"'; mod m { const S: &str = include_str!("s"); }`, "/d/s /d/m/s /d/main/m/s"},
	} {
		var got []string
		test.scanner(s, &snapshot.File{Origin: "/d/main.x", Data: []byte(test.source)}, func(ref reference) bool {
			got = append(got, filepath.ToSlash(ref.path))
			return true
		})
		if diff := cmp.Diff(test.want, strings.Join(got, " ")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.source, diff)
		}
	}
}

func TestJavaFileAndClassNames(t *testing.T) {
	const main = "public static void main(final String... args) {}"
	for source, want := range map[string][2]string{
		"public final class A { String s = \"class B {\"; char c = '}';" + main + "}": {"A", "A"},
		"package a.b; class T {" + main + "} class Main {" + main + "}":               {"", "a.b.Main"},
		"public class A {} class B { public static class C {" + main + "} }":          {"A", "B$C"},
		"class A { void main() {} } class B { Object o = A.class;" + main + "}":       {"", "B"},
		"record R(int x) {} void main() {}":                                           {"Main", "Main"},
		"public class A { void main(int x) {} }":                                      {"A", ""},
	} {
		outline := outlineJava(&snapshot.File{Data: []byte(source)})
		if file, class := outline.names(); [2]string{file, class} != want {
			t.Errorf("%s: got file %q and class %q, want %q", source, file, class, want)
		}
	}
}

func TestReferencesAreBounded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.py")
	source := "from " + strings.Repeat("a.", 1000) + "a import " + strings.Repeat("x,", 10000)
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	snap, err := snapshot.Open(snapshot.Source{Path: path}, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Builtin().Choose(snap)
	if err != nil {
		t.Fatal(err)
	}
	_, err = s.Plan(t.Context())
	if fault, ok := errors.AsType[*snapshot.Fault](err); !ok || !strings.Contains(fault.Message, "too many files") {
		t.Errorf("got %v, want a refusal", err)
	}
}

// FuzzScanners checks that masking only blanks bytes, and that no source breaks a scanner.
func FuzzScanners(f *testing.F) {
	f.Add([]byte("mod a { mod b; } '\\'' r#\"x\"# /* \n */ import a; from .b import (c) class A { void main() {} `\\"))
	s := submissionInRoot()
	scanners := []scanner{scanC, scanPython, scanJavaScript, scanRust}
	f.Fuzz(func(t *testing.T, source []byte) {
		for _, quotes := range [][]quote{rustQuotes(), pythonQuotes(), javaQuotes(), javaScriptQuotes()} {
			for i, c := range mask(source, quotes) {
				if c != source[i] && (c != ' ' || source[i] == '\n') {
					t.Fatalf("byte %d became %q", i, c)
				}
			}
		}
		file := &snapshot.File{Origin: "/d/a", Data: bytes.Clone(source)}
		for _, scan := range scanners {
			yielded := 0
			scan(s, file, func(reference) bool {
				yielded++
				return false
			})
			if yielded > 1 {
				t.Fatal("the scanner went on when told to stop")
			}
		}
		outline := outlineJava(file)
		if name, _ := outline.names(); strings.ContainsAny(name, `./\`) {
			t.Fatalf("the file would be staged as %q", name)
		}
	})
}
