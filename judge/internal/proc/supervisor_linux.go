package proc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/proc/confine"
	"cpjudge/judge/internal/proc/scratch"
)

// Supervisor runs commands, one at a time.
type Supervisor struct {
	mu      sync.Mutex // held during a run
	process *os.Process
	channel channel
	greeting
	namespaces bool
	buf        []byte // for output that is only drained or excerpted
}

// Start starts a supervisor. Given a sandbox, it isolates its programs as well
// as the kernel allows; given nil, not at all.
func Start(sandbox *Sandbox) (*Supervisor, error) {
	config, err := newSetup(sandbox)
	if err != nil {
		return nil, err
	}
	s, err := launch(config)
	// Kernels and security modules refuse namespaces at many different steps.
	if err != nil && config.namespaces {
		config.namespaces = false
		s, err = launch(config)
	}
	if err != nil {
		return nil, fmt.Errorf("start the supervisor: %w", err)
	}
	return s, nil
}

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

func launch(config setup) (*Supervisor, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	s := &Supervisor{channel: channel{fd: pair[0]}, namespaces: config.namespaces, buf: make([]byte, pipeSize)}
	theirs := os.NewFile(uintptr(pair[1]), "channel")
	// In its own session it survives Ctrl-C, and cleans up when the socket closes.
	attr := &syscall.SysProcAttr{Setsid: true}
	if config.namespaces {
		confine.Unshare(attr)
	}
	s.process, err = os.StartProcess("/proc/self/exe", []string{"judge", supervisorFlag}, &os.ProcAttr{
		Dir:   "/",
		Env:   []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"},
		Files: []*os.File{theirs, os.Stderr, os.Stderr},
		Sys:   attr,
	})
	theirs.Close()
	if err != nil {
		closeAll(pair[0])
		return nil, err
	}
	if err = s.channel.send(&config); err == nil {
		err = s.channel.receive(&s.greeting)
	}
	if err = errors.Join(err, textError(s.failure)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Run runs cmd until its first process ends or breaks a limit, and then kills
// the rest. An error is the judge's own failure, or that of ctx. A cancelled
// run still says what it used, and the supervisor can be used again.
func (s *Supervisor) Run(ctx context.Context, cmd Command) (Outcome, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.process == nil {
		return Outcome{}, errClosed
	}
	if err := cmd.validate(ctx); err != nil {
		return Outcome{}, err
	}
	r, err := s.begin(cmd)
	if err != nil {
		return Outcome{}, fmt.Errorf("run %s: %w", cmd.Args[0], err)
	}
	defer r.close()
	defer context.AfterFunc(ctx, r.stop)()
	if cmd.ReadStdout != nil && cmd.Stdout == nil {
		cmd.ReadStdout(r)
	}
	r.drain()
	outcome, err := r.result()
	return outcome, cmp.Or(ctx.Err(), err)
}

// Close ends the supervisor and removes its scratch folder. It waits for a run
// that is under way.
func (s *Supervisor) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.process == nil {
		return nil
	}
	// Unlike closing, this works while a forked child has a copy of the socket.
	err := unix.Shutdown(s.channel.fd, unix.SHUT_RDWR)
	closeAll(s.channel.fd)
	state, waitErr := s.process.Wait()
	s.process = nil
	if waitErr == nil && !state.Success() && !s.namespaces && s.scratch != "" {
		waitErr = scratch.Remove(s.scratch)
	}
	return errors.Join(err, waitErr)
}
