// Package scratch keeps the folder that programs may write in.
package scratch

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// New makes a private folder in parent and returns its absolute path.
func New(parent string) (string, error) {
	parent, err := filepath.Abs(parent)
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(parent, "judge-scratch-")
	if err != nil {
		return "", fmt.Errorf("cannot make a scratch folder: %w; set TMPDIR to a folder that you may write to", err)
	}
	return dir, nil
}

// Remove deletes the folder at path with all that it holds.
func Remove(path string) error {
	if err := Empty(path); err != nil {
		return err
	}
	return os.Remove(path)
}

// Empty leaves an empty folder at path, whatever a program did to it. Nothing
// may be running in it.
func Empty(path string) error {
	if info, err := os.Lstat(path); err != nil || !info.IsDir() {
		_ = os.Remove(path) // if this matters, Mkdir fails
		return os.Mkdir(path, 0o700)
	}
	if err := os.Chmod(path, 0o700); err != nil {
		return err
	}
	for {
		entries, err := os.ReadDir(path)
		if err != nil || len(entries) == 0 {
			return err
		}
		for _, entry := range entries {
			if err := dissolve(path, entry); err != nil {
				return err
			}
		}
	}
}

// dissolve removes an entry of top. Folders inside it move up into top for a
// later round, so no depth of nesting can outgrow a path or the descriptors.
func dissolve(top string, entry fs.DirEntry) error {
	path := filepath.Join(top, entry.Name())
	if !entry.IsDir() {
		return os.Remove(path)
	}
	if err := os.Chmod(path, 0o700); err != nil {
		return err
	}
	children, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	for _, child := range children {
		from := filepath.Join(path, child.Name())
		if child.IsDir() {
			to := filepath.Join(top, strconv.FormatUint(rand.Uint64(), 36))
			err = errors.Join(os.Chmod(from, 0o700), os.Rename(from, to))
		} else {
			err = os.Remove(from)
		}
		if err != nil {
			return err
		}
	}
	return os.Remove(path)
}
