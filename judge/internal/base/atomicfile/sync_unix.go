//go:build unix && !linux

package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// syncFiles hands the files to the drive. On macOS, File.Sync would also empty the drive's own cache, which is too
// slow to do for each file. Syncing their folder afterwards does it for all of them.
func syncFiles(paths []string) error {
	return withEachFile(paths, os.O_RDONLY, func(file *os.File) error {
		return ignoreUnsupported(unix.Fsync(int(file.Fd())))
	})
}
