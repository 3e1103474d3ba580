// Package atomicfile writes files so that a reader, a crash or a loss of power sees either the old content or the
// new and never a part.
//
// A rename can reach the disk before the content of the file does. So the content is synced first, then the file
// is renamed, and then its folder is synced. [Write] does that for one file. For many, write them in a temporary
// folder, call [SyncTree], rename the folder, and call [SyncFolder] on its parent.
package atomicfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/fspath"
)

// Write replaces the file at path with data.
func Write(path string, data []byte, perm fs.FileMode) error {
	if err := Copy(path, bytes.NewReader(data), perm); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// Copy replaces the file at path with all of r. Its error does not name the file, so the caller should.
func Copy(path string, r io.Reader, perm fs.FileMode) error {
	if err := replace(path, r, perm, syncFile); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(path))
}

// WriteUnsynced is a quicker Write for a file that can be made again. A loss of power may leave it empty.
func WriteUnsynced(path string, data []byte, perm fs.FileMode) error {
	return replace(path, bytes.NewReader(data), perm, func(*os.File) error { return nil })
}

// replace copies r to a temporary file, calls sync on that, and renames it to path.
func replace(path string, r io.Reader, perm fs.FileMode, sync func(*os.File) error) error {
	temp, err := createTemp(filepath.Dir(path))
	if err != nil {
		return fspath.Cause(err)
	}
	_, err = io.Copy(temp, r)
	err = cmp.Or(err, temp.Chmod(perm), sync(temp), temp.Close())
	if err == nil {
		err = errors.Unwrap(os.Rename(temp.Name(), path))
	}
	if err != nil {
		os.Remove(temp.Name())
	}
	return fspath.Cause(err) // without the temporary file's name, which means nothing to the user
}

// Probe checks that a file can be written in dir. It leaves nothing there.
func Probe(dir string) error {
	temp, err := createTemp(dir)
	if err != nil {
		return err
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

func createTemp(dir string) (*os.File, error) { return os.CreateTemp(dir, ".judge-*.tmp") }
