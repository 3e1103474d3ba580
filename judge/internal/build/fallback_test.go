//go:build unix

package build

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Only the judge passes these flags to the compiler and the linker. `go build` does not.
const (
	judgesCompileFlag = "-dwarf=false"
	judgesLinkFlag    = "-linkmode=internal"
)

// A breakableGo is a real Go toolchain whose tools can be made to misbehave. Its GOROOT is made of links to the real one,
// except for a copy of the go command. A new GOROOT is slow to use at first, so subtests share one.
type breakableGo struct{ tools, realTools string }

// installBreakableGo puts a breakableGo first on PATH.
func installBreakableGo(t *testing.T) breakableGo {
	t.Helper()
	output, err := exec.Command("go", "env", "GOROOT", "GOTOOLDIR").Output()
	must(t, err)
	realRoot, realTools, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	tools := strings.TrimPrefix(realTools, realRoot+"/")
	command, err := os.ReadFile(filepath.Join(realRoot, "bin", "go"))
	must(t, err)
	tree := files{"bin/go": string(command)}
	for _, name := range []string{"VERSION", "go.env", "src", "lib", "pkg/include", tools + "/asm", tools + "/compile", tools + "/link"} {
		tree[name] = "-> " + filepath.Join(realRoot, name)
	}
	goroot := tree.write(t)
	t.Setenv("GOROOT", goroot)
	t.Setenv("PATH", filepath.Join(goroot, "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return breakableGo{filepath.Join(goroot, tools), realTools}
}

// breakTool makes a tool run the shell command misbehave when it is given flag, until the test ends.
func (g breakableGo) breakTool(t *testing.T, tool, flag, misbehave string) {
	t.Helper()
	replace := func(content string) {
		must(t, os.Remove(filepath.Join(g.tools, tool))) // or the write would follow the link, to the real tool
		files{tool: content}.writeTo(t, g.tools)
	}
	realTool := filepath.Join(g.realTools, tool)
	replace(fmt.Sprintf("#!/bin/sh\nfor arg; do\nif [ \"$arg\" = %s ]; then %s; fi\ndone\nexec %s \"$@\"\n", flag, misbehave, realTool))
	t.Cleanup(func() { replace("-> " + realTool) })
}

// newProgram returns a source that no earlier build has put in the cache.
func newProgram(t *testing.T) Source {
	return sourceOf(t, "a.go", goSolve("p", "", goDouble))
}

// newTypeError is like newProgram, but its line 8 does not compile.
func newTypeError(t *testing.T) Source {
	return sourceOf(t, "a.go", goSolve("p", "", "missing()"))
}

// seedStandardCache saves the fallback from compiling the standard packages that these tests import. It copies them
// from the user's GOCACHE, in which a file named *-a leads from a build step to its result, a file named *-d.
// Should that layout change, the copies go unused and the tests are only slower.
func seedStandardCache(t *testing.T, cacheDir string) {
	t.Helper()
	list := exec.Command("go", "list", "-export", "-deps", "-f={{if .Export}}{{.BuildID}} {{.Export}}{{end}}", "bufio", "embed", "fmt", "runtime/debug")
	list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOEXPERIMENT=,", "GOFLAGS=-buildvcs=false")
	output, err := list.Output()
	must(t, err)
	var goCache string
	var paths []string
	for line := range strings.Lines(string(output)) {
		buildID, result, _ := strings.Cut(strings.TrimSpace(line), " ")
		goCache = filepath.Dir(filepath.Dir(result))
		// A build ID begins with the first bytes of the step's name.
		stepID, _, _ := strings.Cut(buildID, "/")
		name, _ := base64.RawURLEncoding.DecodeString(stepID)
		steps, err := filepath.Glob(filepath.Join(goCache, fmt.Sprintf("%.1x/%[1]x*-a", name)))
		must(t, err)
		paths = append(append(paths, steps...), result)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		files{strings.TrimPrefix(path, goCache): string(data)}.writeTo(t, filepath.Join(cacheDir, "go-standard"))
	}
}

func TestGoFallback(t *testing.T) {
	const reject = `echo "flag provided but not defined: $arg" >&2; exit 2`
	options := newBuilder(t, "").options
	seedStandardCache(t, options.CacheDir)
	toolchain := installBreakableGo(t)

	t.Run("the compiler fails", func(t *testing.T) {
		toolchain.breakTool(t, "compile", judgesCompileFlag, reject)
		b := New(options)
		// The go command finds this error before the compiler does, and has its own words for it.
		reworded := map[string]string{"empty": "a.go:1:"}
		// These test the generated main function, which is the same however it is compiled, or are tested below.
		needless := []string{"exit after writing", "both ways to print", "printing what writes", "type error"}
		scenarios := slices.DeleteFunc(append(goPrograms(), goCompileErrors()...), func(s scenario) bool { return slices.Contains(needless, s.name) })
		for i, s := range scenarios {
			scenarios[i].fails = cmp.Or(reworded[s.name], s.fails)
		}
		runScenarios(t, b, scenarios)
	})
	for name, test := range map[string]struct{ tool, flag, misbehave string }{
		"the linker fails":               {"link", judgesLinkFlag, reject},
		"the linker writes nothing":      {"link", judgesLinkFlag, "exit 0"},
		"the compiler blames the source": {"compile", judgesCompileFlag, `echo "a.go:3:8: could not import fmt"; exit 2`},
	} {
		t.Run(name, func(t *testing.T) {
			toolchain.breakTool(t, test.tool, test.flag, test.misbehave)
			b := New(options)
			wantOutput(t, mustBuild(t, b, newProgram(t)), "1\n", "2\n")
			typeError := newTypeError(t)
			wantIn(t, compileError(t, b, typeError), typeError.Path+":8:2: undefined: missing")
		})
	}
	t.Run("the first build is a compile error", func(t *testing.T) {
		toolchain.breakTool(t, "compile", judgesCompileFlag, reject)
		typeError := newTypeError(t)
		output := compileError(t, New(options), typeError)
		wantIn(t, output, typeError.Path+":8:2: undefined: missing")
		wantNotIn(t, output, "flag provided")
	})
	t.Run("an error in an imported package has no heading", func(t *testing.T) {
		toolchain.breakTool(t, "compile", judgesCompileFlag, reject)
		dir := files{
			"go.mod":     "module m\n",
			"main.go":    "package main\nimport _ \"m/lib\"\nfunc main() {}\n",
			"lib/lib.go": "package lib\nvar _ = missing\n",
		}.write(t)
		output := compileError(t, New(options), Source{Path: dir})
		wantIn(t, output, "lib.go:2:9: undefined: missing")
		wantNotIn(t, output, "# ")
	})
	t.Run("a panic names the user's line", func(t *testing.T) {
		toolchain.breakTool(t, "link", judgesLinkFlag, reject)
		src := sourceOf(t, "a.go", goSolve("p", "", `panic("boom")`))
		program := mustBuild(t, New(options), src)
		_, outcome := run(t, program, testMemory, "1\n")
		trace := program.Localize(string(outcome.Stderr))
		wantIn(t, trace, src.Path+":8")
		wantNotIn(t, trace, "judge-", options.CacheDir)
	})
	t.Run("go build fails too", func(t *testing.T) {
		toolchain.breakTool(t, "link", "-importcfg", reject)
		b := New(options)
		wantIn(t, judgeError(t, b, newProgram(t)), "cannot compile even a trivial program")
	})
	t.Run("the direct calls are used again as soon as they work", func(t *testing.T) {
		log, broken := filepath.Join(t.TempDir(), "log"), files{"broken": ""}.write(t)
		// Only `go build` gives the linker a build ID.
		toolchain.breakTool(t, "link", "-importcfg", fmt.Sprintf(
			`case "$*" in *-buildid*) echo fallback >>%s;; *) echo direct >>%[1]s; [ -d %s ] && exit 2;; esac`, log, broken))
		b := New(options)
		b.options.Isolate = false // so that the wrapper can write the log
		mustBuild(t, b, newProgram(t))
		must(t, os.RemoveAll(broken))
		mustBuild(t, b, newProgram(t))
		// The first build tries the program and then the trial program.
		if calls, _ := os.ReadFile(log); string(calls) != "direct\ndirect\nfallback\ndirect\n" {
			t.Errorf("the linker's calls:\n%s", calls)
		}
	})
	t.Run("a kill is the judge's own error", func(t *testing.T) {
		toolchain.breakTool(t, "link", judgesLinkFlag, "kill -9 $$")
		wantIn(t, judgeError(t, New(options), newProgram(t)), "stopped from outside")
	})
	t.Run("an interrupt ends the trial", func(t *testing.T) {
		// The wrapper fails on the program, and hangs on the trial program's Main.go.
		toolchain.breakTool(t, "compile", judgesCompileFlag, `case "$*" in *Main.go*) sleep 60;; esac; exit 2`)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := New(options).Build(ctx, newProgram(t)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want the context's error", err)
		}
	})
	t.Run("a build cannot write to the shared cache", func(t *testing.T) {
		if !canIsolate() {
			t.Skip("run this test on Linux with Landlock or user namespaces")
		}
		// Under `go build`, this linker fails unless GOCACHE has links to shared files and none of them is writable.
		const probe = `case "$*" in *` + judgesLinkFlag + `*) exit 2;; esac
			seen=0
			for file in "$GOCACHE"/*/*; do
				[ -L "$file" ] || continue
				seen=1
				if (: >>"$file") 2>/dev/null; then echo "can write $file"; exit 2; fi
			done
			[ $seen = 1 ] || exit 2`
		toolchain.breakTool(t, "link", "-importcfg", probe)
		wantOutput(t, mustBuild(t, New(options), newProgram(t)), "1\n", "2\n")
	})
}

func TestOrdinaryCompileErrorsShareOneTrial(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	installBreakableGo(t).breakTool(t, "compile", judgesCompileFlag, "printf x >>"+log)
	options := newBuilder(t, "").options
	options.Isolate = false // so that the wrapper can write the log
	for range 3 {
		compileError(t, New(options), newTypeError(t))
	}
	if calls, _ := os.ReadFile(log); len(calls) != 4 {
		t.Errorf("the compiler was called %d times, want once for each source and once for the trial", len(calls))
	}
}
