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
	const compile = "gcc -std=gnu17 -O2 -pipe -DONLINE_JUDGE -o {binary} {source} -lm"
	return Descriptor{
		Name:          "c",
		Order:         2,
		Extensions:    ".c",
		Compile:       compile,
		Run:           "{binary}",
		Native:        true,
		Tools:         []toolchain.Spec{{Command: "gcc", Install: "GCC (apt install gcc)"}},
		TrialProgram:  "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }\n",
		Stub:          cStub,
		Generated:     []string{"CMakeFiles"},
		FindsMain:     true,
		Scanner:       scanC,
		Arrange:       arrangeC,
		Syntax:        cSyntax,
		StartUp:       nativeStartUp,
		ReadCrashLine: readCCrashLine,

		// Without this flag, a function that is only declared inline links only if it is optimized.
		DebugCommand:     sanitized(compile, "-fgnu89-inline"),
		IncludeVariables: []string{"CPATH", "C_INCLUDE_PATH"},
	}
}

// CPP describes C++ by its differences from C.
func (b builtin) CPP() Descriptor {
	d := b.C()
	d.Name, d.Order, d.Extensions = "cpp", 3, ".cpp .cc .cxx .c++ .C"
	d.Compile = "g++ -std=gnu++20 -O2 -pipe -DONLINE_JUDGE -o {binary} {source}"
	d.Tools = []toolchain.Spec{{Command: "g++", Install: "GCC (apt install g++)"}}
	d.TrialProgram = "#include <cstdio>\nint main() { return std::puts(\"ok\") < 0; }\n"
	d.Stub, d.Arrange, d.Syntax = cppStub, arrangeCPP, cppSyntax
	d.DebugCommand = sanitized(d.Compile, "-D_GLIBCXX_DEBUG", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG")
	d.IncludeVariables = []string{"CPATH", "CPLUS_INCLUDE_PATH"}
	d.Runtime.OutOfMemory = []string{"std::bad_alloc"}
	return d
}

func cSyntax() *Syntax {
	return &Syntax{
		quotes:   append(slashComments(), quote{open: `R"`, close: `"`, delimited: true}, lineString(`"`), lineString("'")),
		Macros:   true,
		Types:    strings.Fields("void char short int long unsigned signed float double bool auto size_t int64_t uint64_t FILE string"),
		Spelling: map[string]string{"true": "1", "false": "0"},
		Harmless: []string{
			"assert|static_assert|setvbuf|freopen|sizeof ()", "exit ( CONST )", "fprintf ( stderr REST",
			"if ( scanf () !=|< REST", "scanf () @==|!= @EXPR", "sizeof () @*", "@* sizeof",
		},
		Sizes: []string{
			"DECLARED [ @EXPR ]", "DECLARED [] [ @EXPR ]", "DECLARED [] [] [ @EXPR ]",
			"calloc ( @EXPR ,", "malloc ( @TERM * sizeof", "malloc ( sizeof () * @TERM )",
		},
		Starts: threePartStarts(), Ends: []string{threePartEnd},
		Resets:      []string{"memset|bzero ()"},
		NoStatement: "(void)0",
		Keeps: []Keep{
			{Pattern: "TYPE NAME = CONST", Text: "static TYPE NAME = CONST"},
			{Pattern: "TYPE NAME [ CONST ] = {}", Text: "static TYPE NAME[CONST] = {}"},
		},
		Integers: Integers{
			Wide:     []Rewrite{{"long long int", "int"}, {"long long", "int"}, {"long int", "int"}, {"int64_t|long", "int"}, {"uint64_t", "unsigned"}, {"__int128|__int128_t", "long long"}},
			Suffixes: map[string]string{"LL": "", "ll": "", "L": "", "ULL": "U", "ull": "u"},
			Converts: true, ConvertsDown: true,
			Truncate: "(TYPE)(signed)(EXPR)", // int may be a macro for long long
		},
	}
}

func cppSyntax() *Syntax {
	s := cSyntax()
	s.Generics = true
	s.Harmless = append(s.Harmless, "sync_with_stdio|tie|reserve|setprecision|precision ( CONST )", ". reserve ()", "cerr|clog REST", "using namespace REST",
		"@- NAME . begin", "lower_bound|upper_bound|min_element|max_element|unique|find () @-")
	s.Sizes = append(s.Sizes, "DECLARED|vector|deque ( @EXPR", "vector <> ( @EXPR", ". resize|assign ( @EXPR", "new TYPE [ @EXPR ]")
	s.Resets = append(s.Resets, "NAME . clear|reset ()", "NAME [] . clear ()", "fill|fill_n ()", "std :: fill|fill_n|memset ()", "NAME . fill ()")
	s.Rewrites = []Rewrite{{". @assign ( EXPR , CONST )", "resize"}}
	s.Keeps = append(s.Keeps,
		Keep{Pattern: "TYPE|vector NAME ()", Text: "static TYPE NAME; NAME.resize()"},
		Keep{Pattern: "TYPE NAME {}", Text: "static TYPE NAME{}"},
		Keep{Pattern: "TYPE NAME", Text: "static TYPE NAME"})
	return s
}

// scanC follows every #include, even one in a comment or a dead branch, because a spare header does no harm.
func scanC(s *Submission, file *snapshot.File, yield func(reference) bool) {
	directive := regexp.MustCompile(`(?:#\s*(?:include|import|(embed))|__has_include\s*\()(?:\s|/\*.*?\*/)*(["<])([^">]+)[">]`)
	for line := range bytes.Lines(bytes.ReplaceAll(file.Data, []byte("\\\n"), nil)) {
		if !bytes.ContainsRune(line, '#') {
			continue
		}
		for groups := range matches(directive, line, line) {
			isEmbed, isQuoted, name := groups[1] != "", groups[2] == `"`, groups[3]
			for _, dir := range s.headerFolders(file, isQuoted) {
				if !yield(reference{path: pathIn(dir, name), isData: isEmbed}) {
					return
				}
			}
		}
	}
}

// headerFolders returns the user's folders in which an #include in file looks for a header, in order.
func (s *Submission) headerFolders(file *snapshot.File, isQuoted bool) []string {
	if isQuoted {
		return append([]string{filepath.Dir(file.Origin)}, s.Snap.Include...)
	}
	return s.Snap.Include
}

// ownHeader returns the file of the build that an #include in from means, or nil if it means one of the system's.
func (s *Submission) ownHeader(from *snapshot.File, name string, isQuoted bool) *snapshot.File {
	for _, dir := range s.headerFolders(from, isQuoted) {
		if path := pathIn(dir, name); s.Snap.Has(path) {
			file, _ := s.Snap.Read(path) // it has been read already
			return file
		}
	}
	return nil
}

// isGNUStyle reports whether a command starts GCC or Clang, under a name such as g++-14 or x86_64-linux-gnu-cc.
func isGNUStyle(command Command) bool {
	return regexp.MustCompile(`(^|-)(g?cc|[gc]\+\+|clang(\+\+)?)(-[\d.]+)?(\.exe)?$`).MatchString(filepath.Base(command.Tool()))
}

// arrangeCPP is arrangeC, and lets a program of one unit have its first header precompiled.
func arrangeCPP(s *Submission) (Plan, error) {
	s.sparePolicyContainers()
	plan, err := arrangeC(s)
	if err == nil && len(plan.Batches[0]) == 1 {
		plan.Prelude = findPrelude(s, plan.Entry)
	}
	return plan, err
}

// arrangeC compiles all the sources that no other source includes, and leaves it to the linker to find main.
func arrangeC(s *Submission) (Plan, error) {
	units := filter(s.own, func(file *snapshot.File) bool { return !s.referred[file] })
	if len(units) == 0 {
		units = s.own
	}
	plan := compileTogether(units)
	plan.Prepare = func(_ context.Context, at stage.Dir, script *stage.Script) error {
		s.passIncludeFolders(at, script)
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
