//go:build amd64 || arm64

package confine

import (
	"errors"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

// filtered returns what call gives on a thread of its own under policy(g).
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
	if <-done; setup != nil {
		t.Fatal(setup)
	}
	return result
}

// Guards are given, so this covers kernels older than the one that it runs on.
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
