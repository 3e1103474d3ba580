package pack

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/problem/casefile"
)

// The limits on a package.
const (
	maxDepth   = 24 // this also ends a loop of links
	maxEntries = 200_000
	maxBytes   = 8 << 30
)

// List reads the folder dir. It follows the links that stay inside, and refuses any other.
func List(dir string) (*Tree, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	t := &Tree{Root: root, files: map[string]casefile.Data{}, children: map[string][]string{}, used: map[string]bool{}}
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
		location, err = t.follow(name, location)
		if err != nil {
			return err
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
	t.files[name] = casefile.File(location)
	return nil
}

// follow returns where on disk a link leads, which must be inside the package.
func (t *Tree) follow(name, link string) (string, error) {
	written, _ := os.Readlink(link) // only for the messages
	if _, err := os.Stat(link); err != nil {
		return "", fmt.Errorf("%s is a link to %s, which cannot be followed: %w; "+
			"remove the link, or copy the package with `cp -rL` from a place where the link works", name, written, fspath.Cause(err))
	}
	target, err := filepath.EvalSymlinks(link)
	if err != nil || !fspath.Within(target, t.Root) {
		return "", fmt.Errorf("%s is a link to %s, which is outside the package; "+
			"copy the package with `cp -rL`, which turns links into files, and import the copy", name, written)
	}
	return target, nil
}

// isIgnored reports whether a name is that of a hidden file, a backup or a cache.
// The few dotfiles that have a meaning in a package are not ignored.
func isIgnored(name string) bool {
	return fspath.IgnoredAmongSources(name) && !slices.Contains([]string{".timelimit", ".pdf", ".html"}, name)
}
