package proc

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	mib = 1 << 20
	// patience bounds waits that end at once unless the code is wrong.
	patience = 30 * time.Second
	// Both pass to the copies of this binary that some tests start.
	subjectVariable = "PROC_TEST_SUBJECT"
	roleVariable    = "PROC_TEST_ROLE"
)

func TestMain(m *testing.M) {
	Main()
	if subject() == "" {
		dir, err := buildSubject()
		defer os.RemoveAll(dir)
		if err != nil {
			panic(err)
		}
	}
	m.Run()
}

// buildSubject compiles testdata/subject.c where every user can run it.
func buildSubject() (dir string, err error) {
	if dir, err = os.MkdirTemp("", "proc-test-"); err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "subject")
	if out, err := exec.Command("cc", "-pthread", "-o", binary, "testdata/subject.c").CombinedOutput(); err != nil {
		return dir, fmt.Errorf("these tests need a C compiler: %w\n%s", err, out)
	}
	if err := os.Chmod(dir, 0o755); err != nil {
		return dir, err
	}
	return dir, os.Setenv(subjectVariable, binary)
}

func subject() string { return os.Getenv(subjectVariable) }

func act(args ...string) []string { return append([]string{subject()}, args...) }

func shell(script string) []string { return []string{"/bin/sh", "-c", script} }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startAt starts a supervisor at level, or skips the test if the kernel cannot.
func startAt(t testing.TB, level Isolation, sandbox Sandbox) *Supervisor {
	t.Helper()
	sandbox.Read = append(sandbox.Read, subject())
	config, err := newSetup(&sandbox)
	check(t, err)
	config.isolated, config.namespaces = level != None, level == Full
	s, err := launch(config)
	if err != nil && level == Full && exec.Command("unshare", "-Urmpfn", "--mount-proc", "true").Run() != nil {
		t.Skipf("no user namespaces here: %v", err)
	}
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	if got := s.Support(); got.Level != level {
		t.Skipf("this kernel offers only %+v", got)
	}
	return s
}

func eachLevel(t *testing.T, test func(*testing.T, Isolation)) {
	t.Parallel()
	for _, level := range []Isolation{None, Partial, Full} {
		t.Run(string(level), func(t *testing.T) {
			t.Parallel()
			test(t, level)
		})
	}
}

func eachSupervisor(t *testing.T, test func(*testing.T, *Supervisor)) {
	eachLevel(t, func(t *testing.T, level Isolation) { test(t, startAt(t, level, Sandbox{})) })
}

// output runs cmd and returns its stdout.
func output(t testing.TB, s *Supervisor, cmd Command) (string, Outcome) {
	t.Helper()
	var stdout strings.Builder
	cmd.ReadStdout = func(r io.Reader) {
		_, err := io.Copy(&stdout, r)
		check(t, err)
	}
	outcome, err := s.Run(t.Context(), cmd)
	check(t, err)
	return stdout.String(), outcome
}

func input(t testing.TB, text string) *os.File {
	t.Helper()
	f, err := NewInput(strings.NewReader(text))
	check(t, err)
	t.Cleanup(func() { f.Close() })
	return f
}

func newPipe(t *testing.T) (r, w *os.File) {
	t.Helper()
	r, w, err := os.Pipe()
	check(t, err)
	t.Cleanup(func() { r.Close(); w.Close() })
	return r, w
}

// awaitEOF fails unless every process that could write to r is gone.
func awaitEOF(t *testing.T, r *os.File) {
	t.Helper()
	check(t, r.SetReadDeadline(time.Now().Add(patience)))
	if _, err := io.Copy(io.Discard, r); err != nil {
		t.Fatalf("a process is left: %v", err)
	}
}
