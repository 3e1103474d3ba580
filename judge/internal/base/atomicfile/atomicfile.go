// Package atomicfile writes files so that a reader, or a crash, sees either
// the old content or the new and never a part.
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
	temp, err := writeTemp(filepath.Dir(path), r, perm)
	if err == nil {
		err = os.Rename(temp, path)
		if err != nil {
			os.Remove(temp)
		}
	}
	return cmp.Or(errors.Unwrap(err), err) // without the temporary file's name, which means nothing to the user
}

// Probe checks that a file can be written in dir. It leaves nothing there.
func Probe(dir string) error {
	temp, err := writeTemp(dir, bytes.NewReader(nil), 0o600)
	if err != nil {
		return err
	}
	return os.Remove(temp)
}

// writeTemp copies r to a new dotfile in dir and returns its path, ready to be renamed into place.
func writeTemp(dir string, r io.Reader, perm fs.FileMode) (string, error) {
	file, err := os.CreateTemp(dir, ".judge-*.tmp")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, r)
	err = errors.Join(err, file.Chmod(perm), file.Close())
	if err != nil {
		os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}
