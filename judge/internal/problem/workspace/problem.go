package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/tomlfile"
	"cpjudge/judge/internal/problem/casefile"
)

// The names of a problem's files.
const (
	SolveStem       = "solve" // of the reference, in any language
	SolveFile       = SolveStem + ".go"
	SettingsFile    = "problem.toml"
	FormatFile      = "format.txt"
	ReadmeFile      = "README.md"
	StatementFolder = "statement" // of an imported problem
	SolutionsFolder = "solutions"
	ToolsFolder     = "tools"
)

// IsSolveFile reports whether a path ends in solve.EXT.
func IsSolveFile(path string) bool { return filepath.Base(path) == SolveStem+filepath.Ext(path) }

// Problem is a folder under problems/, with its settings.
type Problem struct {
	Name     string
	Dir      string // "" for cases that belong to no workspace
	CasesDir string
	Settings

	lines     tomlfile.Lines // of problem.toml
	workspace *Workspace     // nil outside any
	casesFlag string         // CasesDir as the user wrote it after -d; "" if the cases are the problem's own
}

// Solution is an entry of solutions/.
type Solution struct {
	Name string // without its extension
	Path string
}

// ReadSettings fills in p.Settings from problem.toml. After an error they hold whatever could be read.
func (p *Problem) ReadSettings() error {
	data, err := p.ReadFile(SettingsFile)
	if err == nil {
		p.Settings, err = ParseSettings(filepath.Join(p.Dir, SettingsFile), data)
		p.lines = tomlfile.LinesOf(data)
	}
	return err
}

// takeCasesFrom replaces the problem's own folder of cases.
func (p *Problem) takeCasesFrom(dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil || !fspath.IsDir(absolute) {
		return fmt.Errorf("%s is not a folder; -d takes a folder of cases, such as 1.in and 1.out", dir)
	}
	p.CasesDir, p.casesFlag = absolute, dir
	return nil
}

// HasOtherCases reports whether -d has replaced the problem's own cases.
func (p *Problem) HasOtherCases() bool { return p.casesFlag != "" }

// Path is where one of the problem's files belongs. A folder of cases that is itself the problem holds them too.
func (p *Problem) Path(name string) string { return filepath.Join(cmp.Or(p.Dir, p.CasesDir), name) }

// Command returns a command line of the judge that is about this problem, for advice to the user.
func (p *Problem) Command(name string, flags ...string) string {
	words := append([]string{"judge", name}, flags...)
	if p.Dir != "" {
		words = append(words, p.Name)
	}
	if p.casesFlag != "" {
		words = append(words, "-d", p.casesFlag)
	}
	return text.ShellCommand(words)
}

// HowToGetFormat tells the user how to get a format.txt, where one is missing.
func (p *Problem) HowToGetFormat() string {
	return "`" + p.Command("format", "--write") + "` drafts one"
}

// ReadFile returns one of the problem's optional files, or nil if it has no such file.
func (p *Problem) ReadFile(name string) ([]byte, error) {
	path := p.Path(name)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return casefile.File(path).Read(true)
}

// SettingError is an error that points at a key of problem.toml.
func (p *Problem) SettingError(key, format string, args ...any) error {
	return p.errorAt(strings.SplitN(key, ".", 2), format, args...)
}

func (p *Problem) errorAt(key []string, format string, args ...any) error {
	r := settingsReader{path: filepath.Join(p.Dir, SettingsFile), lines: p.lines}
	r.fail(key, format, args...)
	return r.err
}

// Cases finds the problem's cases.
func (p *Problem) Cases() (casefile.Set, error) {
	set, err := p.FindCases(p.CasesDir)
	if p.HasOtherCases() && p.HiddenFiles().Has(p.casesFlag) {
		set.Hide(func(casefile.Case) bool { return true })
	}
	return set, err
}

// ErrNoCases is wrapped by the error of NoCases.
var ErrNoCases = errors.New("no cases")

// NoCases returns the error for a problem that has no cases. It says where to put them.
func (p *Problem) NoCases() error {
	if p.Dir == "" {
		return fmt.Errorf("%w in %s: a case is a pair of files, such as 1.in and 1.out", ErrNoCases, p.CasesDir)
	}
	if len(p.Plan) > 0 && !p.HasOtherCases() {
		return fmt.Errorf("%s has %w: run `%s` to make those of its plan", p.Name, ErrNoCases, p.Command("cases"))
	}
	add := text.ShellCommand([]string{"judge", "add", p.Name, "FILE", "--answer", "FILE"})
	return fmt.Errorf("%s has %w: put 01.in and 01.out in %s, or run `%s`", p.Name, ErrNoCases, filepath.Join(p.CasesDir, "sample"), add)
}

// SaveRegression stores a failing input as a regression case, hidden if it came from a hidden one, and returns its name.
func (p *Problem) SaveRegression(input, answer []byte, hidden bool) (string, error) {
	prefix := "regression/"
	if hidden {
		// A folder under hidden/ would count as a group, so the name gets a prefix instead.
		prefix = "hidden/regression-"
	}
	return casefile.StoreNumbered(p.CasesDir, prefix, casefile.Bytes(input), casefile.Bytes(answer))
}

// IsRegression reports whether a case has a name like those that SaveRegression gives.
func IsRegression(name string) bool {
	return strings.HasPrefix(strings.TrimPrefix(name, "hidden/"), "regression")
}

// Languages is what the table of languages says of a file's name.
type Languages interface {
	Knows(name string) bool
	Yields(name string) bool
}

// Solutions lists the entries of solutions/: its folders, and its sources.
// A source that yields its name to another entry is called by its extension too, as in fast-kt.
func (p *Problem) Solutions(languages Languages) ([]Solution, error) {
	dir := filepath.Join(p.Dir, SolutionsFolder)
	if p.Dir == "" || !fspath.IsDir(dir) {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot list the solutions: %w; check the folder's permissions", err)
	}
	var solutions []Solution
	claims := map[string]int{}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case fspath.IgnoredAmongSources(name):
			continue
		case fspath.IsDir(path):
		case languages.Knows(name) && !strings.HasSuffix(name, "_test.go"):
			name = strings.TrimSuffix(name, filepath.Ext(name))
		default:
			continue
		}
		solutions = append(solutions, Solution{Name: name, Path: path})
		claims[name]++
	}
	owners := map[string]string{}
	for i := range solutions {
		s := &solutions[i]
		if claims[s.Name] > 1 && languages.Yields(s.Path) && !fspath.IsDir(s.Path) {
			s.Name += "-" + filepath.Ext(s.Path)[1:]
		}
		if owner := owners[s.Name]; owner != "" {
			return nil, fmt.Errorf("%s and %s are both the solution %q; rename one", owner, s.Path, s.Name)
		}
		owners[s.Name] = s.Path
	}
	return solutions, nil
}
