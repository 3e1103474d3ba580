package proc

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// A sandboxed program may keep as much in files as in memory, within bounds.
	minDisk = 16 << 20
	maxDisk = 1 << 30
	// The kernel's limits are a little looser than the supervisor's, so that a
	// program which runs into them is seen to be over.
	diskSlack  = 1 << 20
	stackSlack = 8 << 20
	// maxStack bounds what the C library reserves for every thread.
	maxStack     = 2 << 30
	defaultStack = 8 << 20
	maxOpenFiles = 4096
)

// maxThreads caps the threads and processes of a sandboxed program. Runtimes
// and compilers start several for each core.
func maxThreads() int { return 256 + 32*runtime.NumCPU() }

func (l Limits) disk() int64 {
	if l.Memory == 0 {
		return maxDisk
	}
	return min(max(l.Memory, minDisk), maxDisk)
}

// spawner starts programs. Their resource limits are set on the supervisor and
// inherited, so they hold from the first instruction.
type spawner struct {
	isolated bool
	null     int
	memory   int64 // that the limits now in force were made for
	pidfd    int   // of the last program; -1 on a kernel without them
	files    [3]uintptr
	attr     syscall.ProcAttr
}

func (s *spawner) open(isolated bool) (err error) {
	s.isolated, s.memory = isolated, -1
	s.attr.Files = s.files[:]
	s.attr.Sys = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: unix.SIGKILL, PidFD: &s.pidfd}
	if s.null, err = unix.Open(os.DevNull, unix.O_RDONLY|unix.O_CLOEXEC, 0); err != nil {
		return &os.PathError{Op: "open", Path: os.DevNull, Err: err}
	}
	// Unlike 0, a limit of one byte also stops dumps that are piped to a handler.
	if err := setLimit(unix.RLIMIT_CORE, 1, 1); err != nil || !isolated {
		return err
	}
	return setLimit(unix.RLIMIT_NOFILE, maxOpenFiles, maxOpenFiles)
}

// start starts req with stdout, stderr and perhaps stdin from files.
func (s *spawner) start(req *request, files []int) (pid int, err error) {
	if len(files) < 2 {
		return 0, errors.New("the supervisor is out of file descriptors")
	}
	if err := s.limit(req.limits); err != nil {
		return 0, err
	}
	s.files = [3]uintptr{uintptr(s.null), uintptr(files[0]), uintptr(files[1])}
	if len(files) > 2 {
		s.files[0] = uintptr(files[2])
	}
	s.attr.Dir, s.attr.Env = req.dir, req.env
	for pause := time.Millisecond; ; pause *= 2 {
		pid, err = syscall.ForkExec(req.args[0], req.args, &s.attr)
		// A binary that the judge has just written stays open in any child that
		// it was forking then, until that child execs.
		if err == nil || !errors.Is(err, unix.ETXTBSY) || pause > time.Second {
			return pid, err
		}
		time.Sleep(pause)
	}
}

// limit sets no bound on address space or data: runtimes reserve far more than
// they use, and a refusal would look like a crash.
func (s *spawner) limit(l Limits) error {
	if l.Memory == s.memory {
		return nil
	}
	stack := int64(defaultStack)
	if l.Memory > 0 {
		stack = min(l.Memory, maxStack) + stackSlack
	}
	err := setLimit(unix.RLIMIT_STACK, uint64(stack), unix.RLIM_INFINITY)
	if err == nil && s.isolated {
		err = setLimit(unix.RLIMIT_FSIZE, uint64(l.disk()+diskSlack), maxDisk+diskSlack)
	}
	if err == nil {
		s.memory = l.Memory
	}
	return err
}

// capProcesses stops a tree that forks faster than it is sampled. Unless alone,
// the kernel counts the user's other threads too.
func capProcesses(alone bool) error {
	limit := uint64(2 * maxThreads())
	if !alone {
		var system unix.Sysinfo_t
		if err := unix.Sysinfo(&system); err != nil {
			return os.NewSyscallError("sysinfo", err)
		}
		limit = uint64(system.Procs) + 4*limit
	}
	return setLimit(unix.RLIMIT_NPROC, limit, limit)
}

// setLimit comes as close as the current hard limit allows.
func setLimit(resource int, soft, hard uint64) error {
	var old unix.Rlimit
	err := unix.Getrlimit(resource, &old)
	if err == nil {
		err = unix.Setrlimit(resource, &unix.Rlimit{Cur: min(soft, old.Max), Max: min(hard, old.Max)})
	}
	return os.NewSyscallError("setrlimit", err)
}

// forgetInheritance keeps from programs what the judge's own parent may have
// passed down: open files and ignored signals.
func forgetInheritance() error {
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
		var action, standard [4]uint64 // a struct sigaction, whose handler comes first
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, sig, 0, uintptr(unsafe.Pointer(&action)), lastSignal/8, 0, 0)
		// Go's handler for SIGCHLD would only wake a thread after every run.
		if action[0] == ignored || sig == uintptr(unix.SIGCHLD) {
			_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, sig, uintptr(unsafe.Pointer(&standard)), 0, lastSignal/8, 0, 0)
		}
	}
	return nil
}
