package request

import (
	"errors"
	"io/fs"
	"os"
)

// lockList creates a lease's list. Windows lets nobody remove a file that is open, so that serves as the lock.
func lockList(path string) (*os.File, error) { return os.Create(path) }

// isAbandoned reports whether it is certain that no process has the list at path open.
func isAbandoned(path string) bool {
	err := os.Remove(path)
	return err == nil || errors.Is(err, fs.ErrNotExist)
}
