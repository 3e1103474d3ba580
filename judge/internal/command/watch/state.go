package watch

import (
	"io/fs"
	"maps"
	"os"
	"slices"
)

// A Role says which changes to a file, while a run goes on, are the run's own work.
type Role int

// The roles. Between runs, every change counts.
const (
	Read      Role = iota // none
	Created               // its appearing
	Rewritten             // any
)

// Inputs is what a run would depend on if it began now.
type Inputs struct {
	// Files need not exist.
	Files map[string]Role
	// Folders are where more files may appear, at any depth. They need not exist.
	Folders []string
	// Trouble is what kept the list from being complete. Other trouble is a change too.
	Trouble string
}

// state is how the inputs looked at one moment.
type state struct {
	Inputs
	found map[string]fs.FileInfo
}

func look(inputs Inputs) state {
	s := state{inputs, make(map[string]fs.FileInfo, len(inputs.Files))}
	for path := range inputs.Files {
		if info, err := os.Stat(path); err == nil {
			s.found[path] = info
		}
	}
	return s
}

// changes compares s with a later state, and returns the files that differ, in order.
func (s state) changes(later state, running bool) (paths []string, changed bool) {
	all := map[string]Role{}
	maps.Copy(all, s.Files)
	maps.Copy(all, later.Files)
	for path, role := range all {
		own := running && (role == Rewritten || role == Created && s.found[path] == nil)
		if !own && !same(s.found[path], later.found[path]) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths, len(paths) > 0 || s.Trouble != later.Trouble
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode() && os.SameFile(a, b)
}

// lost reports whether a file of s is gone in a later state.
func (s state) lost(later state) bool {
	for path := range s.found {
		if later.found[path] == nil {
			return true
		}
	}
	return false
}
