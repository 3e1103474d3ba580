package build

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/build/snapshot"
)

// diskComplaints returns the phrases of a message that blame the disk. Any program can say so, so it must be checked.
func diskComplaints(message string) []string {
	// A linker that maps its output into memory gets a bus error when the disk is full.
	return regexp.MustCompile(`(?i)no space left|not enough space|disk full|quota exceeded|bus error|SIGBUS`).FindAllString(message, -1)
}

// diskFault returns an error if the compiler blames the disk, and the cache or the temporary folder is indeed short of room.
func (j *job) diskFault(f *compilerFailure) error {
	message := f.output + " " + f.outcome.Signal
	complaints := sortedSet(diskComplaints(message))
	isQuotedFromSource := func(phrase string) bool {
		return f.pointsAtSource && slices.ContainsFunc(j.Snap.Files, func(file *snapshot.File) bool { return bytes.Contains(file.Data, []byte(phrase)) })
	}
	if len(slices.DeleteFunc(complaints, isQuotedFromSource)) == 0 {
		return nil
	}
	if err := checkRoom(j.Tools.Cache.Dir); err != nil {
		return cacheFailure(err)
	}
	return TempDirFault(message)
}

// TempDirFault returns an error if a compiler or a program failed with a message about the disk, and the temporary
// folder is indeed short of room.
func TempDirFault(message string) error {
	if len(diskComplaints(message)) == 0 {
		return nil
	}
	if err := checkRoom(os.TempDir()); err != nil {
		return fmt.Errorf("%w; set TMPDIR to a folder with free space", err)
	}
	return nil
}

// checkRoom writes, and removes, as much as the largest binary takes. Asking the system for the free space would miss
// a quota. The data is spread over many files, since a disk can run out of those too.
func checkRoom(parent string) error {
	const files = 256
	dir, err := tempdir.Make(parent, "judge-room-")
	if err == nil {
		defer os.RemoveAll(dir)
	}
	block := make([]byte, maxBinarySize/files)
	for i := 0; i < files && err == nil; i++ {
		err = os.WriteFile(filepath.Join(dir, strconv.Itoa(i)), block, 0o600)
	}
	if err != nil {
		return fmt.Errorf("%s has too little room: %w", parent, fspath.Cause(err))
	}
	return nil
}
