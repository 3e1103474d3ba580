package build

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// goSolve returns a file that declares Solve on line 5. Solve reads n and then runs body, which is on line 8.
func goSolve(pkg, imports, body string) string {
	return fmt.Sprintf("package %s\n\nimport (\"fmt\"; \"io\"; %s)\n\nfunc Solve(in io.Reader, out io.Writer) {\n\tvar n int\n\tfmt.Fscan(in, &n)\n\t%s\n}\n", pkg, imports, body)
}

const (
	goDouble = "fmt.Fprintln(out, 2*n)"
	goMain   = "package main\n\nfunc main() { Solve() }\n"
	goLib    = "package lib\n\nfunc Double[T ~int](n T) T { return 2 * n }\n"
	goUseLib = "fmt.Fprintln(out, lib.Double(n))"
)

func TestGoBuilds(t *testing.T) {
	t.Parallel()
	runScenarios(t, newBuilder(t, ""), goPrograms())
}

func TestGoCompileErrors(t *testing.T) {
	t.Parallel()
	runScenarios(t, newBuilder(t, ""), goCompileErrors())
}

// goPrograms must build and run, whether the compiler is called directly or by `go build`.
func goPrograms() []scenario {
	return []scenario{
		{name: "awkward lone file", path: "-my @a_test.go", files: files{
			"-my @a_test.go": "\ufeff//go:build ignore\r\n\r\n" + strings.ReplaceAll(goSolve("main", "", goDouble), "\n", "\r\n"),
			"sibling.go":     "broken",
		}},
		{name: "problem folder with no module", path: "problems/1700 c", files: files{
			"problems/1700 c/solve.go":           goSolve("p", `"./lib"`, goUseLib),
			"problems/1700 c/clash.go":           "package p\nvar os, bufio, sync, len, debug int",
			"problems/1700 c/lib/lib.go":         goLib,
			"problems/1700 c/solve_test.go":      "broken",
			"problems/1700 c/gen.go":             "//go:build ignore\n\n" + goMain,
			"problems/1700 c/other_plan9.go":     "broken",
			"problems/1700 c/._solve.go":         "\x00",
			"problems/1700 c/a.cpp":              "broken",
			"problems/1700 c/solutions/dfs/a.go": "broken",
		}},
		{name: "main wins over Solve", path: "a.go", files: files{
			"a.go": goSolve("main", "", "panic(n)") + "func main() { fmt.Println(2) }",
		}},
		{name: "own and other modules, and embeds", path: "m/p", files: files{
			"m/go.mod":     "module example.com/m\ngo 1.22\nrequire example.com/one v0.0.0\nreplace example.com/one => ../one\n",
			"m/lib/lib.go": goLib,
			"m/p/solve.go": goSolve("p", `"embed"; "example.com/m/lib"; "example.com/one"`, `all, _ := d.ReadDir("d"); fmt.Fprintln(out, lib.Double(n)*one.One*len(all)*len(s))`) +
				"//go:embed d\nvar d embed.FS\n//go:embed \"a b.txt\"\nvar s string\n",
			"m/p/d/x": "", "m/p/d/_skipped": "", "m/p/a b.txt": "x",
			"one/go.mod": "module example.com/one\n", "one/one.go": "package one\nvar One = 1\n",
		}},
		{name: "alone with its own module, nested", path: "first", alone: true, files: files{
			"first/hw/go.mod": "module hw\ngo 1.999\n", "first/hw/main.go": goSolve("main", `"hw/lib"`, goUseLib), "first/hw/lib/lib.go": goLib,
		}},
		{name: "exit after writing", path: "a.go", files: files{"a.go": goSolve("p", `sys "os"`, goDouble+"; sys.Exit(0)")}},
		{name: "both ways to print", path: "a.go", files: files{"a.go": goSolve("p", "", "fmt.Fprint(out, 2*n); fmt.Println()")}},
		{name: "printing what writes", path: "a.go", files: files{"a.go": goSolve("p", "", `fmt.Printf("%s", func() string { fmt.Fprint(out, 2*n); return "\n" }())`)}},
		{name: "the language version of go.mod", files: files{
			"go.mod": "module m\ngo 1.21\n",
			"a.go":   goSolve("p", "", "var last *int; for i := 0; i < 2; i++ { last = &i }; fmt.Fprintln(out, *last)"),
		}},
		{name: "GODEBUG from the go line, godebug and go:debug", files: files{
			"go.mod": "module m\ngo 1.20\ngodebug randautoseed=0\n",
			"a.go": "//go:debug asynctimerchan=0\n" + goSolve("p", `"math/rand"; "time"`,
				"first := rand.Int(); rand.Seed(1); if first == rand.Int() && cap(time.After(0)) == 0 { "+goDouble+" }"),
		}},
		{name: "the oldest go line", files: files{"go.mod": "module m\ngo 1.0\n", "a.go": goSolve("p", "", goDouble)}},
		{name: "alone with a workspace of two language versions", path: "s", alone: true, files: files{
			"s/go.work":    "go 1.22\nuse (\n.\n./lib\n)\n",
			"s/go.mod":     "module m\ngo 1.22\n",
			"s/a.go":       goSolve("p", `"m/lib"`, "for range n { fmt.Fprintln(out, lib.Last()) }"),
			"s/lib/go.mod": "module m/lib\n",
			"s/lib/lib.go": "package lib\nfunc Last() int { var last *int; for i := 0; i < 2; i++ { last = &i }; return *last }\n",
		}},
		{name: "a go.work that does not use the module, which is in a dot folder", path: ".m/p", files: files{
			"go.work": "go 1.22\nuse ./other\n", ".m/go.mod": "module m\ngo 1.22\n", ".m/p/a.go": goSolve("p", `"m/lib"`, goUseLib), ".m/lib/lib.go": goLib,
		}},
		{name: "a go.work that is older than the module", files: files{
			"go.work": "go 1.18\nuse .\n", "go.mod": "module m\ngo 1.23\n", "a.go": goSolve("p", `"time"`, "fmt.Fprintln(out, 2*n+cap(time.After(0)))"),
		}},
		{name: "internal packages", path: "p", files: files{
			"go.mod": "module m\ngo 1.22\n", "p/internal/lib/lib.go": goLib, "p/a.go": goSolve("p", `"m/p/internal/lib"`, goUseLib),
		}},
		{name: "two packages of another module, and an embedded go.mod", path: "m", files: files{
			"m/go.mod":   "module m\ngo 1.22\nrequire example.com/one v0.0.0\nreplace example.com/one => ../one\n",
			"m/a.go":     goSolve("p", `_ "embed"; _ "example.com/one"; "example.com/one/lib"`, goUseLib) + "//go:embed go.mod\nvar s string\n",
			"one/go.mod": "module example.com/one\ngo 1.21\n", "one/one.go": "package one\nimport _ \"container/list\"\n", "one/lib/lib.go": goLib,
		}},
		{name: "a vendored module with a major version", files: files{
			"go.mod":                               "module m\ngo 1.22\nrequire example.com/one/v2 v2.1.0\n",
			"vendor/modules.txt":                   "# example.com/one/v2 v2.1.0\n## explicit; go 1.21\nexample.com/one/v2/lib\n",
			"vendor/example.com/one/v2/lib/lib.go": goLib,
			"a.go":                                 goSolve("p", `"example.com/one/v2/lib"`, goUseLib),
		}},
	}
}

// goCompileErrors must be refused, whether the compiler is called directly or by `go build`.
func goCompileErrors() []scenario {
	deep := strings.Repeat(strings.Repeat("d", 199)+"/", 4) + "lib"
	lone := func(name, source, fails string) scenario {
		return scenario{name: name, path: "a.go", files: files{"a.go": source}, fails: fails}
	}
	return []scenario{
		lone("type error", goSolve("p", "", "missing()"), "a.go:8:2: undefined: missing"),
		lone("syntax error", "package p\nfunc {\n", "a.go:2:6: syntax error"),
		lone("empty", "", "a.go:1:1: syntax error"),
		lone("wrong signature", "package p\n\nfunc Solve(n int) {}\n", "a.go:3: Solve has the wrong signature; write func Solve(in io.Reader, out io.Writer)"),
		lone("no entry point", "package p\ntype T int\nfunc (T) Solve() {}\nfunc (T) main() {}\n", "a.go: nothing to run"),
		lone("cgo", goSolve("p", `"C"`, ""), "a.go:3: cgo is not supported"),
		lone("unknown import", goSolve("p", `"fmtt"`, ""), `a.go:3: cannot import "fmtt"`),
		lone("import of a mere folder", goSolve("p", `"container"`, ""), `a.go:3: cannot import "container"`),
		lone("import of a pattern", goSolve("p", `"std"`, ""), `a.go:3: cannot import "std"`),
		lone("internal import", goSolve("p", `"internal/abi"`, ""), "internal to the standard library"),
		lone("import of a command", goSolve("p", `"cmd/gofmt"`, ""), "internal to the standard library"),
		lone("import for another machine", goSolve("p", `"syscall/js"`, ""), `a.go:3: cannot import "syscall/js"`),
		lone("unknown go:debug", "\n//go:debug nosuch=1\n"+goSolve("p", "", ""), `a.go:2: invalid //go:debug: unknown //go:debug setting "nosuch"`),
		lone("go:debug that is no text", "//go:debug panicnil=\xff\n"+goSolve("p", "", ""), "a.go:1: a GODEBUG setting must be"),
		lone("go:debug too long to link", "//go:debug panicnil="+strings.Repeat("1", 1<<18)+"\n"+goSolve("p", "", ""), "a.go:1: a GODEBUG setting must be"),
		lone("import of one of Go's own generators", goSolve("p", `"crypto/md5/_asm"`, ""), `a.go:3: cannot import "crypto/md5/_asm"`),
		lone("embed of nothing", "package p\n//go:embed x\nvar s string\n", "a.go:2: go:embed x matches no file"),
		{name: "a long path", fails: "more than 800 bytes", files: files{"a.go": goSolve("p", `_ "./`+deep+`"`, ""), deep + "/lib.go": goLib}},
		{name: "assembly", files: files{"a.go": goMain, "a.s": ""}, fails: "a.s: assembly is not supported"},
		{name: "two packages", files: files{"a.go": goSolve("p", "", ""), "gen.go": goMain}, fails: "gen.go:1: package main, but a.go is package p"},
		{name: "only tests", files: files{"a_test.go": goMain}, fails: "no Go file to build"},
		{name: "old language", files: files{"go.mod": "module m\ngo 1.21\n", "a.go": goSolve("p", "", "for range n {}")}, fails: "requires go1.22"},
		{name: "broken go.mod", files: files{"go.mod": "module m\ngo\n", "a.go": goMain}, fails: "go.mod:2"},
		{name: "unknown godebug", files: files{"go.mod": "module m\n\n\ngodebug nosuch=1\n", "a.go": goSolve("p", "", "")}, fails: `go.mod:4: unknown godebug "nosuch"`},
		{name: "a go line that is too new", alone: true, files: files{"go.mod": "module m\ngo 1.999\nnovelty x\n", "a.go": goSolve("p", "", "missing()")}, fails: "go.mod asks for go1.999"},
		{name: "relative import in a module", files: files{"go.mod": "module m\n", "a.go": goSolve("p", `"./lib"`, ""), "lib/lib.go": goLib}, fails: `write "m/lib"`},
		{name: "relative import from a single file", path: "a.go", alone: true, files: files{"a.go": goSolve("p", `"./lib"`, ""), "lib/lib.go": goLib}, fails: "the submission is a single file"},
		{name: "missing folder", files: files{"go.mod": "module m\n", "a.go": goSolve("p", `"m/lob"`, "")}, fails: "there is no folder lob"},
		{name: "module not required", files: files{"go.mod": "module m\ngo 1.22\n", "a.go": goSolve("p", `"example.com/x"`, "")}, fails: `a.go:3: cannot import "example.com/x"`},
		{name: "cycle", files: files{"go.mod": "module m\n", "a.go": goSolve("p", `"m/b"`, ""), "b/b.go": "package b\nimport \"m\""}, fails: "b/b.go:2: importing \"m\" makes a cycle"},
		{name: "error in a library", files: files{"go.mod": "module m\n", "a.go": goSolve("p", `"m/b"`, ""), "b/b.go": "package b\nvar x = y"}, fails: "b/b.go:2:9: undefined: y"},
		{name: "alone cannot import the reference", path: "class/second", alone: true, fails: `cannot import "m/ref"`, files: files{
			"go.mod": "module m\n", "ref/a.go": goLib, "class/second/a.go": goSolve("p", `"m/ref"`, ""),
		}},
		{name: "alone cannot import through a link", path: "second", alone: true, fails: "outside the submission", files: files{
			"ref/a.go": goLib, "second/go.mod": "module m\n", "second/ref": "-> ../ref", "second/a.go": goSolve("p", `"m/ref"`, ""),
		}},
		{name: "alone cannot import through a workspace", path: "second", alone: true, fails: `cannot import "ref"`, files: files{
			"ref/go.mod": "module ref\n", "ref/a.go": goLib,
			"second/go.work": "use .\nuse ../ref\n", "second/go.mod": "module m\n", "second/a.go": goSolve("p", `"ref"`, ""),
		}},
		{name: "a case as go.work", fails: "go.work: a case file", files: files{
			"go.mod": "module m\n", "a.go": goSolve("p", "", ""), "go.work": "-> 1.ans", "1.ans": "SECRET",
		}},
		{name: "embedded case", path: "a.go", fails: "x.txt: a case file", files: files{
			"a.go": "package p\n//go:embed x.txt\nvar s string\n", "x.txt": "-> 1.ans", "1.ans": "SECRET",
		}},
	}
}

func TestGoFolderNamedLikeAGeneratedFile(t *testing.T) {
	t.Parallel()
	dir := files{"a.go": goSolve("p", `_ "./judge-generated-main.go"`, ""), "judge-generated-main.go/lib.go": goLib}.write(t)
	wantIn(t, compileError(t, newBuilder(t, ""), Source{Path: dir}), "rename the folder")
}

func TestFilesOfGoModulesInOtherFolders(t *testing.T) {
	t.Parallel()
	dir := files{
		"m/go.work": "use .\nuse ../two\n", "m/go.mod": "module m\nrequire one v0.0.0\nreplace one => ../one\n", "m/a.go": goSolve("p", `"one"`, ""),
		"one/go.mod": "module one\n", "one/one.go": "package one\nimport \"two/lib\"\n", "one/unused/a.go": goLib,
		"two/go.mod": "module two\n", "two/lib/lib.go": "broken",
	}.write(t)
	got, err := newBuilder(t, "").Files(Source{Path: filepath.Join(dir, "m")})
	must(t, err)
	slices.Sort(got)
	want := "/m/a.go /m/go.mod /m/go.work /one/one.go /two/lib/lib.go"
	if got := strings.ReplaceAll(strings.Join(slices.Compact(got), " "), dir, ""); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGoHarness(t *testing.T) {
	t.Parallel()
	body := `fmt.Fprintln(out, "before"); if n == 0 { panic("boom") }; fmt.Fscan(in, &n); fmt.Fprintln(out, n)`
	path := filepath.Join(files{"a.go": goSolve("p", "", body)}.write(t), "a.go")
	program := mustBuild(t, newBuilder(t, ""), Source{Path: path})

	t.Run("a panic flushes and names the user's line", func(t *testing.T) {
		stdout, outcome := run(t, program, testMemory, "0\n")
		if stdout != "before\n" || outcome.ExitCode != 2 || program.OutOfMemory(outcome) {
			t.Errorf("got %q and %+v", stdout, outcome)
		}
		trace := program.Localize(string(outcome.Stderr))
		wantIn(t, trace, "panic: boom", path+":8")
		wantNotIn(t, trace, "judge-generated", "main.main")
	})
	t.Run("a read flushes", func(t *testing.T) {
		stdin, answers, err := os.Pipe()
		must(t, err)
		defer stdin.Close()
		questions, stdout, err := os.Pipe()
		must(t, err)
		defer questions.Close()
		heard := make(chan string)
		go func() {
			fmt.Fprintln(answers, 1)
			question, _ := bufio.NewReader(questions).ReadString('\n')
			answers.Close()
			heard <- question
		}()
		cmd := program.Command(testMemory)
		cmd.Stdin, cmd.Stdout = stdin, stdout
		outcome := supervise(t, program, cmd)
		stdout.Close()
		if question := <-heard; question != "before\n" || outcome.ExitCode != 0 {
			t.Errorf("got %q and %+v", question, outcome)
		}
	})
}
