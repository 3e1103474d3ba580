package golang

import (
	"cmp"
	"fmt"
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
	// Standard imports the packages of the standard library.
	Standard types.Importer

	source *Source
	loaded map[string]*types.Package
}

// NewChecker returns a Checker for the source's packages.
func (s *Source) NewChecker() *Checker {
	c := &Checker{Files: token.NewFileSet(), source: s, loaded: map[string]*types.Package{}}
	c.Standard = importer.ForCompiler(c.Files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(s.Packages[path].Export) })
	return c
}

// Parse parses one file.
func (c *Checker) Parse(name string, data []byte) (*ast.File, error) {
	tree, err := parser.ParseFile(c.Files, name, data, parser.ParseComments|parser.SkipObjectResolution)
	return tree, cannotAnalyse(err)
}

// Load parses and type-checks the package at path, which from then on is what an import of it gives. info may be nil.
func (c *Checker) Load(path string, info *types.Info) (*types.Package, []*ast.File, error) {
	var trees []*ast.File
	for _, file := range c.source.Packages[path].Files {
		tree, err := c.Parse(file.Name, file.Data)
		if err != nil {
			return nil, nil, err
		}
		trees = append(trees, tree)
	}
	pkg, err := c.Check(path, trees, info)
	if err != nil {
		return nil, nil, cannotAnalyse(err)
	}
	c.loaded[path] = pkg
	return pkg, trees, nil
}

func cannotAnalyse(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot analyse the program: %w; if it compiles, build the judge again with the same Go", err)
}

// Check type-checks files as the package at path, and returns the first error. It fills in info, which may be nil, even after one.
func (c *Checker) Check(path string, files []*ast.File, info *types.Info) (*types.Package, error) {
	return c.Config(path, c.source.Packages[path].Lang).Check(path, c.Files, files, info)
}

// Config returns the settings for type-checking the package at path in a version of the language.
func (c *Checker) Config(path, lang string) *types.Config {
	if version.Compare(lang, version.Lang(runtime.Version())) > 0 {
		lang = "" // go/types rejects a version that it does not know
	}
	return &types.Config{
		GoVersion: lang, Importer: packageImporter{c, c.source.Packages[path]}, Sizes: types.SizesFor("gc", runtime.GOARCH), Error: func(error) {},
	}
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
	if len(i.source.Packages[path].Files) == 0 {
		return i.Standard.Import(path)
	}
	pkg, _, err := i.Load(path, nil)
	return pkg, err
}
