// Package workspace finds and reads the problems on disk, and makes new ones.
package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/problem/casefile"
)

const (
	problemsFolder = "problems"
	casesFolder    = "cases"
)

// ErrNotFound reports that no folder at or above the given one holds problems/.
var ErrNotFound = errors.New("no workspace here: no folder at or above this one holds problems/; start one with `judge new NAME`")

// Workspace is a folder that holds problems/ and cases/.
type Workspace struct {
	Root    string // absolute
	current string // the problem whose folder the search began in
	// hidden covers the cases of all problems. They share it, or opening each in turn would take quadratic time.
	hidden hiddenSearch
}

func newWorkspace(root, current string) *Workspace {
	w := &Workspace{Root: root, current: current}
	w.hidden = newHiddenSearch(w.caseFolders)
	return w
}

// Find returns the nearest workspace at or above dir, or else the one that JUDGE_WORKSPACE names.
func Find(dir string) (*Workspace, error) {
	w, err := nearest(dir)
	if fallback := os.Getenv("JUDGE_WORKSPACE"); errors.Is(err, ErrNotFound) && fallback != "" {
		return nearest(fallback)
	}
	return w, err
}

func nearest(dir string) (*Workspace, error) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for root := start; ; root = filepath.Dir(root) {
		if fspath.IsDir(filepath.Join(root, problemsFolder)) {
			current, _ := locate(root, start)
			return newWorkspace(root, current), nil
		}
		if root == filepath.Dir(root) {
			return nil, ErrNotFound
		}
	}
}

// FindOrStart returns the nearest workspace, or else dir itself, which becomes one with its first problem.
func FindOrStart(dir string) (*Workspace, error) {
	w, err := nearest(dir)
	if !errors.Is(err, ErrNotFound) {
		return w, err
	}
	root, err := filepath.Abs(dir)
	return newWorkspace(root, ""), err
}

// Reserve lets other commands find w before it has a problem. If none has come by then, release undoes that.
func (w *Workspace) Reserve() (release func()) {
	if os.Mkdir(w.ProblemsDir(), 0o777) != nil {
		return func() {} // it exists, or else the first problem will meet the error
	}
	return func() { os.Remove(w.ProblemsDir()) } // only an empty folder can be removed
}

// locate returns the problem that dir lies in, and the folders from there down to dir. For root/cases/sum/hidden/big
// that is "sum" and [hidden big]. Outside any problem it returns "" and the folders from root down.
func locate(root, dir string) (problem string, below []string) {
	relative, _ := filepath.Rel(root, dir)
	parts := strings.Split(relative, string(filepath.Separator))
	if len(parts) >= 2 && (parts[0] == problemsFolder || parts[0] == casesFolder) {
		return parts[1], parts[2:]
	}
	return "", parts
}

// Current names the problem whose folder Find started in, or is "".
func (w *Workspace) Current() string { return w.current }

// ProblemsDir is the folder of all problems.
func (w *Workspace) ProblemsDir() string { return filepath.Join(w.Root, problemsFolder) }

// CasesDir is the folder of all problems' cases.
func (w *Workspace) CasesDir() string { return filepath.Join(w.Root, casesFolder) }

// caseFolders lists the folder of cases of each problem.
func (w *Workspace) caseFolders() []string {
	names, _ := w.Names() // if they cannot be listed, the other problems are out of reach
	for i, name := range names {
		names[i] = filepath.Join(w.CasesDir(), name)
	}
	return names
}

// LanguagesFile is the path of languages.toml, which need not exist.
func (w *Workspace) LanguagesFile() string { return filepath.Join(w.ProblemsDir(), "languages.toml") }

// Names lists the problems in natural order.
func (w *Workspace) Names() ([]string, error) {
	entries, err := os.ReadDir(w.ProblemsDir())
	if err != nil {
		return nil, fmt.Errorf("cannot list the problems: %w; check the folder's permissions", err)
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); !fspath.Ignored(name) && (entry.IsDir() || w.Has(name)) {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, casefile.CompareNatural)
	return names, nil
}

// Has reports whether a problem has this name.
func (w *Workspace) Has(name string) bool {
	return name == filepath.Base(name) && !fspath.Ignored(name) && fspath.IsDir(filepath.Join(w.ProblemsDir(), name))
}

// Problem reads one problem, given its name, the path of its folder, or a start of its name that fits no other.
func (w *Workspace) Problem(name string) (*Problem, error) {
	name, err := w.resolve(name)
	if err != nil {
		return nil, err
	}
	p := w.unread(name)
	if err := p.ReadSettings(); err != nil {
		return nil, err
	}
	return p, nil
}

// unread returns a problem with its paths, but not yet its settings.
func (w *Workspace) unread(name string) *Problem {
	return &Problem{Name: name, Dir: filepath.Join(w.ProblemsDir(), name), CasesDir: filepath.Join(w.CasesDir(), name), workspace: w}
}
