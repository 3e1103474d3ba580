package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// manyFiles is the number from which it is quicker to sync the whole file system once than each file in turn.
// For fewer, that is not worth waiting for what other programs have written.
const manyFiles = 64

// syncFiles syncs files that are on one file system.
func syncFiles(paths []string) error {
	if len(paths) < manyFiles {
		return withEachFile(paths, os.O_RDONLY, syncFile)
	}
	return withFile(paths[0], os.O_RDONLY, func(file *os.File) error {
		return ignoreUnsupported(unix.Syncfs(int(file.Fd())))
	})
}
