//go:build amd64 || arm64

package confine

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// filtered runs call on a new thread that is under policy(g), and returns its error.
func filtered(t *testing.T, g Guards, call func() error) error {
	t.Helper()
	var setup, result error
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		setup = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
		_, err := policy(g, false).install(false)
		setup = errors.Join(setup, err)
		result = call()
	}()
	<-done
	if setup != nil {
		t.Fatal(setup)
	}
	return result
}

// The test chooses the guards, so it also covers the policies for kernels older than the one that it runs on.
func TestPolicy(t *testing.T) {
	raw := func(number uintptr) func() error {
		return func() error {
			if _, _, errno := unix.RawSyscall(number, 0, 0, 0); errno != 0 {
				return errno
			}
			return nil
		}
	}
	const noProcess = 1 << 30
	signal := func() error { return unix.Kill(noProcess, 0) }
	chmod := func() error { return unix.Chmod(t.TempDir()+"/absent", 0) }
	for _, c := range []struct {
		name   string
		guards Guards
		call   func() error
		want   error
	}{
		{"signal left to Landlock", Guards{Signals: true}, signal, unix.ESRCH},
		{"signal with no scope", Guards{}, signal, unix.EPERM},
		{"chmod left to the mounts", Guards{Namespaces: true}, chmod, unix.ENOENT},
		{"chmod faked", Guards{}, chmod, nil},
		{"scheduling faked", Guards{}, raw(unix.SYS_SCHED_SETSCHEDULER), nil},
		{"unshare", Guards{}, raw(unix.SYS_UNSHARE), unix.EPERM},
		{"keyring", Guards{}, raw(unix.SYS_ADD_KEY), unix.ENOSYS},
		{"io_uring", Guards{}, raw(unix.SYS_IO_URING_SETUP), unix.ENOSYS},
		{"trace", Guards{}, func() error { return unix.PtraceAttach(noProcess) }, unix.EPERM},
		{"a newer call", Guards{}, raw(unix.SYS_SETXATTRAT), unix.ENOSYS},
	} {
		if got := filtered(t, c.guards, c.call); !errors.Is(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

// Before Linux 6.12, Landlock does not guard signals, and the Listener decides which may be sent.
func TestListenerAllowsOnlyCallsOnTheCaller(t *testing.T) {
	listeners, done := make(chan *Listener), make(chan struct{})
	go func() {
		defer close(done)
		defer close(listeners)
		runtime.LockOSThread()
		setup := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
		listener, err := policy(Guards{}, true).install(true)
		if err := errors.Join(setup, err); err != nil {
			t.Error(err)
			return
		}
		listeners <- listener
		for id, want := range map[int]error{os.Getpid(): nil, unix.Gettid(): nil, os.Getppid(): unix.EPERM, 0: unix.EPERM, -1: unix.EPERM} {
			// Signal 0 only asks for permission. Unlike unix.Kill, this lets other goroutines run while it waits.
			if _, _, errno := unix.Syscall(unix.SYS_KILL, uintptr(id), 0, 0); (errno != 0 || want != nil) && !errors.Is(errno, want) {
				t.Errorf("kill(%d, 0): got %v, want %v", id, errno, want)
			}
		}
	}()
	if listener := <-listeners; listener != nil {
		go listener.Serve(func(int) {})
	}
	<-done
}

func TestOldLandlockHasAQuirk(t *testing.T) {
	if got := (Guards{Landlock: true}).Quirks(); len(got) != 1 || !strings.Contains(got[0], "rename") {
		t.Errorf("with version 1 of Landlock: %q", got)
	}
	if got := (Guards{Landlock: true, Moves: true}).Quirks(); got != nil {
		t.Errorf("with version 2 of Landlock: %q", got)
	}
}

// Go never makes these calls, but C libraries do. With its invalid argument, a call that reached the kernel would fail.
func TestOldMetadataCallsAreFaked(t *testing.T) {
	for _, number := range oldMetadataCalls() {
		call := func() error {
			_, _, errno := unix.RawSyscall(uintptr(number), ^uintptr(0), 0, 0)
			return errno
		}
		if got := filtered(t, Guards{}, call); !errors.Is(got, unix.Errno(0)) {
			t.Errorf("system call %d: got %v, want success", number, got)
		}
	}
}
