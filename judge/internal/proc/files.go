package proc

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// maxNamedFile is the most bytes that a sandbox has room for in each of the NamedFiles.
const maxNamedFile = 1 << 30

// NamedFiles are files in the scratch folder that take the place of a program's stdin and stdout.
// Each is a name with no folder, or "".
type NamedFiles struct{ Input, Output string }

// FileKind says what a program left under the name of its output file.
type FileKind string

// The kinds. Only a PlainFile is ever opened.
const (
	PlainFile    FileKind = "a plain file"
	NoFile       FileKind = "nothing"
	SymbolicLink FileKind = "a symbolic link"
	HardLink     FileKind = "a hard link to another file"
	Folder       FileKind = "a folder"
	SpecialFile  FileKind = "a pipe, a socket or a device"
)

// linkEntries makes the scratch folder stand in for the folder from, with a link to each entry but the named files.
// The program then finds its own files by their usual paths, and leaves the user's files of those names alone.
func (f NamedFiles) linkEntries(from, scratch string) error {
	entries, err := os.ReadDir(from)
	for i := 0; i < len(entries) && err == nil; i++ {
		// Some file systems ignore case.
		if name := entries[i].Name(); !strings.EqualFold(name, f.Input) && !strings.EqualFold(name, f.Output) {
			err = os.Symlink(filepath.Join(from, name), filepath.Join(scratch, name))
		}
	}
	return err
}

// placeInput copies content, which may be nil, to the input file in the folder dir.
func (f NamedFiles) placeInput(dir string, content *os.File) error {
	file, err := os.OpenFile(filepath.Join(dir, f.Input), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil && content != nil {
		_, err = io.Copy(file, content)
	}
	if file != nil {
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the input file: %w", err)
	}
	return nil
}

// outputOver reports whether the output file in dir has more than limit bytes. A limit of 0 means none.
func (f NamedFiles) outputOver(dir string, limit int64) bool {
	if f.Output == "" || limit == 0 {
		return false
	}
	info, err := os.Lstat(filepath.Join(dir, f.Output))
	return err == nil && info.Mode().IsRegular() && info.Size() > limit
}

// openOutput looks at the output file in dir, once the program has ended. It returns the file only if that is plain.
func (f NamedFiles) openOutput(dir string) (*os.File, FileKind, error) {
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		return nil, NoFile, nil //nolint:nilerr // a program that is not isolated can remove or replace its folder
	}
	// The program may have taken away the permissions. If they cannot be given back, the next call says so.
	_ = os.Chmod(dir, 0o700)
	path := filepath.Join(dir, f.Output)
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, NoFile, nil
	case err != nil:
		return nil, "", err
	case kindOf(info) != PlainFile:
		return nil, kindOf(info), nil
	}
	_ = os.Chmod(path, 0o600)
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|noFollow, 0)
	return file, PlainFile, err
}

func kindOf(info fs.FileInfo) FileKind {
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		return SymbolicLink
	case info.IsDir():
		return Folder
	case !info.Mode().IsRegular():
		return SpecialFile
	case hasOtherNames(info):
		return HardLink
	}
	return PlainFile
}

// deliverOutput gives the output file, which may be nil, to c.ReadOutputFile, and closes it.
func (c *Command) deliverOutput(file *os.File) {
	if file == nil {
		return
	}
	defer file.Close()
	var content io.Reader = file
	if c.Limits.Output > 0 {
		content = io.LimitReader(file, c.Limits.Output)
	}
	if c.ReadOutputFile != nil {
		c.ReadOutputFile(content)
	}
}
