package proc

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/confine"
	"cpjudge/judge/internal/proc/scratch"
)

const ownBinary = "/proc/self/exe"

var (
	errSupervisorLost = errors.New("cannot reach the supervisor")
	// errRuntimeCrashed is a cause of errSupervisorLost. Go's runtime crashes when it gets no memory or no thread.
	errRuntimeCrashed = errors.New("it crashed")
)

// connection is the judge's link to a supervisor process.
type connection struct {
	config   setup
	process  *os.Process
	channel  channel
	crashLog *os.File    // the process's stderr, to which only Go's runtime writes
	tight    tightLimits // the inherited limits that the process passes on to programs
	buf      []byte      // for reading stderr, and stdout that the caller leaves unread
}

// Start starts a supervisor, which isolates its programs as well as the kernel allows. If sandbox is nil, it does not
// isolate them.
func Start(sandbox *Sandbox) (*Supervisor, error) {
	config, err := newSetup(sandbox)
	if err != nil {
		return nil, err
	}
	s, err := launch(config)
	// Kernels and security modules refuse namespaces at many different steps, so most failures may mean that.
	mayBeRefused := func() bool { return err != nil && config.namespaces && !isShortage(err) }
	if mayBeRefused() {
		config.launcher = confine.Fork
		s, err = launch(config)
	}
	if mayBeRefused() {
		config.namespaces = false
		s, err = launch(config)
	}
	if err != nil {
		return nil, findTightLimits().explain(fmt.Errorf("start the supervisor: %w", err))
	}
	return s, nil
}

// isShortage reports whether a supervisor could not start for lack of files, processes, memory or disk space. That may
// pass, and is no reason to isolate less.
func isShortage(err error) bool {
	if _, ofStartProcess := errors.AsType[*os.PathError](err); ofStartProcess && errors.Is(err, unix.ENOSPC) {
		return false // this is how the kernel says that the user may have no more namespaces
	}
	shortages := []error{unix.EMFILE, unix.ENFILE, unix.EAGAIN, unix.ENOMEM, unix.ENOSPC, unix.EDQUOT, errRuntimeCrashed}
	return slices.ContainsFunc(shortages, func(shortage error) bool { return errors.Is(err, shortage) })
}

// newSetup returns the first message for a supervisor, with every path made absolute.
func newSetup(sandbox *Sandbox) (setup, error) {
	var failed error
	absolute := func(paths ...string) (result []string) {
		for _, path := range paths {
			if path != "" {
				path, err := filepath.Abs(path)
				result, failed = append(result, path), errors.Join(failed, err)
			}
		}
		return result
	}
	config := setup{tempDir: absolute(os.TempDir())[0]}
	if sandbox != nil {
		config.isolated, config.namespaces, config.launcher = true, true, confine.Vfork
		config.sandbox = Sandbox{Read: absolute(sandbox.Read...), Write: absolute(sandbox.Write...), Hide: absolute(sandbox.Hide...)}
	}
	for _, dir := range config.sandbox.Write {
		_, err := os.Stat(dir)
		failed = errors.Join(failed, err)
	}
	return config, failed
}

// launch starts a supervisor process, sends it config and waits until it is ready.
func launch(config setup) (*Supervisor, error) {
	s := &Supervisor{connection: connection{config: config, tight: findTightLimits(), buf: make([]byte, pipeSize)}}
	if err := s.startProcess(); err != nil {
		return nil, err
	}
	var reply setupReply
	err := s.channel.send(&config)
	if err == nil {
		err = s.channel.receive(&reply)
	}
	s.scratch, s.support = reply.scratch, reply.support
	if err := cmp.Or(s.lost(err), reply.err); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.tight.describe(&s.support)
	return s, nil
}

func (c *connection) startProcess() (err error) {
	c.crashLog, err = newMemoryFile("supervisor")
	if err != nil {
		return err
	}
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		c.crashLog.Close()
		return os.NewSyscallError("socketpair", err)
	}
	c.channel.fd = pair[0]
	otherEnd := os.NewFile(uintptr(pair[1]), "channel")
	defer otherEnd.Close()
	start := os.StartProcess
	if c.config.namespaces {
		start = c.config.launcher
	}
	c.process, err = start(ownBinary, []string{"judge", supervisorFlag}, &os.ProcAttr{
		Dir: "/",
		// One goroutine runs programs while another answers their held calls. If the binary is linked with the C library,
		// that would reserve 64 MiB of address space for each thread.
		Env:   []string{"GOMAXPROCS=2", "GODEBUG=asyncpreemptoff=1", "MALLOC_ARENA_MAX=1"},
		Files: []*os.File{otherEnd, os.Stderr, c.crashLog},
		// In a session of its own the supervisor does not receive Ctrl-C, so it can clean up after the judge has gone.
		Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		c.crashLog.Close()
		closeAll(c.channel.fd)
	}
	return err
}

// lost returns the error for a failure of the channel, with the first line of the supervisor's crash if it left one.
func (c *connection) lost(err error) error {
	if err == nil {
		return nil
	}
	n, _ := c.crashLog.ReadAt(c.buf, 0)
	if crash, _, _ := bytes.Cut(bytes.TrimSpace(c.buf[:n]), []byte("\n")); len(crash) > 0 {
		err = fmt.Errorf("%w: %s", errRuntimeCrashed, crash)
	}
	return fmt.Errorf("%w: %w", errSupervisorLost, err)
}

// renewIfWorn replaces the supervisor process once it has used half of an inherited limit on CPU time. Otherwise, the
// kernel would kill it in the middle of a later run.
func (s *Supervisor) renewIfWorn() error {
	worn := func(t tightLimit) bool {
		return t.resource == unix.RLIMIT_CPU && chargedCPU(s.process.Pid).Seconds() > float64(t.hard)/2
	}
	if !slices.ContainsFunc(s.tight, worn) {
		return nil
	}
	fresh, err := launch(s.config)
	if err != nil {
		return err
	}
	err = s.shutDown()
	s.connection, s.scratch = fresh.connection, fresh.scratch
	return err
}

// shutDown closes the socket, which tells the supervisor process to exit, and waits for it.
func (s *Supervisor) shutDown() error {
	// Closing alone would have no effect while a child that the judge is forking has a copy of the socket.
	err := unix.Shutdown(s.channel.fd, unix.SHUT_RDWR)
	closeAll(s.channel.fd)
	s.crashLog.Close()
	state, waitErr := s.process.Wait()
	// A supervisor that was killed has left its scratch folder behind, unless that was in its own namespace.
	if waitErr == nil && !state.Success() && !s.config.namespaces && s.scratch != "" {
		waitErr = scratch.Remove(s.scratch)
	}
	return errors.Join(err, waitErr)
}
