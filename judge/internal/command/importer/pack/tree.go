package pack

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"cpjudge/judge/internal/problem/casefile"
)

// maxTextBytes limits a file that is read into memory.
const maxTextBytes = 8 << 20

// Tree lists the files of a package, by their slash-separated paths from its top. Every path that the package
// names is looked up in this list and not on disk, so no such path can lead outside the package.
// The Tree also records which files were used, so that the user can be told of the others.
type Tree struct {
	Root     string                   // the package's folder on disk
	files    map[string]casefile.Data // on disk, unless a reader has rewritten them
	children map[string][]string      // each folder's entries, sorted; not nil for an empty folder
	used     map[string]bool
	entries  int
	bytes    int64
}

// IsFile reports whether the package has this file.
func (t *Tree) IsFile(name string) bool { return !t.files[name].Missing() }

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
	return t.files[name]
}

// IsUsed reports whether a file was used.
func (t *Tree) IsUsed(name string) bool { return t.used[name] }

// Peek returns a file's content without recording that it was used. It returns "" for a file that
// cannot be read: that error is reported later, if the file is copied or built.
func (t *Tree) Peek(name string) string {
	content, _ := t.Read(name)
	return string(content)
}

// Read is like Peek, but returns the error. The content is empty if there is no such file.
func (t *Tree) Read(name string) ([]byte, error) {
	data := t.files[name]
	if data.Size() > maxTextBytes {
		return nil, fmt.Errorf("%s is over %d MiB; shorten it", name, maxTextBytes>>20)
	}
	return data.Read(false)
}

// Rewrite changes what a file holds for all later reads and copies. The package on disk stays as it is.
func (t *Tree) Rewrite(name string, content []byte) { t.files[name] = casefile.Bytes(content) }

// ReplaceByFolder makes name, which is a file or a folder, a folder of these files, given by their paths in it.
// The package on disk stays as it is.
func (t *Tree) ReplaceByFolder(name string, files map[string]casefile.Data) {
	t.remove(name)
	t.children[name] = []string{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		file, data := path.Join(name, file), files[file]
		t.addToFolder(file)
		t.files[file] = data
	}
}

// remove forgets what a file or folder holds. The folder around it still lists it.
func (t *Tree) remove(name string) {
	for _, child := range t.children[name] {
		t.remove(child)
	}
	delete(t.files, name)
	delete(t.children, name)
}

// addToFolder lists a path in its folder, and adds that folder if it is new.
func (t *Tree) addToFolder(name string) {
	folder := path.Dir(name)
	if !t.IsFolder(folder) {
		t.addToFolder(folder)
	}
	t.children[folder] = append(t.children[folder], name)
}
