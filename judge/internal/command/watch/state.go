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
	// Problems says which of the inputs each problem has, in the order in which they are judged.
	Problems []Problem
}

// Problem is one problem's share of the Inputs.
type Problem struct {
	Name string
	// Dir is "" if its files could not be listed. That they show up later is then no sign that the user saved them.
	Dir    string
	Files  map[string]bool
	Errors string
	// Unstarted means that the program is an untouched stub, whose verdict would tell the user nothing.
	Unstarted bool
}

// Change is what a run has to deal with.
type Change struct {
	// Files are those that changed, with any that were only just imported last. There are none at first.
	Files []string
	// All names every problem, and Affected those that have to be judged again.
	// Unstarted would be among those, but they are stubs that the user has not saved.
	All, Affected, Unstarted []string
}

// state is how the inputs looked at one moment.
type state struct {
	Inputs
	found map[string]fs.FileInfo
}

// changes compares s with a later state, and returns the files that differ, those of s first.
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
	// A file that a save has only just imported is not the one that the user changed.
	isKnown := func(path string) bool { _, ok := s.Files[path]; return ok }
	known := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isKnown(path) })
	paths = append(known, slices.DeleteFunc(paths, isKnown)...)
	return paths, len(paths) > 0 || s.Errors != later.Errors
}

// changeSince says what has happened since an earlier state, which is the zero state at first.
// files are those that differ between the two.
func (s state) changeSince(earlier state, files []string) Change {
	change := Change{Files: files}
	known := map[string]Problem{}
	for _, p := range earlier.Problems {
		known[p.Name] = p
	}
	// A sole problem is judged on any change, unless it has only just arrived, as the first of a contest does.
	atStart := earlier.found == nil
	alone := len(s.Problems) == 1 && (atStart || len(earlier.Problems) > 0)
	for _, p := range s.Problems {
		change.All = append(change.All, p.Name)
		old, existed := known[p.Name]
		own := slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !p.Files[path] && !old.Files[path] })
		saved := slices.ContainsFunc(own, func(path string) bool { return fspath.Within(path, old.Dir) })
		switch {
		case !alone && existed && len(own) == 0 && p.Errors == old.Errors:
		case !alone && p.Unstarted && !saved:
			change.Unstarted = append(change.Unstarted, p.Name)
		default:
			change.Affected = append(change.Affected, p.Name)
		}
	}
	return change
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
