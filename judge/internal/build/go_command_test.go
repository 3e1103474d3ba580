//go:build unix

package build

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestGoThatIsTooOld(t *testing.T) {
	for version, want := range map[string]string{"go1.17.13": "it is go1.17.13", "": "it is older than go1.16"} {
		root := files{"bin/go": `#!/bin/sh
echo "{\"GOROOT\": \"${0%/bin/go}\", \"GOVERSION\": \"` + version + `\"}"`}.write(t)
		t.Setenv("PATH", filepath.Join(root, "bin"))
		b := newBuilder(t, "")
		wantIn(t, judgeError(t, b, newProgram(t)), want, "the oldest that the judge can use is go1.18")
		wantIn(t, fmt.Sprint(b.Toolchain(t.Context(), b.options.Languages.Named("go")).Missing), want, "go1.18")
	}
}

// The errors tell which file was chosen, so that the standard library need not be compiled for each level.
func TestGoFollowsAChangeOfLevel(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("run this test on amd64")
	}
	b := newBuilder(t, "")
	src := Source{Path: files{
		"old.go": "//go:build !amd64.v2\n\npackage main\nimport \"C\"\n",
		"new.go": "//go:build amd64.v2\n\npackage main\nimport \"C\"\n",
	}.write(t)}
	config := files{"env": "GOAMD64=v3\n"}.write(t)
	for _, step := range []struct{ variable, value, want string }{
		{"GOAMD64", "v1", "old.go"}, {"GOAMD64", "v2", "new.go"}, {"GOAMD64", "", "old.go"}, {"GOENV", filepath.Join(config, "env"), "new.go"},
	} {
		t.Setenv(step.variable, step.value)
		wantIn(t, compileError(t, b, src), step.want)
	}
}

func TestGoModuleThatCannotBeDownloaded(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	sum := " h1:" + strings.Repeat("A", 43) + "=\n"
	src := Source{Path: files{
		"go.mod": "module m\ngo 1.22\nrequire example.com/one v1.0.0\n",
		"go.sum": "example.com/one v1.0.0" + sum + "example.com/one v1.0.0/go.mod" + sum,
		"a.go":   goSolve("p", `_ "example.com/one"`, goDouble),
	}.write(t)}
	wantIn(t, judgeError(t, newBuilder(t, ""), src), "example.com/one", "GOPROXY=off")
}

// The package unicode/utf8 imports nothing, and so looks like one that has no files for this machine.
func TestGoCommandThatRunsOutOfMemory(t *testing.T) {
	// Only the go command passes -buildid, and with a new GOCACHE it has everything to compile.
	installBreakableGo(t).breakTool(t, "compile", "-buildid", `echo "fatal error: out of memory"; echo "	runtime/mem.go:1 +0x1"; exit 2`)
	t.Setenv("GOCACHE", t.TempDir())
	root := files{
		"standard.go": goSolve("p", `_ "unicode/utf8"`, goDouble),
		"m/go.mod":    "module m\ngo 1.22\nrequire one v0.0.0\nreplace one => ../one\n",
		"m/a.go":      goSolve("p", `_ "one"`, goDouble),
		"one/go.mod":  "module one\n", "one/one.go": "package one\n",
	}.write(t)
	b := newBuilder(t, "")
	for _, name := range []string{"standard.go", "m"} {
		wantIn(t, judgeError(t, b, Source{Path: filepath.Join(root, name)}), "out of memory")
	}
}

func TestGoWithOwnCompileCommand(t *testing.T) {
	t.Parallel()
	b := newBuilder(t, "[go]\ncompile = ['go', 'build', '-ldflags=-s -w -X main.factor=xx', '-o', '{binary}', '{source}']")
	seedStandardCache(t, b.options.CacheDir)
	runScenarios(t, b, []scenario{
		{name: "builds", files: files{"a.go": goSolve("p", "", "fmt.Fprintln(out, n*len(factor))") + "var factor string"}},
		{name: "fails", files: files{"a.go": goSolve("p", "", "missing()")}, fails: "a.go:8:2: undefined: missing"},
	})
	t.Run("no submission's code reaches the shared cache", func(t *testing.T) {
		mustBuild(t, b, sourceOf(t, "a.go", goSolve("p", "", `fmt.Fprint(out, "a secret answer")`)))
		paths, _ := filepath.Glob(filepath.Join(b.options.CacheDir, "go-*", "*", "*-d"))
		if len(paths) == 0 {
			t.Fatal("the shared cache is empty")
		}
		for _, path := range paths {
			if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("a secret answer")) {
				t.Errorf("%s holds the program", path)
			}
		}
	})
}
