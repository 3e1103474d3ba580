package build

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A smallLibrary stands in for the system's headers, which take seconds to precompile.
// Its bits/stdc++.h has a function that returns a digit, and is in a folder with a space in its name.
type smallLibrary struct {
	*Builder
	dir string
}

func newSmallLibrary(t *testing.T, compiler string) smallLibrary {
	need(t, compiler)
	dir := filepath.Join(files{
		"a b/bits/stdc++.h": "#include <digit>\nextern \"C\" int printf(const char *, ...);\n",
	}.write(t), "a b")
	l := smallLibrary{newBuilder(t, fmt.Sprintf(`cpp.compile = [%q, "-O2", %q, "-o", "{binary}", "{source}", "-lm"]`, compiler, "-isystem"+dir)), dir}
	l.options.Precompiler = &Precompiler{}
	l.setDigit(t, 1, time.Unix(1e9, 0))
	return l
}

// setDigit rewrites the library. If its time stays the same, nothing can tell, and a precompiled header keeps the old digit.
func (l smallLibrary) setDigit(t *testing.T, digit int, modified time.Time) {
	const header = "#ifndef _DIGIT\n#define _DIGIT\n#ifndef EXTRA\n#define EXTRA 0\n#endif\ninline int digit() { return %d + EXTRA; }\n#endif\n"
	files{"digit": fmt.Sprintf(header, digit)}.writeTo(t, l.dir)
	must(t, os.Chtimes(filepath.Join(l.dir, "digit"), modified, modified))
}

const printsDigit = "#include <bits/stdc++.h>\nint main() { printf(\"%d\", digit()); }\n"

// build builds main.cpp among the files, with their folder lib for headers. A comment keeps it out of the cache.
func (l smallLibrary) build(t *testing.T, f files) *Program {
	t.Helper()
	f["lib/.keep"] = ""
	f["main.cpp"] += fmt.Sprintln("//", time.Now().UnixNano())
	dir := f.write(t)
	return mustBuild(t, l.Builder, Source{Path: filepath.Join(dir, "main.cpp"), Include: []string{filepath.Join(dir, "lib")}})
}

// finish precompiles what is waiting, and reports whether anything was.
func (l smallLibrary) finish(t *testing.T) (began bool) {
	l.options.Precompiler.Finish(t.Context(), func(string) { began = true })
	return began
}

func (l smallLibrary) precompiled(t *testing.T) []string {
	found, err := filepath.Glob(filepath.Join(l.options.CacheDir, "*", "*", "out", "*.gch"))
	must(t, err)
	return found
}

// precompile leaves the digit 1 in the precompiled header, and 2 in the library.
func (l smallLibrary) precompile(t *testing.T) {
	t.Helper()
	wantOutput(t, l.build(t, files{"main.cpp": printsDigit}), "", "1")
	if len(l.precompiled(t)) > 0 {
		t.Fatal("the first build waited for its header to be precompiled")
	}
	if !l.finish(t) || len(l.precompiled(t)) != 1 {
		t.Fatal("the header was not precompiled")
	}
	l.setDigit(t, 2, time.Unix(1e9, 0))
}

func TestPrecompiledHeaderIsUsedOnlyWhereItMeansTheSame(t *testing.T) {
	t.Parallel()
	l := newSmallLibrary(t, "g++")
	l.precompile(t)
	usesTemplate := strings.Replace(printsDigit, "<bits/stdc++.h>", "<mine.h>", 1)
	for _, test := range []struct {
		name  string
		files files
		want  string
	}{
		{"first", files{"main.cpp": "/* a */ // b\n" + printsDigit}, "1"},
		{"first in the first header", files{"main.cpp": usesTemplate, "lib/mine.h": "#pragma once\n#include <bits/stdc++.h>\n"}, "1"},
		{"after a macro", files{"main.cpp": "#define EXTRA 5\n" + printsDigit}, "7"},
		{"after a macro in the first header", files{"main.cpp": usesTemplate, "lib/mine.h": "#ifndef EXTRA\n#define EXTRA 1\n#include <bits/stdc++.h>\n#endif\n"}, "3"},
		{"after a pragma", files{"main.cpp": "#pragma GCC optimize(\"Ofast\")\n" + printsDigit}, "2"},
		{"the user's own of that name", files{"main.cpp": printsDigit, "lib/bits/stdc++.h": "#include <cstdio>\nint digit() { return 8; }\n"}, "8"},
		{"the user's own, named like one in a sub-folder", files{"main.cpp": printsDigit + "#include <stdc++.h>\n", "lib/stdc++.h": ""}, "1"},
		{"the user's own in place of a part", files{"main.cpp": printsDigit + "#include <digit>\n", "lib/digit": "#pragma once\nint digit() { return 9; }\n"}, "9"},
	} {
		t.Run(test.name, func(t *testing.T) { wantOutput(t, l.build(t, test.files), "", test.want) })
	}
	if l.finish(t) {
		t.Error("the header was precompiled twice")
	}
}

func TestUpgradedLibraryIsPrecompiledAgain(t *testing.T) {
	t.Parallel()
	l := newSmallLibrary(t, "g++")
	l.precompile(t)
	l.setDigit(t, 3, time.Unix(1.1e9, 0))
	wantOutput(t, l.build(t, files{"main.cpp": printsDigit}), "", "3")
	l.finish(t)
	l.setDigit(t, 4, time.Unix(1.1e9, 0))
	wantOutput(t, l.build(t, files{"main.cpp": printsDigit}), "", "3")
}

func TestDamagedPrecompiledHeaderIsNoCompileError(t *testing.T) {
	t.Parallel()
	l := newSmallLibrary(t, "g++")
	l.precompile(t)
	path := l.precompiled(t)[0]
	info, err := os.Stat(path)
	must(t, err)
	intact, err := os.ReadFile(path)
	must(t, err)
	for _, kept := range []int{0, len(intact) / 2} {
		damaged := append(intact[:kept:kept], strings.Repeat("\xff", len(intact)-kept)...)
		must(t, os.WriteFile(path, damaged, 0o644))
		must(t, os.Chtimes(path, info.ModTime(), info.ModTime())) // so that the cache does not notice
		wantOutput(t, l.build(t, files{"main.cpp": printsDigit}), "", "2")
	}
}

func TestCompileErrorIsTheSameWithAPrecompiledHeader(t *testing.T) {
	t.Parallel()
	l := newSmallLibrary(t, "g++")
	src := Source{Path: filepath.Join(files{"a.cpp": "\n#include <bits/stdc++.h>\nint main() { digit(1); }\n"}.write(t), "a.cpp")}
	plain := compileError(t, l.Builder, src)
	wantIn(t, plain, "a.cpp:2:")
	if !l.finish(t) {
		t.Fatal("the header was not precompiled")
	}
	if got := compileError(t, l.Builder, src); got != plain {
		t.Errorf("got\n%s\nwant\n%s", got, plain)
	}
}

func TestHeaderThatCannotBePrecompiledIsNotTriedAgain(t *testing.T) {
	t.Parallel()
	l := newSmallLibrary(t, "g++")
	files{"digit": "#error broken\n"}.writeTo(t, l.dir)
	for _, want := range []bool{true, false} {
		compileError(t, l.Builder, Source{Path: filepath.Join(files{"a.cpp": printsDigit}.write(t), "a.cpp")})
		if tried := l.finish(t); tried != want {
			t.Errorf("tried is %t, want %t", tried, want)
		}
	}
}

func TestPrecompilingAtOnce(t *testing.T) {
	t.Parallel()
	l := newSmallLibrary(t, "g++")
	l.options.Precompiler.AtOnce = true
	wantOutput(t, l.build(t, files{"main.cpp": printsDigit}), "", "1")
	if len(l.precompiled(t)) > 0 {
		t.Fatal("the first build waited for its header to be precompiled")
	}
	wantOutput(t, l.build(t, files{"main.cpp": printsDigit}), "", "1")
	l.setDigit(t, 2, time.Unix(1e9, 0))
	wantOutput(t, l.build(t, files{"main.cpp": printsDigit}), "", "1")
	if l.finish(t) {
		t.Error("the header was precompiled twice")
	}
}
