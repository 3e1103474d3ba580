package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/problem/casefile"
)

const maxNameLength = 100

// ErrExists is wrapped by the error for a problem name that is taken.
var ErrExists = errors.New("already exists")

// Draft is a problem being written out of sight. It appears whole on Publish, or not at all.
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
	var err error
	if d.temp, err = tempdir.Make(w.Root, ".judge-draft-"); err != nil {
		return nil, err
	}
	d.Dir, d.CasesDir = filepath.Join(d.temp, "problem"), filepath.Join(d.temp, "cases")
	if err := errors.Join(os.Mkdir(d.Dir, 0o777), os.Mkdir(d.CasesDir, 0o777)); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// Write adds a file to the draft, by its slash-separated path from the problem's folder.
func (d *Draft) Write(name string, data []byte) error {
	return casefile.Bytes(data).Save(filepath.Join(d.Dir, filepath.FromSlash(name)), true)
}

// Publish checks that the draft reads back and moves it into the workspace.
func (d *Draft) Publish() (*Problem, error) {
	if _, err := loadProblem(d.name, d.Dir, d.CasesDir); err != nil {
		return nil, err
	}
	w := d.workspace
	if err := errors.Join(os.MkdirAll(w.ProblemsDir(), 0o777), os.MkdirAll(w.CasesDir(), 0o777)); err != nil {
		return nil, err
	}
	// The cases go first, since it is the problem's folder that makes it exist.
	casesDir := filepath.Join(w.CasesDir(), d.name)
	hasCases := os.Remove(d.CasesDir) != nil
	if hasCases {
		os.Remove(casesDir) // succeeds only for an empty folder
		if err := os.Rename(d.CasesDir, casesDir); err != nil {
			return nil, fmt.Errorf("%s %w; choose another name, or move that folder away", casesDir, ErrExists)
		}
	}
	if err := os.Rename(d.Dir, filepath.Join(w.ProblemsDir(), d.name)); err != nil {
		if hasCases {
			os.RemoveAll(casesDir)
		}
		if taken := d.checkFree(); taken != nil {
			return nil, taken
		}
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
