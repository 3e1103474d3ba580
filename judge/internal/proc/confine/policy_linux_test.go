//go:build amd64 || arm64

package confine

import (
	"errors"
	"runtime"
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
		setup = errors.Join(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), policy(g).install())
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
		return func() error { _, _, errno := unix.RawSyscall(number, 0, 0, 0); return errno }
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
