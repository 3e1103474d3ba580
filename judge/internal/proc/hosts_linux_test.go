package proc

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// again is a command that runs the tests matching pattern in a copy of this
// process, which finds role in its environment.
func again(pattern, role string) *exec.Cmd {
	cmd := exec.Command("/proc/self/exe", "-test.v", "-test.run", pattern)
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}

func mustPass(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAsOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("every test already runs as one")
	}
	t.Parallel()
	cmd := again("Endings|Guards|SandboxAllows|Caps|Scratch|Cancel|MemoryIs", "user")
	cmd.Dir, cmd.Env = "/", append(cmd.Env, "TMPDIR=/tmp")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 54321, Gid: 54321}}
	mustPass(t, cmd)
}

func TestFallsBackWithoutUserNamespaces(t *testing.T) {
	if os.Getenv(roleVariable) != "nested" {
		t.Parallel()
		startAt(t, Full, Sandbox{})
		if got := Probe(); got.Level != Full || got.Missing != nil {
			t.Errorf("with user namespaces: %+v", got)
		}
		cmd := again("FallsBack|Guards/partial", "nested")
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
		}
		mustPass(t, cmd)
		return
	}
	// This setting belongs to the namespace that was made for this process.
	check(t, os.WriteFile("/proc/sys/user/max_user_namespaces", []byte("0"), 0))
	if got := Probe(); got.Level != Partial || !strings.Contains(strings.Join(got.Missing, ""), "User namespaces") {
		t.Errorf("without user namespaces: %+v", got)
	}
}

func TestNothingOutlivesTheJudge(t *testing.T) {
	if level := os.Getenv(roleVariable); level != "" {
		script := "echo x >file; (setsid sleep 100 &); echo started; sleep 100"
		_, err := startAt(t, Isolation(level), Sandbox{}).Run(t.Context(), Command{Args: shell(script), Stdout: os.Stdout})
		t.Fatalf("the run ended: %v", err)
	}
	eachLevel(t, func(t *testing.T, level Isolation) {
		startAt(t, level, Sandbox{})
		for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
			temp := t.TempDir()
			r, w := newPipe(t)
			judge := again("NothingOutlives", string(level))
			judge.Env, judge.Stdout, judge.Stderr = append(judge.Env, "TMPDIR="+temp), w, w
			judge.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			check(t, judge.Start())
			w.Close()
			check(t, r.SetReadDeadline(time.Now().Add(patience)))
			for lines := bufio.NewScanner(r); lines.Text() != "started"; {
				if !lines.Scan() {
					t.Fatalf("the program did not start: %v", lines.Err())
				}
			}
			check(t, syscall.Kill(-judge.Process.Pid, signal)) // the whole group, as a terminal does
			_ = judge.Wait()
			awaitEOF(t, r)
			if left, _ := filepath.Glob(temp + "/*"); left != nil {
				t.Errorf("after %v: %q is left", signal, left)
			}
		}
	})
}

func TestProgramsInheritNothing(t *testing.T) {
	if os.Getenv(roleVariable) == "" {
		t.Parallel()
		cmd := again("InheritNothing", "careless parent")
		self, err := os.Executable()
		check(t, err)
		cmd.Path, cmd.Args = "/bin/sh", append(shell(`trap '' HUP INT PIPE TSTP; exec "$@" 9</dev/null`), append([]string{"sh", self}, cmd.Args[1:]...)...)
		mustPass(t, cmd)
		return
	}
	s := startAt(t, None, Sandbox{})
	signals, _ := output(t, s, Command{Args: []string{"/bin/grep", "-cE", `^Sig(Ign|Blk):\s0+$`, "/proc/self/status"}})
	open, _ := output(t, s, Command{Args: []string{"/bin/ls", "/proc/self/fd"}})
	if signals != "2\n" || open != "0\n1\n2\n3\n" { // ls opens the last itself
		t.Errorf("%q signal sets are empty, and %q are open", signals, open)
	}
}
