package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/rules/verdict"
)

// The names of a problem's files.
const (
	SettingsFile    = "problem.toml"
	FormatFile      = "format.txt"
	SolutionsFolder = "solutions"
	ToolsFolder     = "tools"
)

// Problem is a folder under problems/, with its settings.
type Problem struct {
	Name     string
	Dir      string // "" for cases that belong to no workspace
	CasesDir string
	Settings

	allHidden bool
}

// Solution is an entry of solutions/.
type Solution struct {
	Name string // without its extension
	Path string
}

func loadProblem(name, dir, casesDir string) (*Problem, error) {
	p := &Problem{Name: name, Dir: dir, CasesDir: casesDir}
	data, err := p.ReadFile(SettingsFile)
	if err != nil {
		return nil, err
	}
	if p.Settings, err = ParseSettings(filepath.Join(dir, SettingsFile), data); err != nil {
		return nil, err
	}
	return p, nil
}

// Loose returns a problem that is only a folder of cases, with the default settings.
func Loose(casesDir string) (*Problem, error) {
	return (&Problem{Name: filepath.ToSlash(filepath.Clean(casesDir)), Settings: DefaultSettings()}).WithCases(casesDir)
}

// WithCases returns p with its cases taken from another folder.
func (p *Problem) WithCases(dir string) (*Problem, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil || !fspath.IsDir(absolute) {
		return nil, fmt.Errorf("%s is not a folder; -d takes a folder of cases, such as 1.in and 1.out", dir)
	}
	moved := *p
	moved.CasesDir = absolute
	moved.allHidden = IsHidden(dir)
	return &moved, nil
}

// ReadFile returns one of the problem's optional files, or nil if it has no such file.
func (p *Problem) ReadFile(name string) ([]byte, error) {
	if p.Dir == "" {
		return nil, nil
	}
	path := filepath.Join(p.Dir, name)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return casefile.File(path).Read(true)
}

// SettingError is an error that points at a key of problem.toml.
func (p *Problem) SettingError(key, format string, args ...any) error {
	data, _ := p.ReadFile(SettingsFile) // only for the line number
	r := settingsReader{path: filepath.Join(p.Dir, SettingsFile), data: data}
	r.fail(strings.SplitN(key, ".", 2), format, args...)
	return r.err
}

// Cases finds the problem's cases.
func (p *Problem) Cases() (casefile.Set, error) {
	set, err := casefile.Find(p.CasesDir)
	if p.allHidden {
		for i := range set.Cases {
			set.Cases[i].Hidden = true
		}
	}
	return set, err
}

// ErrNoCases is wrapped by the error of NoCases.
var ErrNoCases = errors.New("no cases")

// NoCases is the error for a problem that has none, and says where they go.
func (p *Problem) NoCases() error {
	if p.Dir == "" {
		return fmt.Errorf("%w in %s: a case is a pair of files, such as 1.in and 1.out", ErrNoCases, p.CasesDir)
	}
	return fmt.Errorf("%s has %w: put 01.in and 01.out in %s, or run `judge add %s FILE --answer FILE`",
		p.Name, ErrNoCases, filepath.Join(p.CasesDir, "sample"), p.Name)
}

// Keep stores a failing input as a regression case, hidden if it came from a hidden one, and returns its name.
func (p *Problem) Keep(input, answer []byte, hidden bool) (string, error) {
	prefix := "regression/"
	if hidden {
		// Not in a folder of its own, which would be a group.
		prefix = "hidden/regression-"
	}
	return casefile.StoreNumbered(p.CasesDir, prefix, casefile.Bytes(input), casefile.Bytes(answer))
}

// IsKept reports whether a case is named as those of Keep are.
func IsKept(name string) bool {
	return strings.HasPrefix(strings.TrimPrefix(name, "hidden/"), "regression")
}

// Solutions lists the entries of solutions/: its folders, and the files that isSource accepts.
func (p *Problem) Solutions(isSource func(name string) bool) ([]Solution, error) {
	dir := filepath.Join(p.Dir, SolutionsFolder)
	if p.Dir == "" || !fspath.IsDir(dir) {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot list the solutions: %w; check the folder's permissions", err)
	}
	var solutions []Solution
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case fspath.Ignored(name) || name == "__pycache__":
			continue
		case fspath.IsDir(path):
		case isSource(name) && !strings.HasSuffix(name, "_test.go"):
			name = strings.TrimSuffix(name, filepath.Ext(name))
		default:
			continue
		}
		if i := slices.IndexFunc(solutions, func(s Solution) bool { return s.Name == name }); i >= 0 {
			return nil, fmt.Errorf("%s and %s are both the solution %q; rename one", solutions[i].Path, path, name)
		}
		solutions = append(solutions, Solution{Name: name, Path: path})
	}
	return solutions, nil
}

// Expected returns the verdicts that a solution may get.
func (p *Problem) Expected(solution string) []verdict.Verdict {
	if expected, ok := p.Expect[solution]; ok {
		return expected
	}
	return []verdict.Verdict{verdict.AC}
}
