package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/proc"
)

// shellLanguage "compiles" *.s by running script with the source as $1 and the binary as $2.
func shellLanguage(script string) string {
	return fmt.Sprintf("[s]\nextensions = ['.s']\ncompile = ['sh', '-c', %q, 'sh', '{source}', '{binary}']\nrun = ['sh', '{binary}']", script)
}

// copyScript is a script for shellLanguage that makes the binary a copy of the source.
const copyScript = `cp "$1" "$2"`

// unlessEmpty begins a script for shellLanguage that compiles an empty file, and so is not taken for broken.
const unlessEmpty = `[ -s "$1" ] || exec cp "$1" "$2"; `

func sourceOf(t testing.TB, name, content string) Source {
	return Source{Path: filepath.Join(files{name: content}.write(t), name)}
}

func TestUnusableSources(t *testing.T) {
	t.Parallel()
	b := newBuilder(t, shellLanguage(copyScript))
	runScenarios(t, b, []scenario{
		{name: "empty folder", files: files{"__MACOSX/a.c": "", ".a.c": ""}, fails: "no source file in this folder"},
		{name: "problem with only other solutions", files: files{"solutions/a.s": ""}, fails: "no source file in this folder"},
		{name: "unknown extension", path: "a.txt", files: files{"a.txt": ""}, fails: "a.txt: no language has this file's extension"},
		{name: "two languages", files: files{"a.s": "", "b.py": ""}, fails: "starts in a.s or b.py"},
		{name: "main picks the language", files: files{"main.s": "echo 2", "gen.py": ""}},
		{name: "too large", files: files{"a.s": strings.Repeat("#", snapshot.MaxFileSize+1)}, fails: "larger than 4 MiB"},
		{name: "too deep", files: files{strings.Repeat("d/", 40) + "a.s": ""}, fails: "nest more than 32 deep"},
		{name: "link", path: "a.s", files: files{"a.s": "-> .store/b", ".store/b": "echo 2"}},
		{name: "link to a case", path: "a.s", files: files{"a.s": "-> 1.ans", "1.ans": "SECRET"}, fails: "a.s: a case file"},
		{name: "alone, a link", path: "a.s", alone: true, files: files{"a.s": "-> b.s", "b.s": "SECRET"}, fails: "a.s: is a symbolic link"},
		{name: "alone, a link out", path: "a", alone: true, files: files{"a/a.s": "-> ../b.s", "b.s": "SECRET"}, fails: "outside the submission"},
		{name: "alone, a link within", path: "a", alone: true, files: files{"a/a.s": "-> b", "a/b": "echo 2"}},
		{name: "alone, a dead link", path: "a", alone: true, files: files{"a/a.s": "-> a.s"}, fails: "leads nowhere"},
	})
	wantIn(t, judgeError(t, b, Source{Path: "missing.s"}), "cannot read missing.s")
}

func TestJudgesOwnFaults(t *testing.T) {
	t.Parallel()
	src := sourceOf(t, "a.c", "int main() {}")
	const warnThenFail = `echo "$0:1: warning: names the source"; echo "error: cannot find -lmissing"; exit 1`
	for settings, want := range map[string]string{
		`c.compile = ["no-such-cc", "{source}", "{binary}"]`:                       "cannot find no-such-cc; install it",
		`c.compile = ["sh", "-c", '` + warnThenFail + `', "{source}", "{binary}"]`: "cannot compile even a trivial program",
		`c.compile = ["true", "{source}", "{binary}"]`:                             "wrote no {binary}",
		`c.compile = ["sh", "-c", "kill -9 $$", "{source}", "{binary}"]`:           "stopped from outside",
	} {
		wantIn(t, judgeError(t, newBuilder(t, settings), src), want)
	}
	wantIn(t, judgeError(t, New(Options{CacheDir: src.Path}), src), "JUDGE_CACHE")
}

func TestCompilerIsBounded(t *testing.T) {
	t.Parallel()
	needLinux(t)
	for script, want := range map[string]string{
		"while :; do :; done":           "over its limit of 0.3 s of CPU time",
		"exec tail /dev/zero":           "over its limit of 24 MiB of memory",
		`seq 9999; printf '\033'; fail`: "more lines",
	} {
		b := newBuilder(t, shellLanguage(unlessEmpty+script))
		b.limits.CPU, b.limits.Memory = 300*time.Millisecond, 24<<20
		output := compileError(t, b, sourceOf(t, "a.s", "x"))
		wantIn(t, output, want)
		if len(output) > maxErrorLines*maxErrorWidth {
			t.Errorf("%s: %d bytes of output", script, len(output))
		}
	}
}

func TestIsolatedCompilerSeesOnlyTheStage(t *testing.T) {
	t.Parallel()
	if !canIsolate() {
		t.Skip("run this test on Linux with Landlock or user namespaces")
	}
	dir := files{"a.s": "x", "answer": "echo 2"}.write(t)
	unisolated := newBuilder(t, shellLanguage(unlessEmpty+fmt.Sprintf(`cp %s/answer "$2"`, dir)))
	options := unisolated.options
	unisolated.options.Isolate = false
	src := Source{Path: filepath.Join(dir, "a.s")}
	wantOutput(t, mustBuild(t, unisolated, src), "", "2\n")
	// The same cache must not hand over the build that was not isolated.
	wantIn(t, compileError(t, New(options), src), "answer")
}

func TestCache(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log")
	dir := files{"a.s": "echo 1"}.write(t)
	src := Source{Path: filepath.Join(dir, "a.s")}
	// The compiler also edits the user's file, as a save in mid-build would.
	b := newBuilder(t, shellLanguage(fmt.Sprintf(`printf x >>%s; echo 'echo 2' >%s; %s`, log, src.Path, copyScript)))
	b.options.Isolate = false
	step := func(name, want string, wantCompiles int) *Program {
		t.Helper()
		program := mustBuild(t, New(b.options), src)
		wantOutput(t, program, "", want)
		if compiles, _ := os.ReadFile(log); len(compiles) != wantCompiles {
			t.Fatalf("%s: %d compiles so far, want %d", name, len(compiles), wantCompiles)
		}
		return program
	}
	first := step("first", "1\n", 1)
	second := step("edited", "2\n", 2)
	step("unchanged", "2\n", 2)
	must(t, os.Truncate(stage.Dir(second.entry.Dir).Binary(), 3))
	step("truncated", "2\n", 3)
	must(t, os.Remove(stage.Dir(second.entry.Dir).Binary()))
	step("removed", "2\n", 4)
	src = sourceOf(t, "a.s", "echo 1")
	if again := step("the first, elsewhere", "1\n", 4); again.Key != first.Key || first.Key == second.Key {
		t.Errorf("keys %s, %s and %s", first.Key, second.Key, again.Key)
	}
}

func TestKeyFollowsDependencies(t *testing.T) {
	t.Parallel()
	dir := files{
		"go.mod": "module m\n", "lib/lib.go": goLib, "unused/a.go": goLib,
		"p/solve.go": goSolve("p", `"m/lib"`, goUseLib), "p/solve_test.go": "",
	}.write(t)
	b, src := newBuilder(t, ""), Source{Path: filepath.Join(dir, "p")}
	key := func() string {
		j, err := b.newJob(t.Context(), src)
		must(t, err)
		return j.key()
	}
	for _, edit := range []struct {
		files   files
		matters bool
	}{
		{files{"unused/a.go": "", "p/solve_test.go": "x", "p/README.md": ""}, false},
		{files{"lib/lib.go": goLib + "\n"}, true},
		{files{"lib/new.go": "package lib"}, true},
		{files{"go.mod": "module m\ngo 1.22\n"}, true},
	} {
		before := key()
		edit.files.writeTo(t, dir)
		if (key() != before) != edit.matters {
			t.Errorf("writing %v: want a new key: %v", edit.files, edit.matters)
		}
	}

	files{"lib/new.go": "package lib\nfunc {"}.writeTo(t, dir)
	got, err := b.Files(src)
	must(t, err)
	slices.Sort(got)
	if diff := cmp.Diff("/go.mod /lib/lib.go /lib/new.go /p/solve.go", strings.ReplaceAll(strings.Join(got, " "), dir, "")); diff != "" {
		t.Errorf("Files (-want +got):\n%s", diff)
	}
}

func TestFilesOfASourceThatCannotBeGathered(t *testing.T) {
	t.Parallel()
	b := newBuilder(t, "")
	dir := files{
		"a.txt": "", "two/a.py": "", "two/b.py": "", "empty/notes": "", "cgo.go": goSolve("p", `"C"`, ""),
		"a.c": `#include "large.h"`, "large.h": strings.Repeat(" ", snapshot.MaxFileSize+1),
	}.write(t)
	for path, want := range map[string]struct{ files, err string }{
		"a.txt":   {"/a.txt", "no language has"},
		"empty":   {"", "no source file"},
		"two":     {"/two/a.py /two/b.py", "cannot tell whether"},
		"a.c":     {"/a.c", "larger than 4 MiB"},
		"cgo.go":  {"/cgo.go", "cgo is not supported"},
		"missing": {"", "cannot read"},
	} {
		found, err := b.Files(Source{Path: filepath.Join(dir, path)})
		if got := strings.ReplaceAll(strings.Join(found, " "), dir, ""); got != want.files {
			t.Errorf("%s: got the files %q, want %q", path, got, want.files)
		}
		wantIn(t, fmt.Sprint(err), want.err)
	}
}

func TestBuildersShareACache(t *testing.T) {
	t.Parallel()
	options, src := newBuilder(t, shellLanguage(copyScript)).options, sourceOf(t, "a.s", "echo 2")
	programs, errs := make([]*Program, 6), make([]error, 6)
	var group sync.WaitGroup
	for i := range programs {
		group.Go(func() { programs[i], errs[i] = New(options).Build(t.Context(), src) })
	}
	group.Wait()
	must(t, errors.Join(errs...))
	for _, program := range programs {
		wantOutput(t, program, "", "2\n")
	}
	wantNoStage(t, options.CacheDir)
}

func TestCancelLeavesNothing(t *testing.T) {
	t.Parallel()
	b := newBuilder(t, shellLanguage("sleep 60"))
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := b.Build(ctx, sourceOf(t, "a.s", "")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
	wantNoStage(t, b.options.CacheDir)
}

func wantNoStage(t *testing.T, cacheDir string) {
	t.Helper()
	if stages, err := os.ReadDir(filepath.Join(cacheDir, "stages")); err != nil || len(stages) > 0 {
		t.Errorf("stages left: %v, %v", stages, err)
	}
}

func TestToolchains(t *testing.T) {
	t.Parallel()
	b := newBuilder(t, "x = {extensions = ['.x'], run = ['no-such-x', '{source}']}")
	table := b.options.Languages
	all := []Toolchain{b.Toolchain(t.Context(), table.Named("go")), b.Toolchain(t.Context(), table.Named("x"))}
	must(t, errors.Join(all[0].Missing, all[0].Broken))
	wantIn(t, all[0].Version, "go 1.")
	wantOutput(t, all[0].Trial.Program, "", "ok\n")
	wantIn(t, fmt.Sprint(all[1].Missing), "cannot find no-such-x; install")
}

func TestShell(t *testing.T) {
	t.Setenv("GREETING", "hello")
	program, err := Shell(`echo "$GREETING $1" build.go*`)
	must(t, err)
	if got, _ := run(t, program, testMemory, "", "a b"); got != "hello a b build.go\n" || !program.NeverIsolated {
		t.Errorf("got %q from %+v", got, program)
	}
	if _, err := Shell(" "); err == nil {
		t.Error("an empty command was accepted")
	}
	if message := []byte("MemoryError\n"); !program.OutOfMemory(proc.Outcome{ExitCode: 1, Stderr: message}) || program.OutOfMemory(proc.Outcome{Stderr: message}) {
		t.Error("a runtime's out-of-memory message must count after a failure, and only then")
	}
}
