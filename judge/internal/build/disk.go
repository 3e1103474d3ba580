package build

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/tempdir"
)

// saysDiskIsFull reports whether a program's last words blame the disk. Any program can say so, so it must be checked.
func saysDiskIsFull(message string) bool {
	// A linker that maps its output into memory gets a bus error when the disk is full.
	return regexp.MustCompile(`(?i)no space left|not enough space|disk full|quota exceeded|bus error|SIGBUS`).MatchString(message)
}

// cacheFault returns an error if a compiler failed with a message about the disk, and the cache is indeed short of room.
func cacheFault(message, cacheDir string) error {
	if !saysDiskIsFull(message) {
		return nil
	}
	if err := checkRoom(cacheDir); err != nil {
		return cacheFailure(fmt.Errorf("%s has too little room: %w", cacheDir, fspath.Cause(err)))
	}
	return nil
}

// TempDirFault returns an error if a compiler or a program failed with a message about the disk, and the temporary
// folder is indeed short of room.
func TempDirFault(message string) error {
	if !saysDiskIsFull(message) {
		return nil
	}
	if err := checkRoom(os.TempDir()); err != nil {
		return fmt.Errorf("%s has too little room: %w; set TMPDIR to a folder with free space", os.TempDir(), fspath.Cause(err))
	}
	return nil
}

// checkRoom writes, and removes, as much as the largest binary takes. Asking the system for the free space would miss
// a quota. The data is spread over many files, since a disk can run out of those too.
func checkRoom(parent string) error {
	const files = 256
	dir, err := tempdir.Make(parent, "judge-room-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	block := make([]byte, maxBinarySize/files)
	for i := range files {
		if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(i)), block, 0o600); err != nil {
			return err
		}
	}
	return nil
}
