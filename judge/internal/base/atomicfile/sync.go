package atomicfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// SyncTree waits until dir and all that is in it are on the disk. It does not follow links.
func SyncTree(dir string) error {
	var files, folders []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			folders = append(folders, path)
		case entry.Type().IsRegular():
			files = append(files, path)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := syncFiles(files); err != nil {
		return err
	}
	for _, folder := range folders {
		if err := SyncFolder(folder); err != nil {
			return err
		}
	}
	return nil
}

// SyncFolder waits until the names in dir are on the disk.
// It does nothing where a folder cannot be synced: on Windows, or if the user may write to it but not read it.
func SyncFolder(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	if err := withFile(dir, os.O_RDONLY, syncFile); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	return nil
}

// MkdirAll is os.MkdirAll, but the folders that it makes survive a loss of power.
func MkdirAll(dir string) error {
	existing := NearestExisting(dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for made := filepath.Clean(dir); made != existing; made = filepath.Dir(made) {
		if err := SyncFolder(filepath.Dir(made)); err != nil {
			return err
		}
	}
	return nil
}

// NearestExisting returns path if something has that name, and else the nearest that does of the paths above it.
func NearestExisting(path string) string {
	path = filepath.Clean(path)
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
		return path
	}
	return NearestExisting(filepath.Dir(path))
}

func syncFile(file *os.File) error { return ignoreUnsupported(file.Sync()) }

// ignoreUnsupported drops the error of a file system that cannot sync, such as some that a virtual machine shares.
func ignoreUnsupported(err error) error {
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		return nil
	}
	return err
}

func withFile(path string, flag int, use func(*os.File) error) error {
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return err
	}
	return cmp.Or(use(file), file.Close())
}

func withEachFile(paths []string, flag int, use func(*os.File) error) error {
	for _, path := range paths {
		if err := withFile(path, flag, use); err != nil {
			return err
		}
	}
	return nil
}
