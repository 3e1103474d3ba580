package report

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/atomicfile"
	"cpjudge/judge/internal/base/fspath"
)

// CheckFile returns the error that WriteFile would meet at path, and changes nothing.
func CheckFile(path string) error {
	if standardStream(path) != nil || isStream(path) {
		return nil
	}
	// WriteFile renames over the file, which would succeed even if the user had made it read-only.
	if file, err := os.OpenFile(path, os.O_WRONLY, 0); err == nil {
		file.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return unwritable(path, err)
	}
	return unwritable(path, atomicfile.Probe(filepath.Dir(fspath.Resolve(path))))
}

// WriteFile replaces the file at path with all that render writes, or leaves it as it was.
func WriteFile(path string, render func(io.Writer) error) error {
	if stream := standardStream(path); stream != nil {
		return unwritable(path, buffered(stream, render))
	}
	if isStream(path) {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			err = errors.Join(buffered(file, render), file.Close())
		}
		return unwritable(path, err)
	}
	target, perm := fspath.Resolve(path), fs.FileMode(0o644)
	if info, err := os.Stat(target); err == nil {
		perm = info.Mode().Perm()
	}
	// The report is streamed through a pipe, since for a large class it would take more memory than the results do.
	content, feed := io.Pipe()
	defer content.Close()
	go func() { feed.CloseWithError(buffered(feed, render)) }()
	return unwritable(path, atomicfile.Copy(target, content, perm))
}

// buffered also returns the error of any write that failed, so render need not check its own.
func buffered(w io.Writer, render func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 64<<10)
	return cmp.Or(render(buffer), buffer.Flush())
}

// standardStream returns stdout or stderr if path leads to one of them. The report must then
// be written to that stream, since it may be redirected to a file whose earlier content must stay.
func standardStream(path string) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if IsSameFile(path, stream) {
			return stream
		}
	}
	return nil
}

// IsSameFile reports whether path leads to the open file.
func IsSameFile(path string, file *os.File) bool {
	named, _ := os.Stat(path)
	open, _ := file.Stat()
	return os.SameFile(named, open) // false for what could not be found
}

// isStream reports whether path is a device or a pipe, which a rename would destroy.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func unwritable(path string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, fspath.Cause(err))
	}
	return nil
}

// IsReport reports whether path is an ordinary file that begins as the judge's own reports do.
func IsReport(path string) bool {
	return beginsWith(path, csvHeader, studentCSVHeader+",", junitOpening, htmlOpening, feedbackOpening, jsonOpening)
}

// beginsWith reports whether path is an ordinary file that begins with one of the openings.
func beginsWith(path string, openings ...string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 256)) // what cannot be read is no report
	return slices.ContainsFunc(openings, func(opening string) bool { return bytes.HasPrefix(start, []byte(opening)) })
}

// WouldDestroy reports whether a report at path would replace something else,
// as after `--html a.cpp` from a user who took the flag for a switch.
func WouldDestroy(path string) bool {
	target, _ := filepath.EvalSymlinks(path)
	info, err := os.Stat(target)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || standardStream(target) != nil {
		return false
	}
	return !slices.Contains([]string{".csv", ".htm", ".html", ".xml"}, strings.ToLower(filepath.Ext(path))) && !IsReport(target)
}
