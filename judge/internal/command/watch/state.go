package watch

import (
	"io/fs"
	"maps"
	"slices"

	"cpjudge/judge/internal/base/fspath"
)

// OwnChanges says which changes a run may itself make to a file. While it goes on, those do not restart it.
type OwnChanges int

// The kinds of file. Between runs, every change to any of them counts.
const (
	NoOwnChanges OwnChanges = iota // the run only reads it
	MayCreate                      // the run may create it, as --save does a case
	MayRewrite                     // the run may write it, as `cc a.c -o prog && ./prog` writes prog
)

// Inputs is what a run would depend on if it began now.
type Inputs struct {
	// Files are the paths that the run reads. They need not exist.
	Files map[string]OwnChanges
	// Folders are where more files may appear, at any depth. They need not exist.
	Folders []string
	// Errors says what kept the list from being complete. A change in it counts as a change of the inputs.
	Errors string
}

// state is how the inputs looked at one moment.
type state struct {
	Inputs
	found map[string]fs.FileInfo
}

// changes compares s with a later state, and returns the files that differ, sorted.
// If a run is going on, its own changes are left out.
func (s state) changes(later state, running bool) (paths []string, changed bool) {
	all := map[string]OwnChanges{}
	maps.Copy(all, s.Files)
	maps.Copy(all, later.Files)
	for path, kind := range all {
		own := running && (kind == MayRewrite || kind == MayCreate && s.found[path] == nil)
		if !own && !fspath.Unchanged(s.found[path], later.found[path]) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths, len(paths) > 0 || s.Errors != later.Errors
}

// hasLostFile reports whether a file of s is gone in a later state.
func (s state) hasLostFile(later state) bool {
	for path := range s.found {
		if later.found[path] == nil {
			return true
		}
	}
	return false
}
