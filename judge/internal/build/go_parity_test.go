package build

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A goModule is a tree of files in which the folder m holds the main package.
type goModule struct {
	name    string
	files   files
	refused bool // by `go build`; this guards against a row that fails for a slip of the pen
}

// goPrints returns a main package that prints the values of expressions.
func goPrints(imports, expressions string) string {
	return fmt.Sprintf("package main\nimport (\"fmt\"; %s)\nfunc main() { fmt.Println(%s) }\n", imports, expressions)
}

// goProbes returns a file whose function Probes tells which language version and which GODEBUG settings are in force.
func goProbes(pkg string) string {
	return "package " + pkg + `
import ("math/rand"; "time")
func Probes() (probes [4]interface{}) {
	var last *int
	for i := 0; i < 2; i++ { last = &i }
	rand.Seed(7)
	probes = [4]interface{}{*last, rand.Int() == rand.New(rand.NewSource(7)).Int(), cap(time.After(0))}
	defer func() { probes[3] = recover() }()
	panic(nil)
}
`
}

// goAnnounces returns a file that prints word when its package is initialised.
func goAnnounces(pkg, word string) string {
	return fmt.Sprintf("package %s\nimport \"fmt\"\nfunc init() { fmt.Println(%q) }\n", pkg, word)
}

func goSettingsModules() []goModule {
	probing := func(name, goMod, comments string) goModule {
		return goModule{name: name, files: files{"m/go.mod": goMod, "m/a.go": comments + goPrints("", "Probes()"), "m/b.go": goProbes("main")}}
	}
	refused := func(m goModule) goModule { m.refused = true; return m }
	return []goModule{
		probing("go 1.21", "module m\ngo 1.21\n", ""),
		probing("no go line", "module m\n", ""),
		probing("go:debug overrides godebug", "module m\ngo 1.24.0\ntoolchain go1.24.1\ngodebug (\npanicnil=1\nrandseednop=1\n)\n", "//go:debug randseednop=0\n"),
		probing("godebug default", "module m\ngo 1.24\ngodebug default=go1.22\n", ""),
		refused(probing("a repeated go:debug", "module m\ngo 1.24\n", "//go:debug panicnil=1\n//go:debug panicnil=1\n")),
		refused(probing("a go:debug with no value", "module m\ngo 1.24\n", "//go:debug\n")),
		refused(probing("an unknown godebug", "module m\ngo 1.24\ngodebug nosuch=1\n", "")),
		refused(probing("an unknown line in go.mod", "module m\ngo 1.24\nrequires x v1.0.0\n", "")),
		{name: "generics with no go line", refused: true, files: files{"m/go.mod": "module m\n", "m/a.go": goPrints("", "") + "type T[E any] []E"}},
		{name: "Solve, a version for one file, and go:debug where it does not count", files: files{
			"m/go.mod":     "module m\ngo 1.23\n",
			"m/a.go":       "//go:debug panicnil=1\n" + goSolve("main", `"m/lib"`, "fmt.Fprintln(out, Probes(), lib.Probes())") + "//go:debug randseednop=1\n",
			"m/b.go":       "//go:build go1.21\n\n" + goProbes("main"),
			"m/main.go":    "//go:build withmain\n\npackage main\nimport \"os\"\nfunc main() { Solve(os.Stdin, os.Stdout) }\n",
			"m/lib/lib.go": "//go:debug asynctimerchan=1\n" + goProbes("lib"),
		}},
		{name: "go.work overrides go.mod", files: files{
			"go.work":    "go 1.23\ngodebug asynctimerchan=1\nuse ./m\nuse ./lib\n",
			"m/go.mod":   "module m\ngo 1.22\ngodebug panicnil=1\n",
			"m/a.go":     goPrints(`"m/lib"`, "Probes(), lib.Probes()"),
			"m/b.go":     goProbes("main"),
			"lib/go.mod": "module m/lib\ngo 1.21\n", "lib/lib.go": goProbes("lib"),
		}},
	}
}

func goFileModules() []goModule {
	tagged := files{"m/go.mod": "module m\ngo 1.22\n", "m/a.go": goPrints("", ""), "m/doc.go": "package documentation\n"}
	for i, constraint := range []string{
		"amd64.v1", "amd64.v2", "arm64.v8.0", "goexperiment.regabiargs", "goexperiment.arenas", "unix", "cgo", "!cgo", "gc", "gccgo",
		"go1.21", "go1.999", "ignore", "race", runtime.GOOS + " && !" + runtime.GOARCH,
	} {
		tagged[fmt.Sprintf("m/tag%d.go", i)] = "//go:build " + constraint + "\n\n" + goAnnounces("main", constraint)
	}
	for _, name := range []string{"b_linux", "b_windows", "b_unix", "b_amd64", "b_linux_arm64", "b_linux_test", "plan9", "_b", "B"} {
		tagged["m/"+name+".go"] = goAnnounces("main", name)
	}
	tagged["m/old.go"] = "// +build ignore\n\n" + goAnnounces("main", "+build")
	tagged["m/b_plan9.s"], tagged["m/b.cpp"] = "broken", "broken"

	const walk = `
//go:embed %s
var embedded embed.FS
func list() (all []string) {
	fs.WalkDir(embedded, ".", func(path string, _ fs.DirEntry, _ error) error {
		data, _ := embedded.ReadFile(path)
		all = append(all, fmt.Sprintf("%%s=%%q", path, data))
		return nil
	})
	return all
}
`
	embedding := func(name, patterns string, refused bool) goModule {
		return goModule{name: name, refused: refused, files: files{
			"m/go.mod": "module m\r\ngo 1.22\r\n", "m/a.go": goPrints(`"embed"; "io/fs"`, "list()") + fmt.Sprintf(walk, patterns),
			"m/b.go": "package main\r\n", "m/d/x": "x", "m/d/_y": "y", "m/d/link": "-> x", "m/d/sub/go.mod": "module sub\n", "m/d/sub/z": "z",
			"m/e/_y": "y", "m/e/.git/config": "", "m/odd/a'b": "",
		}}
	}
	return []goModule{
		{name: "build constraints and file names", files: tagged},
		{name: "a broken constraint", refused: true, files: files{"m/go.mod": "module m\n", "m/a.go": "//go:build linux &&\n\n" + goPrints("", "")}},
		embedding("embeds", "d all:e d/x b.go go.mod", false),
		embedding("an embedded link", "d/link", true),
		embedding("an embed from another module", "d/sub/z", true),
		embedding("an embedded folder with nothing to embed", "[de]", true),
		embedding("an embedded file with an odd name", "odd", true),
	}
}

func goImportModules() []goModule {
	const (
		requireRemote = "module m\ngo 1.22\nrequire example.com/one v0.0.0\n"
		requireOne    = requireRemote + "replace example.com/one => ../one\n"
	)
	refusing := func(name, goMod, path string, more files) goModule {
		more["m/go.mod"], more["m/a.go"] = goMod, goPrints(fmt.Sprintf("_ %q", path), "")
		return goModule{name, more, true}
	}
	return []goModule{
		{name: "a module named like a standard folder, and the order of initialisation", files: files{
			"m/go.mod":            "module container\ngo 1.22\n",
			"m/a.go":              goPrints(`"container/list"; _ "container/z"; _ "container/internal/b"; _ "container/a"`, "list.New().Len()"),
			"m/list/notes.txt":    "",
			"m/a/a.go":            goAnnounces("a", "a"),
			"m/a/imports.go":      "package a\nimport _ \"container/y\"\n",
			"m/internal/b/b.go":   goAnnounces("b", "b"),
			"m/y/y.go":            goAnnounces("y", "y"),
			"m/z/z.go":            goAnnounces("z", "z"),
			"m/z/another_test.go": "package z_test\n",
		}},
		{name: "replaced modules, one nested and one that imports the main module", files: files{
			"m/go.mod":     requireOne + "require m/sub v0.0.0\nreplace m/sub => ./sub\nrequire tool v0.0.0\nreplace tool => ../tool\n",
			"m/a.go":       goPrints(`_ "example.com/one"; _ "m/lib"; "m/sub"; _ "tool/x"`, "sub.Probes()"),
			"m/lib/lib.go": goAnnounces("lib", "lib") + "func F() int { return 1 }\n",
			"m/sub/go.mod": "module m/sub\n", "m/sub/sub.go": goProbes("sub"),
			"one/go.mod": "module example.com/one\n", "one/one.go": "package one\nimport \"m/lib\"\nvar One = lib.F()\n",
			"tool/go.mod": "module tool\n", "tool/x/x.go": goAnnounces("x", "x"),
		}},
		refusing("a nested module", "module m\n", "m/sub/lib", files{"m/sub/go.mod": "module m/sub\n", "m/sub/lib/lib.go": "package lib\n"}),
		refusing("another folder's internal package", "module m\n", "m/p/internal", files{"m/p/internal/lib.go": "package lib\n"}),
		refusing("another module's internal package", requireOne, "example.com/one/internal/lib",
			files{"one/go.mod": "module example.com/one\n", "one/internal/lib/lib.go": "package lib\n"}),
		refusing("a package by its path in vendor", "module m\n", "m/p/vendor/lib", files{"m/p/vendor/lib/lib.go": "package lib\n"}),
		refusing("a program", "module m\n", "m/p", files{"m/p/p.go": goPrints("", "")}),
		refusing("a package that is standard too", "module container\n", "container/list", files{"m/list/list.go": "package list\n"}),
		refusing("a package that two modules have", "module m\n", "m/lib", files{
			"go.work": "go 1.22\nuse ./m\nuse ./lib\n", "m/lib/lib.go": "package lib\n", "lib/go.mod": "module m/lib\n", "lib/lib.go": "package lib\n",
		}),
		refusing("no go.sum entry", requireRemote, "example.com/one", files{}),
		refusing("a broken go.sum", requireRemote, "example.com/one", files{"m/go.sum": "x y\n"}),
		refusing("an outdated vendor folder", requireRemote, "example.com/one", files{"m/vendor/modules.txt": ""}),
		refusing("a missing replacement", requireOne, "example.com/one", files{}),
		refusing("a replacement with no go.mod", requireOne, "example.com/one", files{"one/one.go": "package one\n"}),
		refusing("a syntax error in another module", requireOne, "example.com/one", files{"one/go.mod": "module example.com/one\n", "one/one.go": "packag"}),
		refusing("an outdated go.mod", requireOne, "example.com/one", files{"one/go.mod": "module example.com/one\ngo 1.24\n", "one/one.go": "package one\n"}),
		refusing("an error deep in another module", requireOne, "example.com/one", files{
			"one/go.mod": "module example.com/one\n", "one/one.go": "package one\nimport _ \"example.com/one/lib\"\n", "one/lib/lib.go": "package lib\nvar x = y\n",
		}),
		refusing("the package builtin", "module m\n", "builtin", files{}),
	}
}

// TestGoAgreesWithGoBuild checks that the judge and `go build` accept the same modules, and that the two programs
// print the same.
func TestGoAgreesWithGoBuild(t *testing.T) {
	t.Parallel()
	b := newBuilder(t, "")
	for _, modules := range [][]goModule{goSettingsModules(), goFileModules(), goImportModules()} {
		for _, m := range modules {
			t.Run(m.name, func(t *testing.T) {
				t.Parallel()
				root := m.files.write(t)
				files{".git/HEAD": ""}.writeTo(t, root)
				wantAgreement(t, b, filepath.Join(root, "m"), m.refused)
			})
		}
	}
}

// The workspace that GOWORK names must count from one build to the next, even where no source may lie.
func TestGoFollowsGOWORK(t *testing.T) {
	b := newBuilder(t, "")
	root := files{
		"m/go.mod": "module m\ngo 1.22\n", "m/a.go": goPrints(`"lib"`, "lib.Probes()"),
		"lib/go.mod": "module lib\n", "lib/lib.go": goProbes("lib"),
		"go.work": "go 1.22\nuse ./m\nuse ./lib\n", "elsewhere/.other.work": "go 1.24\nuse ../m\nuse ../lib\n",
	}.write(t)
	for _, goWork := range []string{"", filepath.Join(root, "elsewhere", ".other.work"), "off"} {
		t.Setenv("GOWORK", goWork)
		wantAgreement(t, b, filepath.Join(root, "m"), goWork == "off")
	}
}

func wantAgreement(t *testing.T, b *Builder, dir string, refused bool) {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "a.exe")
	goBuild := exec.Command("go", "build", "-tags=withmain", "-ldflags=-s -w", "-o", binary)
	goBuild.Dir = dir
	goBuild.Env = append(goBuild.Environ(), "CGO_ENABLED=0", "GOEXPERIMENT=,", "GOFLAGS=-buildvcs=false", "GOPROXY=off")
	message, goErr := goBuild.CombinedOutput()
	if (goErr != nil) != refused {
		t.Fatalf("go build: %v, but the row has refused = %t:\n%s", goErr, refused, message)
	}
	program, err := b.Build(t.Context(), Source{Path: dir})
	if refused {
		if _, ok := errors.AsType[*CompileError](err); !ok {
			t.Errorf("got %v, want a CompileError like that of go build:\n%s", err, message)
		}
		return
	}
	must(t, err)
	theirs := exec.Command(binary)
	theirs.Stdin = strings.NewReader("1\n")
	want, err := theirs.Output()
	must(t, err)
	got, outcome := run(t, program, testMemory, "1\n")
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("stdout (-go build +judge):\n%s\nstderr:\n%s", diff, outcome.Stderr)
	}
}
