package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
)

// ErrNoProblems is wrapped by the error for a query that means every problem, in a workspace that has none.
var ErrNoProblems = errors.New("no problems")

// Query is how a command line chooses problems.
type Query struct {
	// Names are the problems that the user named, each in full or by its start. With none, the query means
	// the problem whose folder is the current one, or else every problem.
	Names []string
	// Single makes it an error for the query to mean every problem.
	Single bool
	// CasesDir, if set, replaces the problems' own cases. If no problem is named or
	// current, that folder is itself the problem, and no workspace is needed.
	CasesDir string
}

// Selection is what a Query found.
type Selection struct {
	Workspace *Workspace // nil outside any
	Problems  []*Problem
	// Broken is the error for the first problem.toml that cannot be read.
	// Its problem is listed all the same, with no settings, so that its files can be watched.
	Broken error
}

// Find answers q, starting from the current folder.
func (q Query) Find() (Selection, error) {
	w, err := Find(".")
	s := Selection{Workspace: w}
	if q.CasesDir != "" && len(q.Names) == 0 && (err != nil || w.current == "") {
		loose := &Problem{Name: filepath.ToSlash(filepath.Clean(q.CasesDir)), Settings: DefaultSettings(), workspace: w}
		if err := loose.takeCasesFrom(q.CasesDir); err != nil {
			return s, err
		}
		return Selection{Workspace: w, Problems: []*Problem{loose}}, nil
	}
	if err != nil {
		return s, err
	}
	names, err := q.namesIn(w)
	if err != nil {
		return s, err
	}
	for _, name := range names {
		name, err := w.resolve(name)
		if err != nil {
			return s, err
		}
		problem, err := w.Problem(name)
		if err != nil {
			s.Broken = cmp.Or(s.Broken, err)
			problem, err = w.unread(name), nil
		}
		if q.CasesDir != "" {
			err = problem.takeCasesFrom(q.CasesDir)
		}
		if err != nil {
			return s, err
		}
		s.Problems = append(s.Problems, problem)
	}
	return s, nil
}

func (q Query) namesIn(w *Workspace) ([]string, error) {
	switch {
	case len(q.Names) > 0:
		return q.Names, nil
	case w.current != "":
		return []string{w.current}, nil
	case q.Single:
		return nil, errors.New("name a problem, or run this inside its folder; `judge list` shows them")
	}
	names, err := w.Names()
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%w in %s; make one with `judge new NAME`", ErrNoProblems, w.ProblemsDir())
	}
	return names, err
}
