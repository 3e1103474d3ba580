package proc

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	mib = 1 << 20
	// longWait is the timeout for something that happens at once unless the code is wrong.
	longWait = 30 * time.Second
	// Some tests start a copy of this test binary. These environment variables tell the copy where the subject is, and
	// which part of the test it is to play.
	subjectVariable = "PROC_TEST_SUBJECT"
	roleVariable    = "PROC_TEST_ROLE"
)

func TestMain(m *testing.M) {
	Main()
	if subjectPath() == "" {
		dir, err := buildSubject()
		defer os.RemoveAll(dir)
		if err != nil {
			panic(err)
		}
	}
	m.Run()
}

// buildSubject compiles testdata/subject into a new folder, where every user can run it.
func buildSubject() (string, error) {
	dir, err := os.MkdirTemp("", "proc-test-")
	if err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "subject")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "./testdata/subject")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=")
	if out, err := build.CombinedOutput(); err != nil {
		return dir, fmt.Errorf("build the subject: %w\n%s", err, out)
	}
	return dir, errors.Join(os.Chmod(dir, 0o755), os.Chmod(binary, 0o755), os.Setenv(subjectVariable, binary))
}

func subjectPath() string { return os.Getenv(subjectVariable) }

// subject returns a command line for the program in testdata/subject, which describes the arguments.
func subject(args ...string) []string { return append([]string{subjectPath()}, args...) }

// inNewSession returns shell text that runs command outside the process group and session of the shell.
func inNewSession(command string) string { return "'" + subjectPath() + "' new-session " + command }

func shell(script string) []string { return []string{"/bin/sh", "-c", script} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startAt starts a supervisor at level, or skips the test if the kernel cannot.
func startAt(t testing.TB, level Isolation, sandbox Sandbox) *Supervisor {
	t.Helper()
	sandbox.Read = append(sandbox.Read, subjectPath())
	config, err := newSetup(&sandbox)
	must(t, err)
	config.isolated, config.namespaces = level != None, level == Full
	s, err := launch(config)
	if err != nil && level == Full && !namespacesWork() {
		t.Skipf("full isolation needs user namespaces, which this machine does not allow: %v", err)
	}
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	if got := s.Support(); got.Level != level {
		t.Skipf("this test needs %s isolation, but the kernel offers only %+v", level, got)
	}
	return s
}

// namespacesWork reports whether this machine allows the namespaces of full isolation. It does not use the code
// under test, so that a bug there fails the tests and does not skip them.
func namespacesWork() bool {
	cmd := exec.Command(subjectPath(), "mount-proc")
	cmd.SysProcAttr = asRootOfNewNamespaces(syscall.CLONE_NEWNS | syscall.CLONE_NEWPID | syscall.CLONE_NEWNET)
	return cmd.Run() == nil
}

// asRootOfNewNamespaces starts a process as root of a new user namespace, and in the other namespaces that flags name.
func asRootOfNewNamespaces(flags uintptr) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | flags,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
	}
}

// eachLevel runs test in parallel at every level of isolation.
func eachLevel(t *testing.T, test func(*testing.T, Isolation)) {
	atLevels(t, test, None, Partial, Full)
}

// eachSandbox leaves out the level None.
func eachSandbox(t *testing.T, test func(*testing.T, Isolation)) { atLevels(t, test, Partial, Full) }

func atLevels(t *testing.T, test func(*testing.T, Isolation), levels ...Isolation) {
	t.Parallel()
	for _, level := range levels {
		t.Run(string(level), func(t *testing.T) {
			t.Parallel()
			test(t, level)
		})
	}
}

// eachSupervisor runs test with a new supervisor at every level of isolation.
func eachSupervisor(t *testing.T, test func(*testing.T, *Supervisor)) {
	eachLevel(t, func(t *testing.T, level Isolation) { test(t, startAt(t, level, Sandbox{})) })
}

// output runs cmd and returns its stdout.
func output(t testing.TB, s *Supervisor, cmd Command) (string, Outcome) {
	t.Helper()
	var stdout strings.Builder
	cmd.ReadStdout = func(r io.Reader) {
		_, err := io.Copy(&stdout, r)
		must(t, err)
	}
	outcome, err := s.Run(t.Context(), cmd)
	must(t, err)
	return stdout.String(), outcome
}

func input(t testing.TB, text string) *os.File {
	t.Helper()
	f, err := NewInput(strings.NewReader(text))
	must(t, err)
	t.Cleanup(func() { f.Close() })
	return f
}

func newPipe(t *testing.T) (r, w *os.File) {
	t.Helper()
	r, w, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() { r.Close(); w.Close() })
	return r, w
}

// awaitEOF fails unless every process that could write to r is gone.
func awaitEOF(t *testing.T, r *os.File) {
	t.Helper()
	must(t, r.SetReadDeadline(time.Now().Add(longWait)))
	if _, err := io.Copy(io.Discard, r); err != nil {
		t.Fatalf("a process is left: %v", err)
	}
}
