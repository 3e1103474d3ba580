package cbundle_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/command/bundle/cbundle"
)

// TestMain makes the property test quick and repeatable. Flags such as -rapid.checks still override that.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// files are a program's by their paths. It starts in main.cpp, and lib is an include folder.
type files map[string]string

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func (f files) write(t failer, dir string) {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatalf("%v", err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatalf("%v", err)
		}
	}
}

func read(t *testing.T, dir string) *language.Text {
	t.Helper()
	snap, err := snapshot.Open(snapshot.Source{Path: filepath.Join(dir, "main.cpp"), Include: []string{filepath.Join(dir, "lib")}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	submission, err := language.Builtin().Choose(snap)
	if err != nil {
		t.Fatal(err)
	}
	text, err := submission.Text(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// preprocess returns the words that the compiler proper gets from main.cpp, and reports whether there was no error.
func preprocess(dir string, flags ...string) (string, bool) {
	out, err := exec.Command("g++", append(flags, "-E", "-P", "-nostdinc", "-w", "-I"+filepath.Join(dir, "lib"), filepath.Join(dir, "main.cpp"))...).Output()
	return strings.Join(strings.Fields(string(out)), " "), err == nil
}

// checkMeaning compares the bundle with the program in dir, under each of the flags with which that is valid.
func checkMeaning(t failer, dir, alone string, bundle []byte, flagSets ...[]string) (compared int) {
	t.Helper()
	files{"main.cpp": string(bundle)}.write(t, alone)
	for _, flags := range flagSets {
		if want, valid := preprocess(dir, flags...); valid {
			compared++
			if got, ok := preprocess(alone, flags...); !ok || got != want {
				t.Fatalf("with %s the program means %q, and the bundle %q:\n%s", flags, want, got, bundle)
			}
		}
	}
	return compared
}

func needCompiler(t *testing.T) {
	if _, err := exec.LookPath("g++"); err != nil {
		t.Skip("install g++ to run this test")
	}
}

func TestBundles(t *testing.T) {
	needCompiler(t)
	const (
		a       = "#include \"a.h\"\n"
		b       = "#include \"b.h\"\n"
		once    = "#pragma once\nBODY\n"
		guarded = "// a.h\n#ifndef A_H\n#define A_H\nBODY\n#endif // A_H\n"
	)
	tests := []struct {
		name    string
		program files
		copies  int // of BODY
		leftOut int
	}{
		{"twice", files{"main.cpp": a + a, "a.h": guarded}, 1, 0},
		{"guard by #if", files{"main.cpp": a + a, "a.h": "#pragma once\n#if !defined(A)\n#define A\nBODY\n#endif\n"}, 1, 0},
		{"diamond", files{"main.cpp": b + a + b, "a.h": once, "b.h": "#ifndef B\n#define B\n" + a + "b\n#endif\n"}, 1, 0},
		{"cycle", files{"main.cpp": a + b, "a.h": "#pragma once\n" + b + "BODY\n", "b.h": a + "b\n"}, 1, 0},
		{"two paths", files{"main.cpp": "#include <a.h>\n#include \"lib/../lib/a.h\"\n", "lib/a.h": once}, 1, 0},
		{"own folder first", files{"main.cpp": a + "#include <a.h>\n", "a.h": "#pragma once\nown\n", "lib/a.h": once}, 1, 0},
		{"unguarded on purpose", files{"main.cpp": "#define T 1\n" + a + "#undef T\n#define T 2\n" + a, "a.h": "BODY T"}, 2, 0},
		{"guard undone", files{"main.cpp": a + "#undef A_H\n" + a, "a.h": guarded}, 2, 0},
		{"code after the guard", files{"main.cpp": a + a, "a.h": "#ifndef A\n#define A\n#endif\nBODY\n"}, 2, 0},
		{"guard with #else", files{"main.cpp": a + a, "a.h": "#ifndef A\n#define A\n#else\nBODY\n#endif\n"}, 2, 0},
		{"first in a dead branch", files{"main.cpp": "#if 0\n" + a + "#endif\n" + a, "a.h": once}, 1, 0},
		{"first in an unknown branch", files{"main.cpp": "#ifdef _X\n" + a + "#endif\nmain\n" + a + a, "a.h": once}, 2, 0},
		{"in both branches", files{"main.cpp": "#if _X + 0\n" + a + "#else\n" + a + "#endif\n" + a, "a.h": guarded}, 2, 0},
		{"an earlier copy took another branch", files{
			"main.cpp": "#ifdef _X\n" + b + "#endif\n#define Y\n" + b + a, "b.h": "#pragma once\n#ifdef Y\n" + a + "#endif\n", "a.h": once,
		}, 2, 0},
		{"local", files{"main.cpp": "#if defined(LOCAL) && _X > 0\n" + a + "#include \"missing.h\"\n#endif\n", "a.h": once}, 0, 1},
		{"not online", files{"main.cpp": "#ifndef ONLINE_JUDGE\n" + a + "#else\n" + b + "#endif\n", "a.h": once, "b.h": "b\n"}, 0, 1},
		{"local by its own #define", files{"main.cpp": "#define LOCAL\n#ifdef LOCAL\n" + a + "#endif\n", "a.h": once}, 1, 0},
		{"local, and needed later", files{"main.cpp": "#ifdef LOCAL\n" + a + "#endif\n" + a, "a.h": once}, 1, 0},
		{"has include", files{"main.cpp": "#if __has_include(<a.h>)\n#include <a.h>\n#else\nnone\n#endif\n", "lib/a.h": once}, 1, 0},
		{"no directives", files{"main.cpp": "/*\n" + a + "*/ // \\\n" + a + "R\"x(\n)\"\n" + a + ")x\" x /*\n*/ " + a, "a.h": once}, 0, 0},
		{"no comments", files{"main.cpp": "1'0 '\"' \"/*\" FOR\"(\" R\"(/*)\"\n#if 0\nit's /*\n#endif\n" + a, "a.h": once}, 1, 0},
		{"odd directives", files{"main.cpp": "/*\n*/ # inc\\\nlude /**/ \\\n \"a.h\" /*\n*/\nmain\n", "a.h": once}, 1, 0},
		{"ends", files{"main.cpp": "\ufeff#include \"a.h\"\r\n" + b + "main", "a.h": "\ufeff#pragma once\r\nBODY // \\", "b.h": "b // \\\n"}, 1, 0},
		{"includes itself", files{"main.cpp": "#ifndef S\n#define S\n#include \"main.cpp\"\n#else\n" + a + "#endif\n", "a.h": once}, 1, 0},
		{"includes __FILE__", files{"main.cpp": a + "#if !__INCLUDE_LEVEL__\n#include __FILE__\n#endif\n", "a.h": once}, 1, 0},
		{"an earlier bundle", files{"main.cpp": "#define BUNDLED_A_H\n" + a, "a.h": once}, 1, 0},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			dir := t.TempDir()
			tt.program.write(t, dir)
			bundle, err := cbundle.Make(read(t, dir), false)
			if err != nil {
				t.Fatal(err)
			}
			if copies := strings.Count(string(bundle.File), "BODY"); copies != tt.copies || len(bundle.LeftOut) != tt.leftOut {
				t.Errorf("%d copies, want %d; left out %q:\n%s", copies, tt.copies, bundle.LeftOut, bundle.File)
			}
			if checkMeaning(t, dir, t.TempDir(), bundle.File, []string{"-DONLINE_JUDGE"}, []string{"-DONLINE_JUDGE", "-D_X"}) == 0 {
				t.Error("the program is not valid")
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for want, program := range map[string]files{
		"a.h:2: a.h includes itself":       {"main.cpp": `#include "a.h"`, "a.h": "#if __INCLUDE_LEVEL__ < 3\n#include \"a.h\"\n#endif\n"},
		"main.cpp:1: #import of a.h":       {"main.cpp": `#import "a.h"`, "a.h": ""},
		"main.cpp:5: a.h makes the bundle": {"main.cpp": strings.Repeat("#include \"a.h\"\n", 5), "a.h": strings.Repeat(" ", 1e6)},
		"main.cpp:1: the online judge":     {"main.cpp": fmt.Sprintf(`#include "%s"`, filepath.Join(t.TempDir(), "a.h"))},
	} {
		dir := t.TempDir()
		program.write(t, dir)
		if _, err := cbundle.Make(read(t, dir), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// TestRandomProgramsKeepTheirMeaning has the real preprocessor compare programs with their bundles.
func TestRandomProgramsKeepTheirMeaning(t *testing.T) {
	needCompiler(t)
	rapid.Check(t, func(r *rapid.T) {
		program := files{"main.cpp": drawLines(r, 0, 0)}
		for i := range headers {
			body := fmt.Sprintf("h%d\n", i)
			switch rapid.IntRange(0, 3).Draw(r, "protection") {
			case 0:
				body += drawLines(r, i+1, 0) // with no guard, it must be in no cycle of its own kind
			case 1:
				body = "#pragma once\n" + body + drawLines(r, 0, 0)
			default:
				body = fmt.Sprintf("#ifndef G%[1]d\n#define G%[1]d\n%s#endif\n", i, body+drawLines(r, 0, 0))
			}
			program[fmt.Sprintf("%d.h", i)] = body
		}
		dir := t.TempDir()
		program.write(r, dir)
		bundle, err := cbundle.Make(read(t, dir), true)
		if err != nil {
			r.Skip(err) // a guard that is undone may allow a cycle
		}
		flags := rapid.SampledFrom([][]string{nil, {"-DX"}, {"-DY"}, {"-DX", "-DY"}}).Draw(r, "flags")
		checkMeaning(r, dir, t.TempDir(), bundle.File, flags)
	})
}

const headers = 4

// drawLines makes lines that include the headers from first on.
func drawLines(r *rapid.T, first, depth int) string {
	conditions := []string{"if 0", "if 1", "ifdef X", "ifndef X", "if defined Y || !defined(X)", "if Y + 0", "if !(Y && defined G1)", "ifndef G2"}
	others := []string{"#define X 1", "#define Y 1", "#undef X", "#undef G3", "X Y"}
	var lines strings.Builder
	for range rapid.IntRange(1, 4-depth).Draw(r, "lines") {
		switch kind := rapid.IntRange(0, 5).Draw(r, "kind"); {
		case kind < 3 && first < headers:
			fmt.Fprintf(&lines, "#include \"%d.h\"\n", rapid.IntRange(first, headers-1).Draw(r, "header"))
		case kind < 5 && depth < 2:
			lines.WriteString("#" + rapid.SampledFrom(conditions).Draw(r, "condition") + "\n" + drawLines(r, first, depth+1))
			if next := rapid.SampledFrom([]string{"", "#else\n", "#elif defined Y\n"}).Draw(r, "branch"); next != "" {
				lines.WriteString(next + drawLines(r, first, depth+1))
			}
			lines.WriteString("#endif\n")
		default:
			lines.WriteString(rapid.SampledFrom(others).Draw(r, "line") + "\n")
		}
	}
	return lines.String()
}

// FuzzMake checks that no text breaks the bundler, and that a file with nothing to paste is printed as it is.
func FuzzMake(f *testing.F) {
	f.Add("#if !defined(A) || (1\n#include \"a.h\"\n#elif\n#endif\n#endif\nR\"x(", "#pragma once\n#else\n'\\")
	f.Add("int main() {}\r\n#if __has_include(<", "")
	f.Fuzz(func(t *testing.T, main, header string) {
		dir := t.TempDir()
		files{"main.cpp": main, "a.h": header}.write(t, dir)
		text := read(t, dir)
		bundle, err := cbundle.Make(text, false)
		if err == nil && !strings.ContainsAny(string(text.Entry.Data), "\\\"/.p") && string(bundle.File) != string(text.Written) {
			t.Errorf("%q became %q", main, bundle.File)
		}
	})
}
