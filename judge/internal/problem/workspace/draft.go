package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/atomicfile"
	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/problem/casefile"
)

const maxNameLength = 100

// ErrExists is wrapped by the error for a problem name that is taken.
var ErrExists = errors.New("already exists")

// Draft is a new problem in a temporary folder. Publish moves it into the workspace, so it appears whole or not at all.
type Draft struct {
	Dir      string // becomes problems/<name>
	CasesDir string // becomes cases/<name>, unless it stays empty

	workspace *Workspace
	name      string
	temp      string
}

// NewDraft starts a problem. The caller fills the draft's two folders, and must Close it.
func (w *Workspace) NewDraft(name string) (*Draft, error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	d := &Draft{workspace: w, name: name}
	if err := d.checkFree(); err != nil {
		return nil, err
	}
	temp, err := tempdir.Make(w.Root, ".judge-draft-")
	if err != nil {
		return nil, err
	}
	d.temp, d.Dir, d.CasesDir = temp, filepath.Join(temp, "problem"), filepath.Join(temp, "cases")
	if err := errors.Join(os.Mkdir(d.Dir, 0o777), os.Mkdir(d.CasesDir, 0o777)); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// Write adds a file to the draft, by its slash-separated path from the problem's folder.
func (d *Draft) Write(name string, data []byte) error {
	return casefile.Bytes(data).Save(filepath.Join(d.Dir, filepath.FromSlash(name)), true)
}

// Publish checks that the draft's settings can be read, and moves it into the workspace.
func (d *Draft) Publish() (*Problem, error) {
	if err := (&Problem{Dir: d.Dir}).ReadSettings(); err != nil {
		return nil, err
	}
	w := d.workspace
	if err := cmp.Or(atomicfile.MkdirAll(w.ProblemsDir()), atomicfile.MkdirAll(w.CasesDir()), atomicfile.SyncTree(d.temp)); err != nil {
		return nil, err
	}
	// The cases are moved first, because the problem exists as soon as its own folder does.
	casesDir := filepath.Join(w.CasesDir(), d.name)
	hasCases := os.Remove(d.CasesDir) != nil // only an empty folder can be removed
	if hasCases {
		os.Remove(casesDir) // an empty folder of that name is no obstacle
		if err := os.Rename(d.CasesDir, casesDir); err != nil {
			return nil, fmt.Errorf("%s %w; choose another name, or move that folder away", casesDir, ErrExists)
		}
		if err := atomicfile.SyncFolder(w.CasesDir()); err != nil {
			return nil, err
		}
	}
	if err := os.Rename(d.Dir, filepath.Join(w.ProblemsDir(), d.name)); err != nil {
		if hasCases {
			os.RemoveAll(casesDir)
		}
		return nil, cmp.Or(d.checkFree(), err)
	}
	if err := atomicfile.SyncFolder(w.ProblemsDir()); err != nil {
		return nil, err
	}
	return w.Problem(d.name)
}

// Close removes whatever was not published.
func (d *Draft) Close() error { return os.RemoveAll(d.temp) }

func (d *Draft) checkFree() error {
	dir := filepath.Join(d.workspace.ProblemsDir(), d.name)
	if _, err := os.Lstat(dir); err == nil {
		return fmt.Errorf("problem %s %w in %s; choose another name", d.name, ErrExists, dir)
	}
	return nil
}

// CheckName refuses a problem name that is unsafe as a folder or on a command line.
func CheckName(name string) error {
	unsafe := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("-_.", r)
	}
	if len(name) > maxNameLength || strings.ContainsFunc(name, unsafe) || !filepath.IsLocal(name) ||
		strings.HasPrefix(name, "-") || fspath.Ignored(name) || name == "languages.toml" {
		return fmt.Errorf("%q cannot name a problem; use up to %d letters, digits, - and _, as in two-sum or 1700c", name, maxNameLength)
	}
	return nil
}
