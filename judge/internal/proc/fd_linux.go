package proc

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

func readable(fd int) unix.PollFd { return unix.PollFd{Fd: int32(fd), Events: unix.POLLIN} }

// await waits until one of fds is ready. A signal may end the wait early.
func await(fds []unix.PollFd) {
	_, _ = unix.Ppoll(fds, nil, nil) // on failure, none is marked ready
}

// awaitBriefly is await with a timeout, and reports whether any is ready. It
// does not tell Go's scheduler that it blocks: that would set the scheduler's
// monitor polling every 20 µs, in competition with the program.
func awaitBriefly(timeout time.Duration, fds []unix.PollFd) bool {
	limit := unix.NsecToTimespec(int64(timeout))
	n, _, errno := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&fds[0])), uintptr(len(fds)), uintptr(unsafe.Pointer(&limit)), 0, 0, 0)
	return errno == 0 && n > 0
}

func closeAll(fds ...int) {
	for _, fd := range fds {
		if fd >= 0 {
			unix.Close(fd)
		}
	}
}
