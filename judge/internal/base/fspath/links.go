package fspath

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// MaxLinks is how many symbolic links the system follows in one path.
const MaxLinks = 40

// ID is the same for all the names of one file, whether they are hard or symbolic links.
type ID struct{ device, number uint64 }

// File describes a regular file, whatever name it was reached by.
type File struct {
	ID     ID
	Shared bool // it has more than one hard link
}

// Spellings yields an absolute path, and then the same path with one symbolic link after another
// replaced by its target. So it shows every folder that the path leads through.
func Spellings(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		next, more := path, true
		for links := 0; more && links <= MaxLinks && yield(next); links++ {
			next, more = replaceFirstLink(next)
		}
	}
}

func replaceFirstLink(path string) (replaced string, found bool) {
	dir := filepath.Dir(path)
	if dir == path {
		return path, false
	}
	if dir, found := replaceFirstLink(dir); found {
		return filepath.Join(dir, filepath.Base(path)), true
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path, false
	}
	return From(dir, target), true
}

// From returns the clean path of the place that path means when it is read in dir, whose links must be resolved.
func From(dir, path string) string {
	absolute := path
	if !filepath.IsAbs(path) {
		absolute = dir + string(filepath.Separator) + path
	}
	// After a link, ".." goes up from the link's target, which cleaning the path would get wrong.
	if strings.Count(path, "..") > strings.Count(filepath.Clean(path), "..") {
		parent, name := filepath.Split(absolute)
		return filepath.Join(Resolve(parent), name)
	}
	return filepath.Clean(absolute)
}
