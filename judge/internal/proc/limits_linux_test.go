package proc

import (
	"io"
	"math/bits"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestLimits(t *testing.T) {
	cpu := Limits{CPU: 60 * time.Millisecond, Wall: patience}
	memory := Limits{Memory: 32 * mib, Wall: patience}
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		for _, c := range []struct {
			args   []string
			limits Limits
			want   Limit
		}{
			{act("burn", "10"), cpu, ""},
			{act("burn", "100000"), cpu, CPULimit},
			{act("burn", "2"), Limits{CPU: time.Millisecond}, CPULimit},
			{act("burn-in-children", "40"), cpu, CPULimit},
			{act("burn-unwaited", "30"), cpu, CPULimit},
			{shell("trap '' TERM; sleep 100"), Limits{Wall: 50 * time.Millisecond}, WallLimit},
			{act("hold", "24"), memory, ""},
			{act("hold", "33"), memory, MemoryLimit},
			{act("hold-in-children", "10"), memory, MemoryLimit},
			{act("hold-without-main-thread", "40"), memory, MemoryLimit},
			{act("share-by-fork", "24"), memory, ""},
			{act("share-by-vfork", "24"), memory, ""},
			{act("dive", "24"), memory, ""},
			{act("dive", "1000"), memory, MemoryLimit},
			{act("threads", "150"), Limits{Memory: 256 * mib}, ""},
			{act("print", "1"), Limits{Output: mib}, ""},
			{act("print", "1"), Limits{Output: mib - 1}, OutputLimit},
			{shell("yes"), Limits{Output: mib}, OutputLimit},
		} {
			stdout, got := output(t, s, Command{Args: c.args, Limits: c.limits})
			if got.Exceeded != c.want || c.want == "" && got.ExitCode != 0 || int64(len(stdout)) != c.limits.Output {
				t.Errorf("%q: %d bytes and %+v, want limit %q", c.args[1:], len(stdout), got, c.want)
			}
		}
	})
}

func TestCaps(t *testing.T) {
	eachLevel(t, func(t *testing.T, level Isolation) {
		s := startAt(t, level, Sandbox{})
		for _, c := range []struct {
			args []string
			want Limit
		}{
			{act("processes", strconv.Itoa(maxThreads()+10)), ProcessLimit},
			{act("big-file", "28"), DiskLimit},
			{act("nameless-files", "28"), DiskLimit},
		} {
			cmd := Command{Args: c.args}
			if c.want == DiskLimit {
				cmd.Limits.Memory = 24 * mib
			}
			if level == None {
				c.want = ""
			} else {
				cmd.Args, cmd.Limits.Wall = append(c.args, "and stay until seen"), patience
			}
			if _, got := output(t, s, cmd); got.Exceeded != c.want || level == None && got.ExitCode != 0 {
				t.Errorf("%q: %+v, want limit %q", c.args[1:], got, c.want)
			}
		}
	})
}

// The kernel's own cap is what holds between two samples, for root too.
func TestKernelCapsProcesses(t *testing.T) {
	eachLevel(t, func(t *testing.T, level Isolation) {
		if level == None {
			t.Skip("there is no cap")
		}
		s := startAt(t, level, Sandbox{})
		_, got := output(t, s, Command{Args: append([]string{"/usr/bin/prlimit", "--nproc=5"}, act("processes", "20")...)})
		if got.ExitCode != 1 {
			t.Errorf("20 processes under a limit of 5: %+v", got)
		}
		// The supervisor must get by when a program has taken all that there are.
		doublings := strconv.Itoa(bits.Len(uint(2 * maxThreads())))
		if _, got = output(t, s, Command{Args: act("double", doublings), Limits: Limits{Wall: patience}}); got.Exceeded != ProcessLimit {
			t.Errorf("doubling %s times: %+v", doublings, got)
		}
	})
}

func TestMemoryIsTheProgramsOwn(t *testing.T) {
	info, _ := debug.ReadBuildInfo()
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector swells the supervisor")
	}
	ballast := slices.Repeat([]byte{1}, 300*mib)
	for _, level := range []Isolation{None, Full} {
		s := startAt(t, level, Sandbox{})
		for _, before := range [][]string{act("hold", "0"), act("hold", "50"), act("threads", "100")} {
			output(t, s, Command{Args: before})
			_, got := output(t, s, Command{Args: act("hold", "1")})
			if t.Logf("%s: %d KiB", level, got.Memory>>10); got.Memory < mib || got.Memory > 5*mib {
				t.Errorf("after %q, a program of 2 MiB is reported as %d KiB", before[1:], got.Memory>>10)
			}
		}
	}
	runtime.KeepAlive(ballast)
}

func TestSlowReaderDoesNotCount(t *testing.T) {
	t.Parallel()
	got, err := startAt(t, None, Sandbox{}).Run(t.Context(), Command{
		Args: act("print", "1"), Limits: Limits{Wall: 300 * time.Millisecond},
		ReadStdout: func(io.Reader) { time.Sleep(600 * time.Millisecond) },
	})
	if err != nil || got.Exceeded != "" || got.ExitCode != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWaitingForCPUDoesNotCount(t *testing.T) {
	var allowed unix.CPUSet
	check(t, unix.SchedGetaffinity(0, &allowed))
	cpu := 0
	for !allowed.IsSet(cpu) {
		cpu++
	}
	pinned := func(args []string) []string {
		return append([]string{"/usr/bin/taskset", "-c", strconv.Itoa(cpu)}, args...)
	}
	for range 5 {
		args := pinned(act("burn", "10000"))
		rival := exec.Command(args[0], args[1:]...)
		rival.SysProcAttr = &unix.SysProcAttr{Setsid: true} // the scheduler may share by session
		check(t, rival.Start())
		defer func() { _, _ = rival.Process.Kill(), rival.Wait() }()
	}
	limits := Limits{Wall: 300 * time.Millisecond}
	_, got := output(t, startAt(t, None, Sandbox{}), Command{Args: pinned(act("burn", "100")), Limits: limits})
	if got.Exceeded != "" || got.Wall < limits.Wall {
		t.Errorf("got %+v, want no limit broken though the wall time is over", got)
	}
}
