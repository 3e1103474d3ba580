package pack

import (
	"errors"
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

const (
	maxDepth     = 24 // also ends a loop of links
	maxEntries   = 200_000
	maxBytes     = 8 << 30
	maxTextBytes = 8 << 20
	maxNamedOf   = 3 // files of one kind in one folder, before a pattern stands for them
)

// Tree is the files of a package, by their slash-separated paths. It is listed once, and
// every path that the package names is looked up in it, so that none can lead outside.
type Tree struct {
	root     string
	files    map[string]string   // to the real path
	children map[string][]string // of each folder, sorted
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
	t := &Tree{root: root, files: map[string]string{}, children: map[string][]string{}, used: map[string]bool{}}
	return t, t.listFolder(".", root, 0)
}

func (t *Tree) listFolder(name, location string, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("%s: folders nest more than %d deep; remove the link that loops, or flatten them", name, maxDepth)
	}
	entries, err := os.ReadDir(location)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w; check its permissions", name, errors.Unwrap(err))
	}
	t.children[name] = nil
	for _, entry := range entries {
		if isLitter(entry.Name()) {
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
		if inside, _ := filepath.Rel(t.root, location); err != nil || !filepath.IsLocal(inside) {
			return fmt.Errorf("%s is a link to nothing inside the package; replace it with a copy of its target, or remove it", name)
		}
		info, err = os.Lstat(location)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s: %w; check its permissions", name, errors.Unwrap(err))
	}
	t.entries++
	t.bytes += min(info.Size(), maxBytes+1)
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

// isLitter spares the dotfiles that mean something in a package.
func isLitter(name string) bool {
	return (fspath.Ignored(name) || name == "__pycache__") && !slices.Contains([]string{".timelimit", ".pdf", ".html"}, name)
}

// Root is the package's folder on disk.
func (t *Tree) Root() string { return t.root }

// IsFile reports whether the package has this file.
func (t *Tree) IsFile(name string) bool { return t.files[name] != "" }

// IsFolder reports whether the package has this folder.
func (t *Tree) IsFolder(name string) bool {
	_, ok := t.children[name]
	return ok
}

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

// Take returns a file, or missing data, and counts it as carried over.
func (t *Tree) Take(name string) casefile.Data {
	t.used[name] = true
	return casefile.File(t.files[name])
}

// Text takes a file and returns its content, which is empty if there is no such file.
func (t *Tree) Text(name string) ([]byte, error) {
	data := t.Take(name)
	if data.Size() > maxTextBytes {
		return nil, fmt.Errorf("%s is over %d MiB; shorten it", name, maxTextBytes>>20)
	}
	return data.Read(false)
}

// Left names the files that were not taken, by their folder or a pattern where there are many.
func (t *Tree) Left() []string {
	left, _ := t.leftIn(".")
	return left
}

func (t *Tree) leftIn(folder string) (left []string, anyUsed bool) {
	byPattern := map[string][]string{}
	usedPatterns := map[string]bool{}
	for _, child := range t.children[folder] {
		pattern := path.Join(folder, "*"+path.Ext(child))
		switch {
		case t.IsFolder(child):
			inside, used := t.leftIn(child)
			if !used && len(inside) > 1 {
				inside = []string{child + "/"}
			}
			left, anyUsed = append(left, inside...), anyUsed || used
		case t.used[child]:
			anyUsed, usedPatterns[pattern] = true, true
		default:
			byPattern[pattern] = append(byPattern[pattern], child)
		}
	}
	for _, pattern := range slices.Sorted(maps.Keys(byPattern)) {
		if files := byPattern[pattern]; len(files) > maxNamedOf && !usedPatterns[pattern] && !strings.HasSuffix(pattern, "*") {
			left = append(left, pattern)
		} else {
			left = append(left, files...)
		}
	}
	return left, anyUsed
}
