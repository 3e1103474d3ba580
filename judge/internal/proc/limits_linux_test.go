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
	cpu := Limits{CPU: 60 * time.Millisecond, Wall: longWait}
	memory := Limits{Memory: 32 * mib, Wall: longWait}
	eachSupervisor(t, func(t *testing.T, s *Supervisor) {
		for _, c := range []struct {
			args   []string
			limits Limits
			want   Limit
		}{
			{subject("spin", "10"), cpu, ""},
			{subject("spin", "100000"), cpu, CPULimit},
			{subject("spin", "2"), Limits{CPU: time.Millisecond}, CPULimit},
			{subject("spin-in-children", "40"), cpu, CPULimit},
			{subject("spin-unwaited", "30"), cpu, CPULimit},
			{shell("trap '' TERM; sleep 100"), Limits{Wall: 50 * time.Millisecond}, WallLimit},
			{subject("hold", "24"), memory, ""},
			{subject("hold", "33"), memory, MemoryLimit},
			{subject("hold-in-children", "10"), memory, MemoryLimit},
			{subject("hold-without-main-thread", "40"), memory, MemoryLimit},
			{subject("share-by-fork", "24"), memory, ""},
			{subject("share-by-vfork", "24"), memory, ""},
			{subject("stack", "24"), memory, ""},
			{subject("stack", "1000"), memory, MemoryLimit},
			{subject("threads", "150"), Limits{Memory: 256 * mib}, ""},
			{subject("print", "1"), Limits{Output: mib}, ""},
			{subject("print", "1"), Limits{Output: mib - 1}, OutputLimit},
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
			{subject("processes", strconv.Itoa(maxThreads()+10)), ProcessLimit},
			{subject("big-file", "28"), DiskLimit},
			{subject("nameless-files", "28"), DiskLimit},
		} {
			cmd := Command{Args: c.args}
			if c.want == DiskLimit {
				cmd.Limits.Memory = 24 * mib
			}
			if level == None {
				c.want = ""
			} else {
				cmd.Args, cmd.Limits.Wall = append(c.args, "stay"), longWait
			}
			if _, got := output(t, s, cmd); got.Exceeded != c.want || level == None && got.ExitCode != 0 {
				t.Errorf("%q: %+v, want limit %q", c.args[1:], got, c.want)
			}
		}
	})
}

// These programs are over the cap too briefly for a sample to be sure to see it.
func TestCapOnProcessesNeedsNoSample(t *testing.T) {
	const runtimeThreads = 20 // more than the subject has
	over, within := strconv.Itoa(maxThreads()+1), strconv.Itoa(maxThreads()-runtimeThreads)
	eachSandbox(t, func(t *testing.T, level Isolation) {
		s := startAt(t, level, Sandbox{})
		for _, c := range []struct {
			args []string
			want Limit
		}{
			{subject("processes", over), ProcessLimit},
			{subject("processes", within), ""},
			{subject("collected-processes", over), ProcessLimit},
			{subject("processes-in-turn", over), ""},
		} {
			if _, got := output(t, s, Command{Args: c.args}); got.Exceeded != c.want || c.want == "" && got.ExitCode != 0 {
				t.Errorf("%q: %+v, want limit %q", c.args[1:], got, c.want)
			}
		}
	})
}

func TestCapOnThreadsIsExact(t *testing.T) {
	binary := buildC(t, `#include <pthread.h>
		#include <stdlib.h>
		#include <unistd.h>
		void *idle(void *unused) { pause(); }
		void *brief(void *unused) { return 0; }
		int main(int argc, char **argv) {
			pthread_t thread;
			for (int threads = 1; threads < atoi(argv[1]); threads++) {
				if (threads < 200 && !pthread_create(&thread, 0, brief, 0)) pthread_join(thread, 0);
				pthread_create(&thread, 0, idle, 0);
			}
		}`, "-pthread")
	eachSandbox(t, func(t *testing.T, level Isolation) {
		s := startAt(t, level, Sandbox{Read: []string{binary}})
		for threads, want := range map[int]Limit{maxThreads(): "", maxThreads() + 1: ProcessLimit} {
			if _, got := output(t, s, Command{Args: []string{binary, strconv.Itoa(threads)}}); got.Exceeded != want {
				t.Errorf("%d threads: %+v, want limit %q", threads, got, want)
			}
		}
	})
}

// The handler does not restart calls, so a wait that was held up for a count would now and then fail with EINTR.
func TestWaitThatDoesNotBlockIsNeverInterrupted(t *testing.T) {
	t.Parallel()
	binary := buildC(t, `#include <signal.h>
		#include <sys/wait.h>
		#include <unistd.h>
		void notice(int signal) {}
		int main() {
			sigaction(SIGCHLD, &(struct sigaction){.sa_handler = notice}, 0);
			for (int i = 0, ended; i < 100; i++) {
				if (!fork()) _exit(0);
				for (int tries = 1; !(ended = waitpid(-1, 0, WNOHANG)); tries++) if (tries > 100) usleep(100);
				if (ended < 0) return 1;
			}
		}`)
	if _, got := output(t, startAt(t, Full, Sandbox{Read: []string{binary}}), Command{Args: []string{binary}}); got.ExitCode != 0 {
		t.Errorf("got %+v", got)
	}
}

// Between two samples, only the kernel's own limit stops a program from starting processes. It must hold for root too.
func TestKernelCapsProcesses(t *testing.T) {
	eachSandbox(t, func(t *testing.T, level Isolation) {
		s := startAt(t, level, Sandbox{})
		_, got := output(t, s, Command{Args: subject("processes-under-limit-of-5", "20")})
		if got.ExitCode != 1 {
			t.Errorf("20 processes under a limit of 5: %+v", got)
		}
		// The supervisor must keep working when a program has started as many processes as the kernel allows.
		doublings := strconv.Itoa(bits.Len(uint(2 * maxThreads())))
		_, got = output(t, s, Command{Args: subject("double", doublings), Limits: Limits{Wall: longWait}})
		if got.Exceeded != ProcessLimit {
			t.Errorf("doubling %s times: %+v", doublings, got)
		}
	})
}

// Neither the judge's memory nor that of an earlier run may be reported as a program's.
func TestMemoryIsTheProgramsOwn(t *testing.T) {
	info, _ := debug.ReadBuildInfo()
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes the supervisor too large; run this test without -race")
	}
	judgeMemory := slices.Repeat([]byte{1}, 300*mib)
	for _, level := range []Isolation{None, Partial, Full} {
		s := startAt(t, level, Sandbox{Read: []string{Self}}) // at Partial, the helper then starts the program
		for _, before := range [][]string{subject("hold", "0"), subject("hold", "50"), subject("threads", "100")} {
			output(t, s, Command{Args: before})
			_, got := output(t, s, Command{Args: subject("hold", "1")})
			t.Logf("%s: %d KiB", level, got.Memory>>10)
			if got.Memory < mib || got.Memory > 5*mib {
				t.Errorf("after %q, a program of about 3 MiB is reported as %d KiB", before[1:], got.Memory>>10)
			}
		}
	}
	runtime.KeepAlive(judgeMemory)
}

func TestSlowReaderDoesNotCount(t *testing.T) {
	t.Parallel()
	got, err := startAt(t, None, Sandbox{}).Run(t.Context(), Command{
		Args: subject("print", "1"), Limits: Limits{Wall: 300 * time.Millisecond},
		ReadStdout: func(io.Reader) { time.Sleep(600 * time.Millisecond) },
	})
	if err != nil || got.Exceeded != "" || got.ExitCode != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWaitingForCPUDoesNotCount(t *testing.T) {
	for range 5 {
		args := subject("spin-on-one-cpu", "10000")
		competitor := exec.Command(args[0], args[1:]...)
		competitor.SysProcAttr = &unix.SysProcAttr{Setsid: true} // the scheduler may share by session
		must(t, competitor.Start())
		defer func() { _, _ = competitor.Process.Kill(), competitor.Wait() }()
	}
	limits := Limits{Wall: 300 * time.Millisecond}
	_, got := output(t, startAt(t, None, Sandbox{}), Command{Args: subject("spin-on-one-cpu", "100"), Limits: limits})
	if got.Exceeded != "" || got.ExitCode != 0 || got.Wall < limits.Wall {
		t.Errorf("got %+v, want no limit broken though the wall time is over", got)
	}
}
