//go:build unix

package casefile

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// lock waits until no other judge is writing to dir. Locking the folder itself leaves no file behind.
func lock(dir string) (unlock func(), err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	for err = unix.EINTR; err == unix.EINTR; { //nolint:errorlint // a raw errno
		err = unix.Flock(int(folder.Fd()), unix.LOCK_EX)
	}
	if err != nil {
		folder.Close()
		return nil, err
	}
	return func() { folder.Close() }, nil
}

// folderID returns a text that is the same for every path that leads to dir, and differs for a copy of it.
func folderID(dir string) string {
	var folder, parent unix.Stat_t
	if unix.Stat(dir, &folder) != nil || unix.Stat(dir+"/..", &parent) != nil {
		return dir
	}
	return fmt.Sprint(parent.Ino, folder.Ino)
}
