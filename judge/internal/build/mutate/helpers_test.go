package mutate

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/proc"
)

func TestMain(m *testing.M) {
	proc.Main()
	os.Exit(m.Run())
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tools has the program that each language needs.
func tools() map[string]string {
	return map[string]string{".go": "go", ".c": "gcc", ".cpp": "g++", ".java": "javac", ".py": "python3", ".rs": "rustc", ".js": "node"}
}

func needToolFor(t testing.TB, name string) {
	t.Helper()
	tool := tools()[filepath.Ext(name)]
	if _, err := exec.LookPath(tool); err != nil {
		t.Skipf("install %s to run this test", tool)
	}
}

func newBuilder(t testing.TB) *build.Builder { return build.New(build.Options{CacheDir: t.TempDir()}) }

// write puts files in a new folder, which it returns.
func write(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	return dir
}

func mutantsOf(t testing.TB, builder *build.Builder, path string) []Mutant {
	t.Helper()
	mutants, err := Mutants(t.Context(), builder, build.Source{Path: path})
	must(t, err)
	return mutants
}

// solution is a file of testdata. It has an input, a program, and the list of that program's mutants.
type solution struct {
	*txtar.Archive
	path, name string
}

func solutions(t testing.TB) []solution {
	paths, err := filepath.Glob("testdata/*.txtar")
	must(t, err)
	var all []solution
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		all = append(all, solution{archive, path, strings.TrimSuffix(filepath.Base(path), ".txtar")})
	}
	return all
}

func (s solution) input() []byte { return s.Files[0].Data }

func (s solution) program() txtar.File { return s.Files[1] }

// write puts the program in a new folder, and returns its path.
func (s solution) write(t testing.TB) string {
	return filepath.Join(write(t, map[string]string{s.program().Name: string(s.program().Data)}), s.program().Name)
}

// changedLines returns the lines of a mutant that the original does not have.
func changedLines(original []byte, m Mutant) string {
	var changed []string
	lines := strings.Split(string(original), "\n")
	for line := range strings.SplitSeq(string(m.Source.Edited[m.File]), "\n") {
		if !slices.Contains(lines, line) && strings.TrimSpace(line) != "" {
			changed = append(changed, strings.TrimSpace(line))
		}
	}
	return strings.Join(changed, " ¶ ")
}

// behaviour builds and runs a program, and returns its output and how it ended.
func behaviour(t testing.TB, builder *build.Builder, source build.Source, input []byte) (string, error) {
	t.Helper()
	program, err := builder.Build(t.Context(), source)
	if err != nil {
		return "", err
	}
	stdin, err := proc.NewInput(bytes.NewReader(input))
	must(t, err)
	defer stdin.Close()
	var stdout []byte
	const memory = 512 << 20
	cmd := program.Command(memory)
	cmd.Limits = proc.Limits{CPU: 5 * time.Second, Wall: time.Minute, Memory: memory, Output: 1 << 20}
	cmd.Stdin, cmd.ReadStdout = stdin, func(r io.Reader) { stdout, _ = io.ReadAll(r) }
	supervisor, err := proc.Start(nil)
	must(t, err)
	defer supervisor.Close()
	outcome, err := supervisor.Run(t.Context(), cmd)
	must(t, err)
	return fmt.Sprintf("%sexit %d%s", stdout, outcome.ExitCode, outcome.Signal), nil
}
