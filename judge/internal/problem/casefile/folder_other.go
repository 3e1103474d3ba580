//go:build !unix

package casefile

import (
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// lock waits until no other judge is writing to dir.
func lock(dir string) (unlock func(), err error) {
	return lockedfile.MutexAt(filepath.Join(dir, ".judge-lock")).Lock()
}

// folderID returns a text that identifies dir, and differs for a copy of it.
func folderID(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		return absolute
	}
	return dir
}
