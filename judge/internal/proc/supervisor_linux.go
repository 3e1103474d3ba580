package proc

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/confine"
	"cpjudge/judge/internal/proc/scratch"
)

const ownBinary = "/proc/self/exe"

// connection is the judge's link to a supervisor process.
type connection struct {
	process    *os.Process
	channel    channel
	namespaces bool        // the process runs in namespaces of its own
	tight      tightLimits // the inherited limits that it passes on to programs
	buf        []byte      // for reading stderr, and stdout that the caller leaves unread
}

// Start starts a supervisor, which isolates its programs as well as the kernel allows. If sandbox is nil, it does not
// isolate them.
func Start(sandbox *Sandbox) (*Supervisor, error) {
	config, err := newSetup(sandbox)
	if err != nil {
		return nil, err
	}
	s, err := launch(config)
	// Kernels and security modules refuse namespaces at many different steps, so any failure may mean that.
	if err != nil && config.namespaces {
		config.namespaces = false
		s, err = launch(config)
	}
	if err != nil {
		return nil, fmt.Errorf("start the supervisor: %w", err)
	}
	return s, nil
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
		config.isolated, config.namespaces = true, true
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
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	s := new(Supervisor)
	s.connection = connection{channel: channel{fd: pair[0]}, namespaces: config.namespaces, tight: findTightLimits(), buf: make([]byte, pipeSize)}
	otherEnd := os.NewFile(uintptr(pair[1]), "channel")
	// In a session of its own the supervisor does not receive Ctrl-C, so it can clean up after the judge has gone.
	attr := &syscall.SysProcAttr{Setsid: true}
	if config.namespaces {
		confine.Unshare(attr)
	}
	s.process, err = os.StartProcess(ownBinary, []string{"judge", supervisorFlag}, &os.ProcAttr{
		Dir:   "/",
		Env:   []string{"GOMAXPROCS=2", "GODEBUG=asyncpreemptoff=1"}, // one to run programs, and one for their held calls
		Files: []*os.File{otherEnd, os.Stderr, os.Stderr},
		Sys:   attr,
	})
	otherEnd.Close()
	if err != nil {
		closeAll(pair[0])
		return nil, err
	}
	var reply setupReply
	err = s.channel.send(&config)
	if err == nil {
		err = s.channel.receive(&reply)
	}
	s.scratch, s.support = reply.scratch, reply.support
	err = errors.Join(err, reply.err)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// shutDown closes the socket, which tells the supervisor process to exit, and waits for it.
func (s *Supervisor) shutDown() error {
	// Closing alone would have no effect while a child that the judge is forking has a copy of the socket.
	err := unix.Shutdown(s.channel.fd, unix.SHUT_RDWR)
	closeAll(s.channel.fd)
	state, waitErr := s.process.Wait()
	// A supervisor that was killed has left its scratch folder behind, unless that was in its own namespace.
	if waitErr == nil && !state.Success() && !s.namespaces && s.scratch != "" {
		waitErr = scratch.Remove(s.scratch)
	}
	return errors.Join(err, waitErr)
}
