// Package fspath answers questions about a path: where it leads, and what is there.
package fspath

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Within reports whether path is dir or lies under it. It compares only the names, which must be clean. To take
// symbolic links into account, pass both through Resolve first.
func Within(path, dir string) bool {
	const separator = string(filepath.Separator)
	return path == dir || dir != "" && strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}

// Enclosing returns the nearest folder at or above dir that holds all the paths, going by their names as Within does.
func Enclosing(dir string, paths []string) string {
	for _, path := range paths {
		for !Within(path, dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
	return dir
}

// Resolve follows the symbolic links in path. If it cannot, it returns path as it is.
func Resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// IsDir reports whether path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Ignored reports whether a file or folder of this name is hidden, or was left behind by an editor or a file manager.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		name == "__MACOSX" || strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
}

// IgnoredAmongSources is Ignored for a folder of programs, where running one of them may leave a cache too.
func IgnoredAmongSources(name string) bool { return Ignored(name) || name == "__pycache__" }

// Unchanged reports whether two looks at a path found the same file, not written to in between. nil means no file.
func Unchanged(before, after fs.FileInfo) bool {
	if before == nil || after == nil {
		return before == after
	}
	return os.SameFile(before, after) && before.Size() == after.Size() && before.ModTime().Equal(after.ModTime()) && before.Mode() == after.Mode()
}

// Cause drops the operation and the path from err, for a message that names the path itself.
func Cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
