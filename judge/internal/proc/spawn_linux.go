package proc

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/confine"
	"cpjudge/judge/internal/proc/tree"
)

const (
	// A sandboxed program may keep as many bytes in files as in memory, but within these bounds.
	minDisk = 16 << 20
	maxDisk = 1 << 30
	// The kernel's limits are set this much above ours, so that a program which reaches them is measured as over ours.
	diskMargin  = 1 << 20
	stackMargin = 8 << 20
	// diskCeiling is the kernel's limit on any scratch folder, with both named files in it.
	diskCeiling = maxDisk + 2*maxNamedFile + diskMargin
	// maxStack bounds the stack limit, because the C library reserves that much address space for every thread.
	maxStack     = 2 << 30
	maxOpenFiles = 4096
	// supervisorThreads is more than a supervisor ever has.
	supervisorThreads = 24
)

// maxThreads caps the threads and processes of a sandboxed program. Runtimes start several for each core.
func maxThreads() int { return 256 + 32*runtime.NumCPU() }

func (l Limits) diskLimit() int64 {
	memory := cmp.Or(l.Memory, maxDisk) // 0 means no limit
	return min(max(memory, minDisk), maxDisk) + l.fileRoom
}

// stackLimit is only the margin, which is the usual size of a stack, if there is no limit on memory.
func (l Limits) stackLimit() int64 { return min(l.Memory, maxStack) + stackMargin }

// spawner starts programs. It sets resource limits on the supervisor itself. A program inherits them, so they hold from
// its first instruction.
type spawner struct {
	isolated bool
	null     int   // /dev/null, the stdin of a program that is given none
	memory   int64 // the memory limit from which the current resource limits were derived
	fileRoom int64 // and the room for named files
	pidfd    int   // becomes readable when the last program ends; -1 on a kernel without pidfds
	files    [3]uintptr
	attr     syscall.ProcAttr
	// If pendingRules is set, programs are started by the helper, which enforces those rules.
	pendingRules func() (*confine.Ruleset, error)
}

func (s *spawner) open(isolated bool) (err error) {
	s.isolated, s.memory = isolated, -1
	s.attr.Files = s.files[:]
	s.attr.Sys = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: unix.SIGKILL, PidFD: &s.pidfd}
	s.null, err = unix.Open(os.DevNull, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return &os.PathError{Op: "open", Path: os.DevNull, Err: err}
	}
	// Forbid core dumps. Unlike a limit of 0, a limit of 1 also stops those that the system pipes to a handler.
	if err := setLimit(unix.RLIMIT_CORE, 1, 1); err != nil || !isolated {
		return err
	}
	return setLimit(unix.RLIMIT_NOFILE, maxOpenFiles, maxOpenFiles)
}

// start starts the program of req, after applyLimits. files holds its stdout, its stderr and, if it has one, its stdin.
func (s *spawner) start(req *runRequest, files []int) (pid int, err error) {
	s.files = [3]uintptr{uintptr(s.null), uintptr(files[0]), uintptr(files[1])}
	if len(files) > 2 {
		s.files[0] = uintptr(files[2])
	}
	s.attr.Dir, s.attr.Env = req.dir, req.env
	if s.pendingRules == nil {
		return forkExec(req.args, &s.attr)
	}
	rules, err := s.pendingRules()
	if err != nil {
		return 0, err
	}
	defer rules.Close()
	return forkExecByHelper(req.args, s.attr, rules)
}

func forkExec(args []string, attr *syscall.ProcAttr) (pid int, err error) {
	err = retryWhileBusy(func() error {
		pid, err = syscall.ForkExec(args[0], args, attr)
		return err
	})
	return pid, err
}

// retryWhileBusy calls exec again while it fails because the binary is open for writing. If the judge forked while it
// wrote the binary, the child holds it open until that child calls exec.
func retryWhileBusy(exec func() error) error {
	for pause := time.Millisecond; ; pause *= 2 {
		if err := exec(); !errors.Is(err, unix.ETXTBSY) || pause > time.Second {
			return err
		}
		time.Sleep(pause)
	}
}

// applyLimits sets the limits on stack and file size. It does not limit address space or data, because runtimes reserve
// far more than they use, and a refused allocation would look like a crash.
func (s *spawner) applyLimits(l Limits) error {
	if l.Memory == s.memory && l.fileRoom == s.fileRoom {
		return nil
	}
	err := setLimit(unix.RLIMIT_STACK, min(uint64(l.stackLimit()), affordableStack()), unlimited)
	if err == nil && s.isolated {
		err = setLimit(unix.RLIMIT_FSIZE, uint64(l.diskLimit()+diskMargin), diskCeiling)
	}
	if err == nil {
		s.memory, s.fileRoom = l.Memory, l.fileRoom
	}
	return err
}

// capProcesses has the kernel stop a program that forks faster than it is sampled. The kernel counts all threads of a
// user. ownCount says that a namespace or a spare user id keeps the user's other threads out of that count.
func capProcesses(ownCount bool) error {
	limit := uint64(maxThreads() + supervisorThreads)
	if !ownCount {
		limit = uint64(tree.MachineThreads()) + 8*limit
	}
	return setLimit(unix.RLIMIT_NPROC, limit, limit)
}

// setLimit sets a resource limit, but no higher than the current hard limit.
func setLimit(resource int, soft, hard uint64) error {
	most := hardLimit(resource)
	return os.NewSyscallError("setrlimit", unix.Setrlimit(resource, &unix.Rlimit{Cur: min(soft, most), Max: min(hard, most)}))
}

// dropInherited keeps programs from inheriting the open files and the ignored signals that the judge inherited.
func dropInherited() error {
	open, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return fmt.Errorf("/proc must be mounted: %w", err)
	}
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name()); err == nil {
			unix.CloseOnExec(fd)
		}
	}
	const ignored, lastSignal = 1, 64
	for sig := uintptr(1); sig <= lastSignal; sig++ {
		var action, defaultAction [4]uint64 // a struct sigaction, whose handler comes first
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, sig, 0, uintptr(unsafe.Pointer(&action)), lastSignal/8, 0, 0)
		// Go's handler for SIGCHLD is removed too, because it would wake a thread after every run for nothing.
		if action[0] == ignored || sig == uintptr(unix.SIGCHLD) {
			_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, sig, uintptr(unsafe.Pointer(&defaultAction)), 0, lastSignal/8, 0, 0)
		}
	}
	return nil
}
