package golang

import (
	"cmp"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"io"
	"os"
	"runtime"
)

// Checker type-checks packages of a Source. It loads each package that they import only once.
type Checker struct {
	Files *token.FileSet

	source   *Source
	standard types.Importer
	loaded   map[string]*types.Package
}

// NewChecker returns a Checker for the source's packages.
func (s *Source) NewChecker() *Checker {
	c := &Checker{Files: token.NewFileSet(), source: s, loaded: map[string]*types.Package{}}
	c.standard = importer.ForCompiler(c.Files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(s.Packages[path].Export) })
	return c
}

// Parse parses one file, without its comments.
func (c *Checker) Parse(name string, data []byte) (*ast.File, error) {
	return parser.ParseFile(c.Files, name, data, parser.SkipObjectResolution)
}

// Check type-checks files as the package at path, and returns the first error. It fills in info, which may be nil, even after one.
func (c *Checker) Check(path string, files []*ast.File, info *types.Info) (*types.Package, error) {
	pkg := c.source.Packages[path]
	config := types.Config{Importer: packageImporter{c, pkg}, Sizes: types.SizesFor("gc", runtime.GOARCH), Error: func(error) {}}
	if version.Compare(pkg.Lang, version.Lang(runtime.Version())) <= 0 { // go/types rejects a version that it does not know
		config.GoVersion = pkg.Lang
	}
	return config.Check(path, c.Files, files, info)
}

// packageImporter resolves the imports of one package.
type packageImporter struct {
	*Checker
	from Package
}

func (i packageImporter) Import(path string) (*types.Package, error) {
	path = cmp.Or(i.from.Relative[path], path)
	if known := i.loaded[path]; known != nil {
		return known, nil
	}
	var files []*ast.File
	for _, file := range i.source.Packages[path].Files {
		parsed, err := i.Parse(file.Name, file.Data)
		if err != nil {
			return nil, err
		}
		files = append(files, parsed)
	}
	if len(files) == 0 {
		return i.standard.Import(path)
	}
	pkg, err := i.Check(path, files, nil)
	if err == nil {
		i.loaded[path] = pkg
	}
	return pkg, err
}
