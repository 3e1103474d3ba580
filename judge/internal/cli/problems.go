package cli

import (
	"cmp"
	"errors"
	"fmt"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

// harness returns the Harness of w, which may be nil.
func (a *app) harness(w *workspace.Workspace, options harness.Options) (*harness.Harness, error) {
	options.Warn = a.terminal.Warn
	return harness.New(w, options)
}

// open finds the workspace and opens one problem in it: the current one, if name is "".
func (a *app) open(name string, options harness.Options) (*harness.Problem, error) {
	w, err := workspace.Find(".")
	if err != nil {
		return nil, err
	}
	if name = cmp.Or(name, w.Current()); name == "" {
		return nil, errors.New("name a problem, or run this inside its folder; `judge list` shows them")
	}
	stored, err := w.Problem(name)
	if err != nil {
		return nil, err
	}
	h, err := a.harness(w, options)
	if err != nil {
		return nil, err
	}
	return h.Open(stored)
}

// splitProblem takes PROBLEM off the front of args. Inside a problem's folder it may
// be left out: then, unless the first argument names a problem, the name is "".
func splitProblem(args []string) (name string, rest []string) {
	if len(args) == 0 {
		return "", nil
	}
	if w, err := workspace.Find("."); err == nil && w.Current() != "" && !w.Has(args[0]) {
		return "", args
	}
	return args[0], args[1:]
}

// problemNames returns the problems that a command is about: those named, else the current one, else all.
func problemNames(w *workspace.Workspace, named []string) ([]string, error) {
	switch {
	case len(named) > 0:
		return named, nil
	case w.Current() != "":
		return []string{w.Current()}, nil
	}
	names, err := w.Names()
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("no problems in %s; make one with `judge new NAME`", w.ProblemsDir())
	}
	return names, err
}
