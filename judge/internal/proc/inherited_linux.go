package proc

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	unlimited = unix.RLIM_INFINITY
	// ampleOpenFiles is more than any runtime or compiler opens of its own accord.
	ampleOpenFiles = 256
)

// ulimit is a resource limit that the judge inherits from whatever started it, and passes on to programs.
type ulimit struct {
	resource int
	name     string
	flag     string // of the shell's ulimit command
	unit     string // empty for a count
	scale    uint64 // the kernel's units in one of unit
	// needed is the least value that never gets in a program's way.
	needed uint64
	// explains reports whether the limit, at the value hard, may be why a program under l ended as o.
	explains func(hard uint64, l Limits, o Outcome) bool
}

// ulimits lists the limits that can make a program fail. Linux does not enforce ulimit -m.
func ulimits() []ulimit {
	// Runtimes reserve far more memory than they use, some of them terabytes, so no value is safe.
	always := func(uint64, Limits, Outcome) bool { return true }
	return []ulimit{
		{unix.RLIMIT_AS, "address space", "-v", " KiB", 1 << 10, unlimited, always},
		{unix.RLIMIT_DATA, "data", "-d", " KiB", 1 << 10, unlimited, always},
		{unix.RLIMIT_STACK, "the stack", "-s", " KiB", 1 << 10, maxStack + stackMargin, mayLackStack},
		{unix.RLIMIT_CPU, "CPU time", "-t", " s", 1, unlimited, mayLackCPU},
		{unix.RLIMIT_FSIZE, "file size", "-f", " KiB", 1 << 10, maxDisk + diskMargin, mayLackFileSize},
		{unix.RLIMIT_NOFILE, "open files", "-n", "", 1, maxOpenFiles, mayLackOpenFiles},
		{unix.RLIMIT_NPROC, "processes", "-u", "", 1, neededProcesses(), always},
	}
}

// mayLackStack rules out only a program that stayed smaller than the stack and exited by itself. One with a large local
// array can overflow the stack without touching it, and is then killed.
func mayLackStack(hard uint64, l Limits, o Outcome) bool {
	const killedChild = 128 // a shell's exit status is above this if a signal killed its command
	killed := o.Signal != "" || o.ExitCode > killedChild
	return hard < uint64(l.stackLimit()-stackMargin) && (killed || uint64(o.Memory) >= hard)
}

// mayLackCPU allows a wide margin, because the kernel enforces the limit by counting clock ticks.
func mayLackCPU(hard uint64, l Limits, o Outcome) bool {
	seconds := float64(hard)
	return (l.CPU == 0 || seconds <= l.CPU.Seconds()) && o.CPU.Seconds() >= seconds*3/4
}

func mayLackFileSize(hard uint64, l Limits, _ Outcome) bool { return hard < uint64(l.diskLimit()) }

// mayLackOpenFiles asks for evidence unless the limit is very low, since many machines allow only 1,024 files.
func mayLackOpenFiles(hard uint64, _ Limits, o Outcome) bool {
	return hard < ampleOpenFiles || bytes.Contains(bytes.ToLower(o.Stderr), []byte(unix.EMFILE.Error()))
}

// neededProcesses leaves room for the judge's own threads beside those of a program.
func neededProcesses() uint64 { return uint64(2 * maxThreads()) }

// raiseInheritedLimits raises this process's limits as far as it may, so that supervisors and programs start from those.
func raiseInheritedLimits() {
	for _, u := range ulimits() {
		var old unix.Rlimit
		if unix.Getrlimit(u.resource, &old) != nil {
			continue
		}
		for _, hard := range []uint64{max(old.Max, u.needed), old.Max} { // raising the hard limit needs a privilege
			raised := unix.Rlimit{Cur: hard, Max: hard}
			if u.resource == unix.RLIMIT_STACK {
				raised.Cur = old.Cur // it is also the size of each new thread's stack; programs get their own
			}
			if raised == old || unix.Setrlimit(u.resource, &raised) == nil {
				break
			}
		}
	}
}

func hardLimit(resource int) uint64 {
	limit := unix.Rlimit{Max: unlimited}
	_ = unix.Getrlimit(resource, &limit) // fails only for an unknown resource
	return limit.Max
}

// tightLimit is an inherited limit whose hard value is less than programs may need.
type tightLimit struct {
	ulimit
	hard uint64
}

func (t tightLimit) String() string {
	return fmt.Sprintf("%d%s on %s (ulimit %s)", t.hard/t.scale, t.unit, t.name, t.flag)
}

// tightLimits is empty on an ordinary machine.
type tightLimits []tightLimit

func findTightLimits() (tight tightLimits) {
	for _, u := range ulimits() {
		if hard := hardLimit(u.resource); hard < u.needed {
			tight = append(tight, tightLimit{u, hard})
		}
	}
	return tight
}

// blame returns the value for o.Inherited, where o is the outcome of a program under l.
func (t tightLimits) blame(l Limits, o Outcome) error {
	if o.Exceeded != "" || o.Signal == "SIGFPE" {
		return nil
	}
	return t.where(func(limit tightLimit) bool { return limit.explains(limit.hard, l, o) }).asError()
}

func (t tightLimits) where(keep func(tightLimit) bool) tightLimits {
	return slices.DeleteFunc(slices.Clone(t), func(limit tightLimit) bool { return !keep(limit) })
}

// asError names the limits and the remedy. It is nil if there are none.
func (t tightLimits) asError() error {
	if len(t) == 0 {
		return nil
	}
	var names []string
	for _, limit := range t {
		names = append(names, limit.String())
	}
	return errors.New("the judge inherited a hard limit of " + strings.Join(names, " and of ") +
		"; start it from a shell or service with a higher limit, or none")
}
