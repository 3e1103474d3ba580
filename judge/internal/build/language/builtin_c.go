package language

import (
	"bytes"
	"context"
	"path/filepath"
	"regexp"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const cStub = `#include <stdio.h>

static void solve(void) {
}

int main(void) {
    int t;
    if (scanf("%d", &t) != 1) return 1;
    while (t--) solve();
}
`

const cppStub = `#include <bits/stdc++.h>
using namespace std;

void solve() {
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) solve();
}
`

func (builtin) C() Descriptor {
	return Descriptor{
		Name:          "c",
		Order:         2,
		Extensions:    ".c",
		Compile:       "gcc -std=gnu17 -O2 -pipe -DONLINE_JUDGE -o {binary} {source} -lm",
		Run:           "{binary}",
		Native:        true,
		Tools:         []toolchain.Spec{{Command: "gcc", Install: "GCC (apt install gcc)"}},
		TrialProgram:  "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }\n",
		Stub:          cStub,
		Generated:     []string{"CMakeFiles"},
		FindsMain:     true,
		Scanner:       scanC,
		Arrange:       arrangeC,
		StartUp:       nativeStartUp,
		ReadCrashLine: readCCrashLine,
	}
}

// CPP describes C++ by its differences from C.
func (b builtin) CPP() Descriptor {
	d := b.C()
	d.Name, d.Order, d.Extensions = "cpp", 3, ".cpp .cc .cxx .c++ .C"
	d.Compile = "g++ -std=gnu++20 -O2 -pipe -DONLINE_JUDGE -o {binary} {source}"
	d.Tools = []toolchain.Spec{{Command: "g++", Install: "GCC (apt install g++)"}}
	d.TrialProgram = "#include <cstdio>\nint main() { return std::puts(\"ok\") < 0; }\n"
	d.Stub = cppStub
	d.Runtime.OutOfMemory = []string{"std::bad_alloc"}
	return d
}

// scanC follows every #include, even one in a comment or a dead branch, because a spare header does no harm.
// A name in <> is looked for only in the submission's include folders.
func scanC(s *Submission, file *snapshot.File, yield func(reference) bool) {
	directive := regexp.MustCompile(`(?:#\s*(?:include|import|(embed))|__has_include\s*\()(?:\s|/\*.*?\*/)*(["<])([^">]+)[">]`)
	for line := range bytes.Lines(bytes.ReplaceAll(file.Data, []byte("\\\n"), nil)) {
		if !bytes.ContainsRune(line, '#') {
			continue
		}
		for groups := range matches(directive, line, line) {
			isEmbed, isQuoted, name := groups[1] != "", groups[2] == `"`, groups[3]
			dirs := s.Snap.Include
			if isQuoted {
				dirs = append([]string{filepath.Dir(file.Origin)}, dirs...)
			}
			for _, dir := range dirs {
				if !yield(reference{path: pathIn(dir, name), isData: isEmbed}) {
					return
				}
			}
		}
	}
}

// arrangeC compiles all the sources that no other source includes, and leaves it to the linker to find main.
func arrangeC(s *Submission) (Plan, error) {
	units := filter(s.own, func(file *snapshot.File) bool { return !s.referred[file] })
	if len(units) == 0 {
		units = s.own
	}
	plan := compileTogether(units)
	plan.Prepare = func(_ context.Context, at stage.Dir, script *stage.Script) error {
		var dirs []string
		for _, dir := range s.Snap.Include {
			dirs = append(dirs, filepath.Join(at.Src(), s.Snap.Name(dir)))
		}
		if len(dirs) > 0 {
			script.Env = append(script.Env, "CPATH="+strings.Join(dirs, string(filepath.ListSeparator)))
		}
		return nil
	}
	return plan, nil
}

// readCCrashLine recognizes an uncaught exception, and a failed assertion, which begins with the name of the binary.
func readCCrashLine(line string) string {
	if at := strings.Index(line, "terminate called"); at >= 0 {
		return line[at:]
	}
	if before, _, ok := strings.Cut(line, ": Assertion "); ok {
		return line[max(0, strings.LastIndex(before, stage.BinaryName+": ")):]
	}
	return ""
}
