package pack

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/problem/casefile"
)

// The limits on a package.
const (
	maxDepth     = 24 // this also ends a loop of links
	maxEntries   = 200_000
	maxBytes     = 8 << 30
	maxTextBytes = 8 << 20 // of a file that is read into memory
)

// Tree lists the files of a package, by their slash-separated paths from its top. Every path that the package
// names is looked up in this list and not on disk, so no such path can lead outside the package.
// The Tree also records which files were used, so that the user can be told of the others.
type Tree struct {
	Root     string              // the package's folder on disk
	files    map[string]string   // each file's path on disk
	children map[string][]string // each folder's entries, sorted; not nil for an empty folder
	used     map[string]bool
	entries  int
	bytes    int64
}

// List reads the folder dir. It follows the links that stay inside, and refuses any other.
func List(dir string) (*Tree, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	t := &Tree{Root: root, files: map[string]string{}, children: map[string][]string{}, used: map[string]bool{}}
	return t, t.listFolder(".", root, 0)
}

func (t *Tree) listFolder(name, location string, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("%s: folders nest more than %d deep; remove the link that loops, or flatten them", name, maxDepth)
	}
	entries, err := os.ReadDir(location)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w; check its permissions", name, fspath.Cause(err))
	}
	t.children[name] = []string{}
	for _, entry := range entries {
		if isIgnored(entry.Name()) {
			continue
		}
		child := path.Join(name, entry.Name())
		if err := t.listEntry(child, filepath.Join(location, entry.Name()), depth); err != nil {
			return err
		}
		t.children[name] = append(t.children[name], child)
	}
	return nil
}

func (t *Tree) listEntry(name, location string, depth int) error {
	info, err := os.Lstat(location)
	if err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		location, err = filepath.EvalSymlinks(location)
		if err != nil || !fspath.Within(location, t.Root) {
			return fmt.Errorf("%s is a link to nothing inside the package; replace it with a copy of its target, or remove it", name)
		}
		info, err = os.Lstat(location)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s: %w; check its permissions", name, fspath.Cause(err))
	}
	t.entries++
	t.bytes += min(info.Size(), maxBytes+1) // capped, so that the sum cannot overflow
	switch {
	case t.entries > maxEntries || t.bytes > maxBytes:
		return fmt.Errorf("it holds over %d files or %d GiB, counting through links; give the folder of one problem", maxEntries, maxBytes>>30)
	case info.IsDir():
		return t.listFolder(name, location, depth+1)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is neither a file nor a folder; remove it", name)
	}
	t.files[name] = location
	return nil
}

// isIgnored reports whether a name is that of a hidden file, a backup or a cache.
// The few dotfiles that have a meaning in a package are not ignored.
func isIgnored(name string) bool {
	return fspath.IgnoredAmongSources(name) && !slices.Contains([]string{".timelimit", ".pdf", ".html"}, name)
}

// IsFile reports whether the package has this file.
func (t *Tree) IsFile(name string) bool { return t.files[name] != "" }

// IsFolder reports whether the package has this folder.
func (t *Tree) IsFolder(name string) bool { return t.children[name] != nil }

// Children lists the paths directly in a folder. The top one is ".".
func (t *Tree) Children(folder string) []string { return slices.Clone(t.children[folder]) }

// Files lists the files anywhere in a folder, or the one file of that name.
func (t *Tree) Files(name string) []string {
	if t.IsFile(name) {
		return []string{name}
	}
	var files []string
	for _, child := range t.children[name] {
		files = append(files, t.Files(child)...)
	}
	return files
}

// Use returns a file and records that it was used. The data is Missing if there is no such file.
func (t *Tree) Use(name string) casefile.Data {
	t.used[name] = true
	return casefile.File(t.files[name])
}

// Peek returns a file's content without recording that it was used. It returns "" for a file that
// cannot be read: that error is reported later, if the file is copied or built.
func (t *Tree) Peek(name string) string {
	content, _ := t.Read(name)
	return string(content)
}

// Read is like Peek, but returns the error. The content is empty if there is no such file.
func (t *Tree) Read(name string) ([]byte, error) {
	data := casefile.File(t.files[name])
	if data.Size() > maxTextBytes {
		return nil, fmt.Errorf("%s is over %d MiB; shorten it", name, maxTextBytes>>20)
	}
	return data.Read(false)
}

// Unused lists the files that were not used. To keep the list short, "dir/" stands for a folder in which
// nothing was used, and "dir/*.txt" for many files of one kind, none of which was used.
func (t *Tree) Unused() []string {
	unused, _ := t.unusedIn(".")
	return unused
}

func (t *Tree) unusedIn(folder string) (unused []string, anyUsed bool) {
	const maxNamed = 3 // more files than this are replaced by their pattern
	byPattern := map[string][]string{}
	usedPatterns := map[string]bool{}
	for _, child := range t.children[folder] {
		pattern := path.Join(folder, "*"+path.Ext(child))
		switch {
		case t.IsFolder(child):
			inside, used := t.unusedIn(child)
			if !used && len(inside) > 1 {
				inside = []string{child + "/"}
			}
			unused, anyUsed = append(unused, inside...), anyUsed || used
		case t.used[child]:
			anyUsed, usedPatterns[pattern] = true, true
		default:
			byPattern[pattern] = append(byPattern[pattern], child)
		}
	}
	for _, pattern := range slices.Sorted(maps.Keys(byPattern)) {
		files := byPattern[pattern]
		if len(files) > maxNamed && !usedPatterns[pattern] && !strings.HasSuffix(pattern, "*") {
			files = []string{pattern}
		}
		unused = append(unused, files...)
	}
	return unused, anyUsed
}
