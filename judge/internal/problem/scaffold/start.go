package scaffold

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/problem/workspace"
)

const testFile = "solve_test.go"

// Start is the source that a new problem starts with. The zero Start is the stub for Go.
type Start struct {
	extension string
	source    []byte
	template  bool       // the source is the user's own
	outline   *goOutline // for a template in Go
}

// goOutline is what must be known of a template in Go to fit it to a problem.
type goOutline struct {
	nameFrom, nameTo int  // where the package's name is
	standsAlone      bool // it is a package main with a func main, which any other name would break
	hasSolve         bool // it has a func Solve that judgetest can call
}

// FromLanguage returns the stub of a language, which is empty for one that the user added.
func FromLanguage(languages *language.Table, name string) (Start, error) {
	switch lang := languageCalled(languages, name); {
	case lang == nil:
		return Start{}, fmt.Errorf("unknown language %q; %s", name, suggest.Remedy(name, LanguageNames(languages)))
	case len(lang.Extensions) == 0:
		return Start{}, fmt.Errorf("problems/languages.toml leaves the language %s no extension; choose from %s", name, strings.Join(LanguageNames(languages), ", "))
	case workspace.SolveStem+lang.Extensions[0] == workspace.SolveFile:
		return Start{}, nil
	default:
		return Start{extension: lang.Extensions[0], source: []byte(lang.Base.Stub)}, nil
	}
}

// languageCalled finds a language by its name in any letter case, or else by an extension, such as py or c++.
// The name comes first, since C is not the language of .C.
func languageCalled(languages *language.Table, name string) *language.Language {
	for _, fits := range []func(row language.Language) bool{
		func(row language.Language) bool { return row.Name == name },
		func(row language.Language) bool {
			return strings.EqualFold(row.Name, strings.Replace(name, "#", "sharp", 1))
		},
	} {
		if i := slices.IndexFunc(languages.Rows, fits); i >= 0 {
			return &languages.Rows[i]
		}
	}
	return cmp.Or(languages.Of("."+name), languages.Of("."+strings.ToLower(name)))
}

// LanguageNames lists the languages that a problem can start in.
func LanguageNames(languages *language.Table) []string {
	var names []string
	for _, row := range languages.Rows {
		if len(row.Extensions) > 0 {
			names = append(names, row.Name)
		}
	}
	return names
}

// FromTemplate reads the user's own file, whose extension gives its language.
func FromTemplate(languages *language.Table, path string) (Start, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return Start{}, fmt.Errorf("cannot read the template %s: %w; give the path of a source file", path, fspath.Cause(err))
	case !info.Mode().IsRegular() || info.Size() > maxStubSize:
		return Start{}, fmt.Errorf("%s cannot be a template; give one source file of at most %d MiB", path, maxStubSize>>20)
	case !languages.Knows(path):
		return Start{}, fmt.Errorf("no language has the extension of the template %s; rename it, or add its language to problems/languages.toml", path)
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return Start{}, fmt.Errorf("cannot read the template %s: %w; check its permissions", path, fspath.Cause(err))
	}
	start := Start{extension: filepath.Ext(path), source: source, template: true}
	if start.File() == workspace.SolveFile {
		start.outline, err = outlineOf(path, source)
	}
	return start, err
}

// outlineOf needs only the package clause to be right, since a template may have gaps to fill in.
func outlineOf(path string, source []byte) (*goOutline, error) {
	if _, err := parser.ParseFile(token.NewFileSet(), path, source, parser.PackageClauseOnly); err != nil {
		return nil, fmt.Errorf("%w; a template in Go starts with a line such as `package main`", err)
	}
	file, _ := parser.ParseFile(token.NewFileSet(), path, source, parser.SkipObjectResolution)
	declares := func(name string, parameters int) bool {
		return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
			f, ok := decl.(*ast.FuncDecl)
			return ok && f.Recv == nil && f.Name.Name == name && f.Type.Params.NumFields() == parameters
		})
	}
	return &goOutline{
		nameFrom: int(file.Name.Pos() - file.FileStart), nameTo: int(file.Name.End() - file.FileStart),
		standsAlone: file.Name.Name == "main" && declares("main", 0), hasSolve: declares("Solve", 2),
	}, nil
}

// File is the name that the source gets, such as solve.cpp.
func (s Start) File() string {
	if s.extension == "" {
		return workspace.SolveFile
	}
	return workspace.SolveStem + s.extension
}

// files returns the source for the problem of this name, and the files that go with it, by their names.
func (s Start) files(problem string, withTest bool) map[string][]byte {
	source, testable := s.source, false
	switch o := s.outline; {
	case s.extension == "":
		source, testable = []byte(fillIn(workspace.SolveFile, problem)), true
	case o != nil && !o.standsAlone:
		source, testable = slices.Concat(source[:o.nameFrom], []byte(packageName(problem)), source[o.nameTo:]), o.hasSolve
	}
	files := map[string][]byte{s.File(): source}
	if testable && withTest {
		files[testFile] = []byte(fillIn(testFile, problem))
	}
	if s.template {
		files[recordFile] = recordOf(s.File(), source)
	}
	return files
}
