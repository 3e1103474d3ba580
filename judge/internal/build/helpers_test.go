package build

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/proc"
)

const testMemory = 256 << 20

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

// files maps a path to its content, or with the prefix "-> " to a link's target.
type files map[string]string

// write puts the files in a new folder, which it returns.
func (f files) write(t testing.TB) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	f.writeTo(t, dir)
	return dir
}

func (f files) writeTo(t testing.TB, dir string) {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o755))
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// need skips the test unless all the tools are installed.
func need(t testing.TB, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("install %s to run this test", tool)
		}
	}
}

func canIsolate() bool { return proc.Probe().Level != proc.None }

// newBuilder isolates where it can, and takes every *.ans for a case file.
func newBuilder(t testing.TB, languagesTOML string) *Builder {
	t.Helper()
	languages, err := language.Load(filepath.Join(files{"languages.toml": languagesTOML}.write(t), "languages.toml"))
	must(t, err)
	isCase := func(path string) bool { return filepath.Ext(path) == ".ans" }
	return New(Options{CacheDir: t.TempDir(), Languages: languages, Isolate: canIsolate(), IsCase: isCase})
}

func mustBuild(t testing.TB, b *Builder, src Source) *Program {
	t.Helper()
	program, err := b.Build(t.Context(), src)
	must(t, err)
	return program
}

// run runs program under a memory limit, and returns its standard output.
func run(t testing.TB, program *Program, memory int64, input string, args ...string) (string, proc.Outcome) {
	t.Helper()
	stdin, err := proc.NewInput(strings.NewReader(input))
	must(t, err)
	defer stdin.Close()
	var stdout []byte
	cmd := program.Command(memory, args...)
	cmd.Limits.Memory = memory
	cmd.Stdin, cmd.ReadStdout = stdin, func(r io.Reader) { stdout, _ = io.ReadAll(r) }
	outcome := supervise(t, program, cmd)
	return string(stdout), outcome
}

// supervise runs cmd, in the program's sandbox where there can be one.
func supervise(t testing.TB, program *Program, cmd proc.Command) proc.Outcome {
	t.Helper()
	var sandbox *proc.Sandbox
	if !program.NeverIsolated && canIsolate() {
		sandbox = &proc.Sandbox{Read: program.Read}
	}
	supervisor, err := proc.Start(sandbox)
	must(t, err)
	defer supervisor.Close()
	cmd.Limits.Wall = time.Minute
	outcome, err := supervisor.Run(t.Context(), cmd)
	must(t, err)
	return outcome
}

func wantOutput(t testing.TB, program *Program, input, want string) {
	t.Helper()
	got, outcome := run(t, program, testMemory, input)
	if outcome.ExitCode != 0 || outcome.Exceeded != "" {
		t.Errorf("exit %d %s, limit %q, stderr:\n%s", outcome.ExitCode, outcome.Signal, outcome.Exceeded, outcome.Stderr)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("stdout (-want +got):\n%s", diff)
	}
}

func wantIn(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("missing %q in:\n%s", part, got)
		}
	}
}

func wantNotIn(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("unwanted %q in:\n%s", part, got)
		}
	}
}

// compileError builds src, which must fail by its own fault, and returns the message.
func compileError(t testing.TB, b *Builder, src Source) string {
	t.Helper()
	_, err := b.Build(t.Context(), src)
	failed, ok := errors.AsType[*CompileError](err)
	if !ok {
		t.Fatalf("got %v, want a CompileError", err)
	}
	return failed.Output
}

// judgeError builds src, which must fail by the judge's fault, and returns the message.
func judgeError(t testing.TB, b *Builder, src Source) string {
	t.Helper()
	_, err := b.Build(t.Context(), src)
	if _, isCompileError := errors.AsType[*CompileError](err); err == nil || isCompileError {
		t.Fatalf("got %#v, want the judge's own error", err)
	}
	return err.Error()
}

// scenario is a build that prints "2\n" for the input "1\n", or fails with a CompileError.
type scenario struct {
	name    string
	files   files
	path    string
	alone   bool
	include string
	fails   string // a part of the CompileError, with paths relative to the files' folder
}

func runScenarios(t *testing.T, b *Builder, scenarios []scenario) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			dir := s.files.write(t)
			src := Source{Path: filepath.Join(dir, s.path), Alone: s.alone}
			if s.include != "" {
				src.Include = []string{filepath.Join(dir, s.include)}
			}
			if s.fails == "" {
				wantOutput(t, mustBuild(t, b, src), "1\n", "2\n")
				return
			}
			output := compileError(t, b, src)
			wantIn(t, strings.ReplaceAll(output, dir+"/", ""), s.fails)
			wantNotIn(t, output, b.options.CacheDir, "judge-generated", "judge-main", "../src", "SECRET")
		})
	}
}

func needLinux(t testing.TB) {
	if runtime.GOOS != "linux" {
		t.Skip("run this test on Linux, the only system that enforces these limits")
	}
}
