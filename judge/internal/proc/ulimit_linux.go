package proc

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/tree"
)

const (
	unlimited = unix.RLIM_INFINITY
	// ampleOpenFiles is more than any runtime or compiler opens of its own accord.
	ampleOpenFiles = 256
)

// ulimit is a resource limit that the judge inherits from whatever started it, and passes on to programs.
type ulimit struct {
	resource int
	name     string     // with the flag of the shell's ulimit command
	errno    unix.Errno // of a call that it refuses, or 0 if it kills instead
	// needed is the least value that never gets in a program's way.
	needed uint64
	// explains reports whether the limit, at the value hard, may be why a program under l crashed as o shows.
	explains func(hard uint64, l Limits, o Outcome) bool
}

// ulimits lists the limits that can make a program fail. Linux does not enforce ulimit -m.
func ulimits() []ulimit {
	always := func(uint64, Limits, Outcome) bool { return true }
	return []ulimit{
		// Runtimes reserve far more memory than they use, some of them terabytes, so no value of these two is safe.
		{unix.RLIMIT_AS, "address space (ulimit -v)", unix.ENOMEM, unlimited, always},
		{unix.RLIMIT_DATA, "data (ulimit -d)", unix.ENOMEM, unlimited, always},
		{unix.RLIMIT_STACK, "the stack (ulimit -s)", 0, maxStack + stackMargin, mayLackStack},
		{unix.RLIMIT_CPU, "CPU time (ulimit -t)", 0, unlimited, mayLackCPU},
		{unix.RLIMIT_FSIZE, "file size (ulimit -f)", unix.EFBIG, maxDisk + diskMargin, mayLackFileSize},
		{unix.RLIMIT_NOFILE, "open files (ulimit -n)", unix.EMFILE, maxOpenFiles, mayLackOpenFiles},
		{unix.RLIMIT_NPROC, "processes (ulimit -u)", unix.EAGAIN, neededProcesses(), always},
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
func mayLackCPU(seconds uint64, _ Limits, o Outcome) bool {
	return o.CPU.Seconds() >= float64(seconds)/2
}

func mayLackFileSize(hard uint64, l Limits, _ Outcome) bool { return hard < uint64(l.diskLimit()) }

// mayLackOpenFiles asks for evidence unless the limit is very low, since many machines allow only 1,024 files.
func mayLackOpenFiles(hard uint64, _ Limits, o Outcome) bool {
	return hard < ampleOpenFiles || bytes.Contains(bytes.ToLower(o.Stderr), []byte(unix.EMFILE.Error()))
}

// neededProcesses includes the threads that the user already has, since the kernel counts them all. Finding those is
// slow, so if the limit has room for every thread of the machine, it takes that number.
func neededProcesses() uint64 {
	program := maxThreads() + supervisorThreads
	if all := uint64(tree.MachineThreads() + program); all <= hardLimit(unix.RLIMIT_NPROC) {
		return all
	}
	return uint64(tree.UserThreads() + program)
}

func hardLimit(resource int) uint64 {
	limit := unix.Rlimit{Max: unlimited}
	_ = unix.Getrlimit(resource, &limit) // fails only for an unknown resource
	return limit.Max
}

// affordableStack leaves room for several threads under ulimit -v or -d, since each reserves a whole stack.
// Node waits forever for a thread that it could not start.
func affordableStack() uint64 {
	const threads, usual = 16, 256<<20 + stackMargin
	return max(usual, min(hardLimit(unix.RLIMIT_AS), hardLimit(unix.RLIMIT_DATA))/threads)
}

// raise lifts the soft limit to the hard one, and the hard one to what is needed if this process has the privilege.
func (u ulimit) raise() {
	var old unix.Rlimit
	_ = unix.Getrlimit(u.resource, &old) // fails only for an unknown resource
	for _, hard := range []uint64{max(old.Max, u.needed), old.Max} {
		raised := unix.Rlimit{Cur: hard, Max: hard}
		if u.resource == unix.RLIMIT_STACK {
			raised.Cur = old.Cur // it is also the size of each new thread's stack; programs get their own
		}
		if raised == old || unix.Setrlimit(u.resource, &raised) == nil {
			return
		}
	}
}

// tightLimit is a ulimit whose hard value is less than programs may need.
type tightLimit struct {
	ulimit
	hard uint64
}

func (t tightLimit) String() string {
	switch t.resource {
	case unix.RLIMIT_NOFILE, unix.RLIMIT_NPROC:
		return fmt.Sprintf("%d on %s", t.hard, t.name)
	case unix.RLIMIT_CPU:
		return fmt.Sprintf("%d s on %s", t.hard, t.name)
	}
	return fmt.Sprintf("%d KiB on %s", t.hard>>10, t.name)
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
	return fmt.Errorf("the judge inherited a hard limit of %s; start it from a shell or service with a higher limit, or none",
		strings.Join(names, " and of "))
}

// blame returns the value for o.Inherited, where o is the outcome of a program under l.
func (t tightLimits) blame(l Limits, o Outcome) error {
	if o.Exceeded != "" || o.Signal == "SIGFPE" {
		return nil
	}
	return t.where(func(limit tightLimit) bool { return limit.explains(limit.hard, l, o) }).asError()
}

// explain adds to an error of the judge's own the limits that may have caused it.
func (t tightLimits) explain(err error) error {
	causes := t.where(func(limit tightLimit) bool { return errors.Is(err, limit.errno) || errors.Is(err, errSupervisorLost) })
	if len(causes) == 0 {
		return err
	}
	return fmt.Errorf("%w; %w", err, causes.asError())
}

// describe adds a sentence on each limit to s. Only deep recursion is common enough to deserve a warning in advance.
func (t tightLimits) describe(s *Support) {
	for _, limit := range t {
		if limit.resource != unix.RLIMIT_STACK {
			s.Quirks = append(s.Quirks, fmt.Sprintf("The judge inherited a hard limit of %s, so a crash that it may have caused is JE.", limit))
		} else if limit.hard < maxStack {
			s.Unenforced = append(s.Unenforced,
				fmt.Sprintf("The stack cannot grow past %d MiB, the hard limit (ulimit -Hs) that the judge was started with.", limit.hard>>20))
		}
	}
}

// InheritedCause is Outcome.Inherited for a program that the judge ran without a supervisor, and that failed.
func InheritedCause() error { return findTightLimits().blame(Limits{}, Outcome{ExitCode: 1}) }
