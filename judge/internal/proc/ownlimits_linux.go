package proc

import (
	"fmt"
	"os"
	"runtime"
	"time"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/tree"
)

// With less room than this, Go's runtime may find no descriptor or thread for itself, and crash.
const (
	minOpenFiles   = 16
	minFreeThreads = 2 * supervisorThreads
)

// adoptLimits raises the limits that the judge has inherited, so that supervisors and programs start from the higher
// values. It also sees to it that no limit which remains ends the judge itself without a word.
func adoptLimits() {
	for _, u := range ulimits() {
		u.raise()
	}
	for _, limit := range findTightLimits() {
		switch limit.resource {
		case unix.RLIMIT_NOFILE:
			if limit.hard < minOpenFiles {
				limit.giveUp("too many open files")
			}
		case unix.RLIMIT_NPROC:
			if exempt := os.Getuid() == 0; !exempt && limit.hard < uint64(tree.UserThreads()+minFreeThreads) {
				limit.giveUp("too many processes")
			}
			reserveThreads()
		case unix.RLIMIT_CPU:
			go limit.giveUpBeforeKilled()
		}
	}
}

// giveUp exits with the status of a judge that could not do its work.
func (t tightLimit) giveUp(cause string) {
	const exitBroken = 2
	fmt.Fprintf(os.Stderr, "judge: %s: %v\n", cause, tightLimits{t}.asError())
	os.Exit(exitBroken)
}

// giveUpBeforeKilled waits until this process has nearly used up t, a limit on CPU time. The kernel would send SIGKILL.
func (t tightLimit) giveUpBeforeKilled() {
	const margin, longestSleep = 0.15, 60 // seconds
	for {
		left := float64(t.hard) - chargedCPU(os.Getpid()).Seconds()
		if left < margin {
			t.giveUp("out of CPU time")
		}
		sleep := min(left/float64(2*runtime.NumCPU()), longestSleep) // it may be using every core
		time.Sleep(time.Duration(sleep * float64(time.Second)))
	}
}

// chargedCPU is the CPU time of a process, as the kernel counts it against the limit.
func chargedCPU(pid int) time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3), &used) // the id of that clock derives from the pid; one that has ended used none
	return time.Duration(used.Nano())
}
