package build

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// needsMain is a compiler to which an empty file is no program.
const needsMain = `grep -q main "$1" || { echo "no entry point"; exit 1; }; cp "$1" "$2"`

func TestAddedLanguageWithASoundCompiler(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"refuses an empty file":      needsMain,
		"refuses it with no message": `grep -q main "$1"`,
		"names the file":             `echo "$1(1,1): no entry point"; exit 1`,
		"makes nothing of it":        `[ ! -s "$1" ]`,
		"is made to blame the disk":  unlessEmpty + `echo "No space left on device"; exit 1`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compileError(t, newBuilder(t, shellLanguage(script)), sourceOf(t, "a.s", "wrong"))
		})
	}
	// Handing in the very file with which the judge tries the compiler must not make it look broken.
	wantIn(t, compileError(t, newBuilder(t, shellLanguage(needsMain)), sourceOf(t, "a.s", "")), "no entry point")
}

func TestAddedLanguageWithABrokenCompiler(t *testing.T) {
	t.Parallel()
	const brokenLinker = `grep -q . "$1" || { echo "no entry point"; exit 1; }; echo "cannot find -lgmp"; exit 1`
	for name, test := range map[string]struct{ settings, file, want string }{
		"bad flag":           {shellLanguage(`echo "unknown flag -x in process $$"; exit 2`), "a.s", "unknown flag -x"},
		"no message":         {shellLanguage("exit 3"), "a.s", "exit status 3"},
		"needs a variable":   {shellLanguage(`: "${SDK?}"`), "a.s", `"env", "NAME=/folder"`},
		"with trial_program": {shellLanguage(brokenLinker) + "\ntrial_program = 'echo ok'", "a.s", "-lgmp"},
		"known extension":    {strings.Replace(shellLanguage(brokenLinker), ".s'", ".hs'", 1), "a.hs", "-lgmp"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantIn(t, judgeError(t, newBuilder(t, test.settings), sourceOf(t, test.file, "main")), "cannot compile even a trivial program", test.want)
		})
	}
}

func TestSilentCompilerIsBelievedOnceItHasCompiled(t *testing.T) {
	t.Parallel()
	b, wrong := newBuilder(t, shellLanguage(`grep -qs main "$1" || exit 1; cp "$1" "$2"`)), sourceOf(t, "a.s", "wrong")
	wantIn(t, judgeError(t, b, wrong), "set trial_program")
	b = New(b.options)
	mustBuild(t, b, sourceOf(t, "a.s", "main"))
	compileError(t, New(b.options), wrong)
}

func TestAlike(t *testing.T) {
	const trial = "cannot load Main from /cache/1f/program: version 69"
	for other, want := range map[string]bool{
		"cannot load Solution from /cache/e2/program: version 69": true,
		"cannot load p.A1 from a.jar: version 70":                 true,
		"cannot read Solution from /cache/e2/program: version 69": false,
		"": false,
	} {
		if Alike(trial, other) != want {
			t.Errorf("Alike(%q, %q) is not %v", trial, other, want)
		}
	}
}

func TestCompilerIsTriedOnce(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log")
	b := newBuilder(t, shellLanguage(fmt.Sprintf(`printf x >>%s; %s`, log, needsMain))+"\ntrial_program = 'main'")
	b.options.Isolate = false // so that the compiler can write the log
	wantCalls := func(want int) {
		t.Helper()
		if calls, _ := os.ReadFile(log); len(calls) != want {
			t.Errorf("the compiler was called %d times, want %d", len(calls), want)
		}
	}
	program := mustBuild(t, b, sourceOf(t, "a.s", "main"))
	wantCalls(1)
	for range 3 {
		compileError(t, b, sourceOf(t, "a.s", "wrong"))
	}
	wantCalls(5)
	_, err := program.Trial(t.Context())
	must(t, err)
	wantCalls(5)
}

func TestCompilerThatBlamesTheSourceForItsMissingHeaders(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	b := newBuilder(t, `c.compile = ["gcc", "-nostdinc", "-o", "{binary}", "{source}"]`)
	wantIn(t, judgeError(t, b, sourceOf(t, "a.c", cDouble)), "stdio.h")
}

func TestCompileCommandThatRefusesOnlyTheTrialProgram(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	grader := sourceOf(t, "grader.c", "int solve(void); int main(void) { return solve(); }").Path
	b := newBuilder(t, fmt.Sprintf(`c.compile = ["gcc", "-o", "{binary}", "{source}", %q]`, grader))
	wantIn(t, compileError(t, b, sourceOf(t, "a.c", "int solve(void) { x; }")), "a.c:1")
}

func TestInclude(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	lib := files{"two.h": "#define FACTOR 2", "unused.h": ""}.write(t)
	b := newBuilder(t, fmt.Sprintf("c.include = [%q]", lib))
	src := sourceOf(t, "a.c", "#include <two.h>\n"+cDouble)
	src.Alone = true
	first := mustBuild(t, b, src)
	wantOutput(t, first, "1\n", "2\n")
	files{"unused.h": "broken"}.writeTo(t, lib)
	if mustBuild(t, b, src).Key != first.Key {
		t.Error("a header that is not used changed the key")
	}
	files{"two.h": "#define FACTOR 3"}.writeTo(t, lib)
	wantOutput(t, mustBuild(t, b, src), "1\n", "3\n")

	wantIn(t, judgeError(t, newBuilder(t, `c.include = ["missing"]`), src), "there is no folder", "mend include")
}

func TestToolOfACondaEnvironment(t *testing.T) {
	t.Parallel()
	prefix := files{
		"conda-meta/history": "", "bin/helper": "#!/bin/sh\ncp \"$@\"", "share/two": "echo 2",
		"bin/cc": "#!/bin/sh\nhelper \"$CONDA_PREFIX/share/two\" \"$2\"",
	}.write(t)
	b := newBuilder(t, fmt.Sprintf("s = {extensions = ['.s'], compile = ['%s/bin/cc', '{source}', '{binary}'], run = ['sh', '{binary}']}", prefix))
	wantOutput(t, mustBuild(t, b, sourceOf(t, "a.s", "")), "", "2\n")
}
