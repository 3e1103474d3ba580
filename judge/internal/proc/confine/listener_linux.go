package confine

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Listener receives the system calls that the filter holds up, because it cannot decide them by itself.
type Listener struct{ fd uintptr }

// heldCall is the kernel's struct seccomp_notif.
type heldCall struct {
	id                 uint64
	thread, flags      uint32
	number, arch       uint32
	instructionPointer uint64
	args               [6]uint64
}

// answer is the kernel's struct seccomp_notif_resp.
type answer struct {
	id    uint64
	value int64
	errno int32 // negative
	flags uint32
}

// Serve answers held calls until the confined thread has ended. It must not run on the confined thread. It calls count,
// and keeps the program waiting meanwhile, when that is about to start a thread or, with starting 0, to collect a child.
func (l *Listener) Serve(count func(starting int)) {
	// From Linux 6.6, this hands the CPU straight from the caller to the listener and back, which is several times faster.
	_, _, _ = unix.Syscall(unix.SYS_IOCTL, l.fd, unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	for {
		var call heldCall
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, l.fd, unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&call)))
		if errno != 0 && l.unused() {
			return
		}
		if errno != 0 {
			continue // the wait was interrupted, or the caller has been killed
		}
		reply := answer{id: call.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
		switch call.number {
		case unix.SYS_CLONE:
			count(1)
		case unix.SYS_WAIT4, unix.SYS_WAITID:
			count(0)
		default:
			if !call.aimsAtCaller() {
				reply.errno, reply.flags = -int32(unix.EPERM), 0
			}
		}
		// This fails only if the caller has been killed.
		_, _, _ = unix.RawSyscall(unix.SYS_IOCTL, l.fd, unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&reply)))
	}
}

// unused reports whether no thread is left under the filter.
func (l *Listener) unused() bool {
	fds := []unix.PollFd{{Fd: int32(l.fd)}}
	_, _ = unix.Poll(fds, 0) // on failure, no event is set
	return fds[0].Revents&unix.POLLHUP != 0
}

// aimsAtCaller reports whether the first argument is the id of the calling thread or of its process. Unlike any other
// id, those cannot pass to another process before the call is carried out.
func (c *heldCall) aimsAtCaller() bool {
	target, caller := int(int32(c.args[0])), int(c.thread)
	// Signal 0 is never sent. The kernel first checks that the thread belongs to the process, and then the permission.
	err := unix.Tgkill(target, caller, 0)
	return target == caller || err == nil || errors.Is(err, unix.EPERM)
}
