//go:build unix

package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cpjudge/judge/internal/build/cache"
)

// Only the judge passes these flags to the compiler and the linker. `go build` does not.
const (
	judgesCompileFlag = "-dwarf=false"
	judgesLinkFlag    = "-linkmode=internal"
)

// installBrokenGo puts first on PATH a real Go toolchain in which one tool runs the shell command misbehave when it is
// given flag. Its GOROOT is made of links to the real one, except for a copy of the go command and the tool's wrapper.
func installBrokenGo(t *testing.T, tool, flag, misbehave string) {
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
	tree[tools+"/"+tool] = fmt.Sprintf("#!/bin/sh\nfor arg; do\nif [ \"$arg\" = %s ]; then %s; fi\ndone\nexec %s/%s \"$@\"\n", flag, misbehave, realTools, tool)
	goroot := tree.write(t)
	t.Setenv("GOROOT", goroot)
	t.Setenv("PATH", filepath.Join(goroot, "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

// newProgram returns a source that no earlier build has put in the cache.
func newProgram(t *testing.T) Source {
	return sourceOf(t, "a.go", goSolve("p", "", goDouble))
}

func wantFallbackRemembered(t *testing.T, b *Builder, want bool) {
	t.Helper()
	if last, isKnown := plannedJob(t, b, newProgram(t)).lastTrial(); (isKnown && last.NeedsFallback) != want {
		t.Errorf("the trial is %+v, known: %v; want the fallback remembered: %v", last, isKnown, want)
	}
}

func TestGoFallback(t *testing.T) {
	const reject = `echo "flag provided but not defined: $arg" >&2; exit 2`
	// The subtests share a cache, so that the standard library is compiled only once.
	options := newBuilder(t, "").options
	typeError := sourceOf(t, "a.go", goSolve("p", "", "missing()"))

	t.Run("the compiler fails", func(t *testing.T) {
		installBrokenGo(t, "compile", judgesCompileFlag, reject)
		b := New(options)
		wantOutput(t, mustBuild(t, b, newProgram(t)), "1\n", "2\n")
		wantFallbackRemembered(t, b, true)
		// The go command finds these errors before the compiler does, and has its own words for them.
		reworded := map[string]string{"empty": "a.go:1:", "import of a mere folder": "a.go:3:22: package container is not in std"}
		scenarios := append(goPrograms(), goCompileErrors()...)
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
			installBrokenGo(t, test.tool, test.flag, test.misbehave)
			b := New(options)
			wantOutput(t, mustBuild(t, b, newProgram(t)), "1\n", "2\n")
			wantFallbackRemembered(t, b, true)
			wantIn(t, compileError(t, b, typeError), typeError.Path+":8:2: undefined: missing")
		})
	}
	t.Run("the first build is a compile error", func(t *testing.T) {
		installBrokenGo(t, "compile", judgesCompileFlag, reject)
		output := compileError(t, New(options), typeError)
		wantIn(t, output, typeError.Path+":8:2: undefined: missing")
		wantNotIn(t, output, "flag provided")
	})
	t.Run("a panic names the user's line", func(t *testing.T) {
		installBrokenGo(t, "link", judgesLinkFlag, reject)
		src := sourceOf(t, "a.go", goSolve("p", "", `panic("boom")`))
		program := mustBuild(t, New(options), src)
		_, outcome := run(t, program, testMemory, "1\n")
		trace := program.Localize(string(outcome.Stderr))
		wantIn(t, trace, src.Path+":8")
		wantNotIn(t, trace, "judge-", options.CacheDir)
	})
	t.Run("go build fails too", func(t *testing.T) {
		installBrokenGo(t, "link", "-importcfg", reject)
		b := New(options)
		wantIn(t, judgeError(t, b, newProgram(t)), "fails even on an empty program")
		wantFallbackRemembered(t, b, false)
	})
	t.Run("the direct calls are tried again only after a day", func(t *testing.T) {
		log := filepath.Join(t.TempDir(), "log")
		installBrokenGo(t, "link", judgesLinkFlag, "printf x >>"+log+"; exit 2")
		unisolated := options
		unisolated.Isolate = false // so that the wrapper can write the log
		buildAndWantCalls := func(want int) {
			t.Helper()
			mustBuild(t, New(unisolated), newProgram(t))
			if calls, _ := os.ReadFile(log); len(calls) != want {
				t.Errorf("%d direct calls so far, want %d", len(calls), want)
			}
		}
		buildAndWantCalls(2) // one for the program, and one for the empty program
		buildAndWantCalls(2)
		j := plannedJob(t, New(unisolated), newProgram(t))
		cache.Remember(j.Tools.Cache, j.trialKey(), trial{NeedsFallback: true, At: time.Now().Add(-trialLifetime)})
		buildAndWantCalls(4)
	})
	for name, misbehave := range map[string]string{
		"a full disk": `echo "write: no space left on device"; exit 2`,
		"a kill":      "kill -9 $$",
	} {
		t.Run(name+" is not remembered", func(t *testing.T) {
			installBrokenGo(t, "link", judgesLinkFlag, misbehave)
			b := New(options)
			judgeError(t, b, newProgram(t))
			wantFallbackRemembered(t, b, false)
		})
	}
	t.Run("an interrupt is not remembered", func(t *testing.T) {
		// The wrapper fails on the program, and hangs on the empty program's Main.go.
		installBrokenGo(t, "compile", judgesCompileFlag, `case "$*" in *Main.go*) sleep 60;; esac; exit 2`)
		b := New(options)
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		if _, err := b.Build(ctx, newProgram(t)); err == nil || ctx.Err() == nil {
			t.Errorf("got %v, want the context's error", err)
		}
		wantFallbackRemembered(t, b, false)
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
		installBrokenGo(t, "link", "-importcfg", probe)
		wantOutput(t, mustBuild(t, New(options), newProgram(t)), "1\n", "2\n")
	})
}

func TestWorkingGoIsTriedOnlyAfterAFailure(t *testing.T) {
	t.Parallel()
	b := newBuilder(t, "")
	j := plannedJob(t, b, newProgram(t))
	mustBuild(t, b, newProgram(t))
	if last, isKnown := j.lastTrial(); isKnown {
		t.Errorf("a build that succeeded made the trial %+v", last)
	}
	compileError(t, b, sourceOf(t, "a.go", goSolve("p", "", "missing()")))
	if last, isKnown := j.lastTrial(); !isKnown || last.NeedsFallback {
		t.Errorf("after a compile error the trial is %+v, known: %v", last, isKnown)
	}
}
