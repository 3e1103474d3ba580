package build

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/tempdir"
)

// checkDisks returns an error if the cache or the temporary folder has too little room for the largest build.
func checkDisks(cacheDir string) error {
	if err := checkRoom(cacheDir); err != nil {
		return cacheFailure(fmt.Errorf("the compiler ran out of room in %s: %w", cacheDir, fspath.Cause(err)))
	}
	if err := checkRoom(os.TempDir()); err != nil {
		return fmt.Errorf("the compiler ran out of room in %s: %w; set TMPDIR to a folder with free space", os.TempDir(), fspath.Cause(err))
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
