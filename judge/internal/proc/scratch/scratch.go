// Package scratch creates, measures and empties the scratch folder, in which a running program may write.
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

// Empty leaves an empty folder at path, even if a program has changed its mode or replaced it. No program may be
// running in it.
func Empty(path string) error {
	if info, err := os.Lstat(path); err != nil || !info.IsDir() {
		_ = os.Remove(path) // if something is still there, Mkdir reports it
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
			if err := removeEntry(path, entry); err != nil {
				return err
			}
		}
	}
}

// removeEntry removes an entry of the folder top. It does not recurse: it moves the entry's subfolders up into top, for
// Empty to find in its next round. So deep nesting needs neither a long path nor many descriptors.
func removeEntry(top string, entry fs.DirEntry) error {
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
