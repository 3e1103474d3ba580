package runner

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// lendWriteEnd opens a pipe's write end a second time, and locks the new file. The kernel drops
// such a lock when the last copy of the file is closed, in whatever process. It returns nil if it cannot.
func lendWriteEnd(write *os.File) *os.File {
	lent, err := os.OpenFile(fmt.Sprintf("/proc/self/fd/%d", write.Fd()), os.O_WRONLY, 0)
	if err == nil && tryLock(lent) {
		return lent
	}
	lent.Close()
	return nil
}

// isLentEndClosed reports whether every copy of the file from lendWriteEnd(write) has been closed.
func isLentEndClosed(write *os.File) bool { return tryLock(write) }

func tryLock(file *os.File) bool { return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil }
