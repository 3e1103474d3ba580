package main

import (
	"archive/zip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"cpjudge/judge/internal/proc"
)

func TestMain(m *testing.M) {
	proc.Main()
	testscript.Main(m, map[string]func(){"judge": main})
}

// TestScripts runs the scripts in testdata/script, which also pin what users rely on from release
// to release. $REPO is this repository. The scripts share one cache, unless they set JUDGE_CACHE.
func TestScripts(t *testing.T) {
	testscript.Run(t, scriptParams(t, filepath.Join("testdata", "script")))
}

func scriptParams(t *testing.T, dir string) testscript.Params {
	cache := t.TempDir()
	return testscript.Params{
		Dir: dir,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":  exits,
			"mkzip":  mkzip,
			"printf": printf,
		},
		Setup: func(env *testscript.Env) error {
			// Toolchains, and their caches, may live under the real home folder.
			for _, variable := range os.Environ() {
				name, value, _ := strings.Cut(variable, "=")
				if name == "HOME" || strings.HasPrefix(name, "GO") || strings.HasSuffix(name, "_HOME") || strings.HasSuffix(name, "_ROOT") {
					env.Setenv(name, value)
				}
			}
			env.Setenv("JUDGE_CACHE", cache)
			env.Setenv("REPO", repository(t))
			return nil
		},
	}
}

func repository(tb testing.TB) string {
	root, err := filepath.Abs("..")
	if err != nil {
		tb.Fatal(err)
	}
	return root
}

// buildJudge returns the real binary, for the tests and benchmarks that are not scripts.
func buildJudge(tb testing.TB) string {
	tb.Helper()
	binary := filepath.Join(tb.TempDir(), "judge")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		tb.Fatalf("go build: %v\n%s", err, output)
	}
	return binary
}

// eventually waits for something that another process brings about.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

func writeFiles(tb testing.TB, dir string, files map[string]string) {
	tb.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
}

// exits STATUS COMMAND [ARG...] runs a command that must end with that exit status.
func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS COMMAND [ARG...]")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// printf FILE TEXT writes a file whose bytes a script cannot hold, from Go's escapes.
func printf(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: printf FILE TEXT")
	}
	content, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o666))
}

// mkzip ZIP DIR packs the content of a folder.
func mkzip(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: mkzip ZIP DIR")
	}
	file, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	archive := zip.NewWriter(file)
	ts.Check(errors.Join(archive.AddFS(os.DirFS(ts.MkAbs(args[1]))), archive.Close(), file.Close()))
}
