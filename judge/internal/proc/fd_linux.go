package proc

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// pipe carries a program's output to the judge, which reads it without blocking. The judge keeps the writing end open
// too. The supervisor's reply says when a run is over, and an end of file would only wake the judge a second time.
type pipe struct{ r, w int }

func (p *pipe) open() error {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return os.NewSyscallError("pipe", err)
	}
	p.r, p.w = ends[0], ends[1]
	_, err := unix.FcntlInt(uintptr(p.r), unix.F_SETFL, unix.O_NONBLOCK)
	return os.NewSyscallError("fcntl", err)
}

// read returns 0 if the pipe is empty, or was never opened.
func (p *pipe) read(buf []byte) int {
	n, _ := unix.Read(p.r, buf)
	return max(n, 0)
}

func readable(fd int) unix.PollFd { return unix.PollFd{Fd: int32(fd), Events: unix.POLLIN} }

// poll waits until one of fds is ready. A signal may end the wait early.
func poll(fds []unix.PollFd) {
	_, _ = unix.Ppoll(fds, nil, nil) // on failure, none is marked ready
}

// pollFor is poll with a timeout, and reports whether any of fds is ready. It does not tell Go's scheduler that it
// blocks. If it did, the scheduler's monitor thread would wake every 20 µs and compete with the program for a CPU.
func pollFor(timeout time.Duration, fds []unix.PollFd) bool {
	limit := unix.NsecToTimespec(int64(timeout))
	n, _, errno := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&fds[0])), uintptr(len(fds)), uintptr(unsafe.Pointer(&limit)), 0, 0, 0)
	return errno == 0 && n > 0
}

// closeAll closes the descriptors, except those that are -1.
func closeAll(fds ...int) {
	for _, fd := range fds {
		if fd >= 0 {
			unix.Close(fd)
		}
	}
}
