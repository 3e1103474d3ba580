// Package list is `judge list`: it sums up each problem of a workspace.
package list

import (
	"errors"

	"cpjudge/judge/internal/problem/workspace"
)

// Entry is a problem and the number of its cases.
type Entry struct {
	*workspace.Problem
	Visible, Hidden int
}

// Problems returns an entry for each problem that can be read, and the errors of the others.
func Problems(w *workspace.Workspace, names []string) ([]Entry, error) {
	var entries []Entry
	var broken []error
	for _, name := range names {
		if entry, err := entryOf(w, name); err != nil {
			broken = append(broken, err)
		} else {
			entries = append(entries, entry)
		}
	}
	return entries, errors.Join(broken...)
}

func entryOf(w *workspace.Workspace, name string) (Entry, error) {
	problem, err := w.Problem(name)
	if err != nil {
		return Entry{}, err
	}
	set, err := problem.Cases()
	entry := Entry{Problem: problem}
	for _, c := range set.Cases {
		if c.Hidden {
			entry.Hidden++
		} else {
			entry.Visible++
		}
	}
	return entry, err
}
