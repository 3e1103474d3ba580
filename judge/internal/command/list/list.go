// Package list is `judge list`: it sums up each problem of a workspace.
package list

import (
	"errors"
	"slices"

	"cpjudge/judge/internal/problem/casefile"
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
		problem, err := w.Problem(name)
		var set casefile.Set
		if err == nil {
			set, err = problem.Cases()
		}
		if err != nil {
			broken = append(broken, err)
			continue
		}
		visible := slices.DeleteFunc(slices.Clone(set.Cases), func(c casefile.Case) bool { return c.Hidden })
		entries = append(entries, Entry{problem, len(visible), len(set.Cases) - len(visible)})
	}
	return entries, errors.Join(broken...)
}
