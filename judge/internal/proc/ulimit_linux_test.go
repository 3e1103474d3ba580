package proc

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// underUlimit returns a command that runs the calling test again, in a copy of this binary that inherits the limits
// which the shell's ulimit sets with flags. If the copy is root, it is so in a namespace, where it cannot raise them.
func underUlimit(t *testing.T, flags string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := rerunTests(t.Name()+"$", flags)
	cmd.Path, cmd.Args = "/bin/sh", append(shell("ulimit "+flags+`; exec "$@"`), append([]string{"sh", self}, cmd.Args[1:]...)...)
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = asRootOfNewNamespaces(0)
	}
	return cmd
}

// eachUlimit runs test once under each set of flags.
func eachUlimit(t *testing.T, all []string, test func(flags string)) {
	if flags := os.Getenv(roleVariable); flags != "" {
		test(flags)
		return
	}
	t.Parallel()
	startAt(t, Full, Sandbox{}) // skips the test on a machine without namespaces
	for _, flags := range all {
		mustPass(t, underUlimit(t, flags))
	}
}

func TestSoftUlimitsAreRaised(t *testing.T) {
	eachUlimit(t, []string{"-Sv 4000000; ulimit -Sd 4000000; ulimit -St 9; ulimit -Sf 9; ulimit -Ss 999"}, func(string) {
		cmd := Command{Args: shell("ulimit -v; ulimit -d; ulimit -t; ulimit -f; ulimit -s; exit 1"), Limits: Limits{Memory: 8 * mib}}
		stdout, got := output(t, startAt(t, None, Sandbox{}), cmd)
		if want := strings.Repeat("unlimited\n", 4) + "16384\n"; stdout != want || got.Inherited != nil {
			t.Errorf("printed %q, want %q; %+v", stdout, want, got)
		}
	})
}

func TestHardUlimitsAreNamed(t *testing.T) {
	programs := map[string][]string{
		"-v 4000000": subject("hold", "8000"),
		"-d 4000000": subject("hold", "8000"),
		"-s 1024":    subject("stack", "8"),
		"-f 1024":    subject("big-file", "8"),
		"-n 24":      shell("exit 1"),
	}
	eachUlimit(t, slices.Collect(maps.Keys(programs)), func(flags string) {
		s := startAt(t, Full, Sandbox{})
		_, got := output(t, s, Command{Args: programs[flags], Limits: Limits{Memory: 64 * mib}})
		if got.ExitCode == 0 || got.Exceeded != "" || !strings.Contains(fmt.Sprint(got.Inherited), "(ulimit "+flags[:2]+")") {
			t.Errorf("ulimit %s: %+v", flags, got)
		}
		_, got = output(t, s, Command{Args: subject("spin", "100000"), Limits: Limits{CPU: time.Millisecond}})
		if got.Exceeded != CPULimit || got.Inherited != nil {
			t.Errorf("ulimit %s, and a program over its own limit: %+v", flags, got)
		}
	})
}

func TestStackLeavesRoomForThreads(t *testing.T) {
	eachUlimit(t, []string{"-v 8388608", "-d 8388608"}, func(flags string) {
		cmd := Command{Args: shell("ulimit -s"), Limits: Limits{Memory: 2048 * mib}}
		if stdout, _ := output(t, startAt(t, Full, Sandbox{}), cmd); stdout != "524288\n" {
			t.Errorf("under ulimit %s, the stack is %q KiB; want a sixteenth of the limit", flags, stdout)
		}
	})
}

func TestBlame(t *testing.T) {
	limits := Limits{CPU: 2 * time.Second, Memory: 256 * mib}
	for _, c := range []struct {
		name     string
		resource int
		hard     uint64
		outcome  Outcome
		want     bool
	}{
		{"killed at the limit on time", unix.RLIMIT_CPU, 1, Outcome{Signal: "SIGKILL", CPU: 990 * time.Millisecond}, true},
		{"crashed long before it", unix.RLIMIT_CPU, 1, Outcome{Signal: "SIGSEGV", CPU: time.Millisecond}, false},
		{"divided by zero", unix.RLIMIT_AS, 1 << 32, Outcome{Signal: "SIGFPE"}, false},
		{"a stack as large as promised", unix.RLIMIT_STACK, 256 * mib, Outcome{Signal: "SIGSEGV"}, false},
		{"exited while smaller than the stack", unix.RLIMIT_STACK, 8 * mib, Outcome{ExitCode: 1, Memory: mib}, false},
		{"files as large as promised", unix.RLIMIT_FSIZE, 512 * mib, Outcome{ExitCode: 1}, false},
		{"a usual limit on open files", unix.RLIMIT_NOFILE, 1024, Outcome{ExitCode: 1}, false},
		{"that limit reached", unix.RLIMIT_NOFILE, 1024, Outcome{ExitCode: 1, Stderr: []byte("Too many open files")}, true},
		{"few processes", unix.RLIMIT_NPROC, 100, Outcome{Signal: "SIGABRT"}, true},
	} {
		at := slices.IndexFunc(ulimits(), func(u ulimit) bool { return u.resource == c.resource })
		if got := (tightLimits{{ulimits()[at], c.hard}}).blame(limits, c.outcome); (got != nil) != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestShortageDoesNotLowerIsolation(t *testing.T) {
	eachUlimit(t, []string{"-n 32"}, func(string) {
		var hoard []*os.File
		for f, err := os.Open(os.DevNull); err == nil; f, err = os.Open(os.DevNull) {
			hoard = append(hoard, f)
		}
		var got Support
		for _, f := range hoard {
			got = Probe()
			if got.Level != Full && (got.Level != Unknown || !strings.Contains(got.Missing[0], "32 on open files (ulimit -n)")) {
				t.Errorf("with few descriptors left: %+v", got)
			}
			f.Close()
			if got.Level == Full {
				return
			}
		}
		t.Errorf("with all descriptors free: %+v", got)
	})
}

func TestJudgeSaysWhichUlimitEndsIt(t *testing.T) {
	if os.Getenv(roleVariable) != "" {
		for start := time.Now(); time.Since(start) < longWait; {
			continue
		}
		return
	}
	t.Parallel()
	startAt(t, Full, Sandbox{})
	for flags, want := range map[string]string{"-n 8": "8 on open files (ulimit -n)", "-t 1": "1 s on CPU time (ulimit -t)"} {
		cmd := underUlimit(t, flags)
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), want) || strings.Count(string(out), "goroutine") > 0 {
			t.Errorf("ulimit %s: %v\n%s", flags, cmd.ProcessState, out)
		}
	}
}

func TestWornSupervisorIsReplaced(t *testing.T) {
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		old := s.process.Pid
		s.tight = tightLimits{{ulimit{resource: unix.RLIMIT_CPU, explains: mayLackCPU}, 0}}
		for start := time.Now(); s.process.Pid == old; { // until a clock tick has been charged to the supervisor
			if _, got := output(t, s, Command{Args: subject("write", "file")}); got.ExitCode != 0 || time.Since(start) > longWait {
				t.Fatalf("the supervisor is still the old one: %+v", got)
			}
		}
		if _, got := output(t, s, Command{Args: subject("write", "file")}); got.ExitCode != 0 {
			t.Errorf("under the new supervisor: %+v", got)
		}
	})
}
