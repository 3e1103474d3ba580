//go:build unix

package request

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// lockList creates a lease's list, which stays locked until it is closed or the process ends.
func lockList(path string) (*os.File, error) {
	list, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(list.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		list.Close()
		return nil, err
	}
	return list, nil
}

// isAbandoned reports whether it is certain that no process has the list at path locked.
func isAbandoned(path string) bool {
	list, err := os.Open(path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	defer list.Close()
	return unix.Flock(int(list.Fd()), unix.LOCK_SH|unix.LOCK_NB) == nil
}
