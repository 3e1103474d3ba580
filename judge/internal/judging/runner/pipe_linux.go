package runner

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// newPipe opens the write end a second time for the judge to hold, and locks the first one.
// The kernel drops such a lock when the last copy of the file is closed, in whatever process.
//
// It avoids os.Pipe and os.OpenFile, whose files join Go's poller. That would wake the judge for each line of a dialogue.
func newPipe() (*pipe, error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return &pipe{}, os.NewSyscallError("pipe2", err)
	}
	p := &pipe{read: os.NewFile(uintptr(ends[0]), "pipe"), write: os.NewFile(uintptr(ends[1]), "pipe")}
	if !tryLock(p.write) {
		return p, nil
	}
	held, err := unix.Open(fmt.Sprintf("/proc/self/fd/%d", ends[1]), unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return p, fmt.Errorf("cannot open a pipe through /proc: %w", err)
	}
	p.held = os.NewFile(uintptr(held), "pipe")
	return p, nil
}

// writerClosed reports whether every copy of p.write has been closed.
func (p *pipe) writerClosed() bool { return p.held != nil && tryLock(p.held) }

func tryLock(file *os.File) bool { return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil }
