package proc

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// rerunTests returns a command that runs the tests matching pattern in a new copy of this test binary. The copy finds
// role in its environment.
func rerunTests(pattern, role string) *exec.Cmd {
	cmd := exec.Command("/proc/self/exe", "-test.v", "-test.run", pattern)
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}

// mustPass runs a command from rerunTests. A failure or a skip in the copy is one of t too.
func mustPass(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name := range strings.SplitSeq(cmd.Args[len(cmd.Args)-1], "|") {
		if !regexp.MustCompile(`--- (PASS|SKIP): \S*` + strings.Trim(name, "^$")).Match(out) {
			t.Fatalf("no test that matches %s was run:\n%s", name, out)
		}
	}
	if strings.Contains(string(out), "--- SKIP") {
		t.Skipf("the copy of the tests skipped some:\n%s", out)
	}
}

func TestAsOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can change user; the other tests already run as an ordinary user")
	}
	t.Parallel()
	cmd := rerunTests("ExitStatus|Guards|OneCapability|SandboxAllows|Caps|NeedsNoSample|Self|Scratch|Cancel|MemoryIs", "user")
	cmd.Dir, cmd.Env = "/", append(cmd.Env, "TMPDIR=/tmp")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 54321, Gid: 54321}}
	mustPass(t, cmd)
}

func TestRootIsolatesFullyFromAnotherUsersBinary(t *testing.T) {
	if os.Getenv(roleVariable) == "private" {
		if got := Probe(); got.Level != Full {
			t.Errorf("got %+v", got)
		}
		return
	}
	if os.Geteuid() != 0 {
		t.Skip("only root can run a binary that is private to another user")
	}
	startAt(t, Full, Sandbox{})
	cmd := rerunTests("AnotherUsersBinary", "private")
	binary, err := os.ReadFile(cmd.Path)
	must(t, err)
	cmd.Path = filepath.Join(t.TempDir(), "private")
	must(t, os.WriteFile(cmd.Path, binary, 0o700))
	must(t, os.Chown(cmd.Path, 54321, 54321))
	mustPass(t, cmd)
}

func TestFallsBackWithoutUserNamespaces(t *testing.T) {
	if os.Getenv(roleVariable) != "nested" {
		t.Parallel()
		startAt(t, Full, Sandbox{})
		if got := Probe(); got.Level != Full || got.Missing != nil {
			t.Errorf("with user namespaces: %+v", got)
		}
		cmd := rerunTests("FallsBack|Guards/partial", "nested")
		cmd.SysProcAttr = asRootOfNewNamespaces(0)
		mustPass(t, cmd)
		return
	}
	// This changes only the user namespace that was made for this process, not the machine.
	must(t, os.WriteFile("/proc/sys/user/max_user_namespaces", []byte("0"), 0))
	if got := Probe(); got.Level != Partial || !strings.Contains(strings.Join(got.Missing, ""), "User namespaces") {
		t.Errorf("without user namespaces: %+v", got)
	}
}

// A copy of this binary plays the judge, and is killed while it runs a program.
func TestNothingOutlivesTheJudge(t *testing.T) {
	if level := os.Getenv(roleVariable); level != "" {
		script := "echo x >file; (" + inNewSession("/bin/sleep 100") + " &); echo started; sleep 100"
		_, err := startAt(t, Isolation(level), Sandbox{}).Run(t.Context(), Command{Args: shell(script), Stdout: os.Stdout})
		t.Fatalf("the run ended: %v", err)
	}
	eachLevel(t, func(t *testing.T, level Isolation) {
		startAt(t, level, Sandbox{})
		for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
			temp := t.TempDir()
			r, w := newPipe(t)
			judge := rerunTests("NothingOutlives", string(level))
			judge.Env, judge.Stdout, judge.Stderr = append(judge.Env, "TMPDIR="+temp), w, w
			judge.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			must(t, judge.Start())
			w.Close()
			must(t, r.SetReadDeadline(time.Now().Add(longWait)))
			for lines := bufio.NewScanner(r); lines.Text() != "started"; {
				if !lines.Scan() {
					t.Fatalf("the program did not start: %v", lines.Err())
				}
			}
			must(t, syscall.Kill(-judge.Process.Pid, signal)) // the whole group, as a terminal does
			_ = judge.Wait()
			awaitEOF(t, r)
			if left, _ := filepath.Glob(temp + "/*"); left != nil {
				t.Errorf("after %v: %q is left", signal, left)
			}
		}
	})
}

// A copy of this binary plays a judge that was started with ignored signals and an extra open file.
func TestProgramsInheritNothing(t *testing.T) {
	if os.Getenv(roleVariable) == "" {
		t.Parallel()
		cmd := rerunTests("InheritNothing", "careless parent")
		self, err := os.Executable()
		must(t, err)
		cmd.Path, cmd.Args = "/bin/sh", append(shell(`trap '' HUP INT PIPE TSTP; exec "$@" 9</dev/null`), append([]string{"sh", self}, cmd.Args[1:]...)...)
		mustPass(t, cmd)
		return
	}
	s := startAt(t, None, Sandbox{})
	status, _ := output(t, s, Command{Args: []string{"/bin/cat", "/proc/self/status"}})
	emptySets := regexp.MustCompile(`(?m)^Sig(Ign|Blk):\s0+$`).FindAllString(status, -1)
	open, _ := output(t, s, Command{Args: []string{"/bin/ls", "/proc/self/fd"}})
	if len(emptySets) != 2 || open != "0\n1\n2\n3\n" { // ls opens the last itself
		t.Errorf("the empty signal sets are %q, and %q are open", emptySets, open)
	}
}
