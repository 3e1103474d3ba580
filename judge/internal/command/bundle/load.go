package bundle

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
	"maps"
	"os"
	"runtime"
	"slices"

	"cpjudge/judge/internal/build/golang"
)

// program is a Go program with all its packages parsed and type-checked.
type program struct {
	source   *golang.Source
	fset     *token.FileSet
	info     *types.Info
	standard types.Importer          // for the standard library
	packages []*pkg                  // in the order of their initialisation, so main is last
	allUnits []*unit                 // in the order of the bundle
	bundled  map[*types.Package]bool // false for a standard package
}

// pkg is a package that goes into the bundle.
type pkg struct {
	golang.Package
	path  string
	files []*file
	types *types.Package
}

// file is a source file, both parsed and as text.
type file struct {
	*ast.File
	data  []byte
	units []*unit
}

func load(source *golang.Source) (*program, error) {
	p := &program{source: source, fset: token.NewFileSet(), bundled: map[*types.Package]bool{}}
	p.info = &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
	p.standard = importer.ForCompiler(p.fset, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(source.Packages[path].Export)
	})
	for _, path := range initOrder(source.Packages) {
		if found := source.Packages[path]; len(found.Files) > 0 {
			if err := p.add(&pkg{Package: found, path: path}); err != nil {
				return nil, fmt.Errorf("cannot analyse the program: %w; if it compiles, build the judge again with the same Go", err)
			}
		}
	}
	return p, nil
}

// initOrder returns the import paths in the order in which Go initialises the packages:
// of those whose imports are all initialised, the one whose path sorts first goes next.
func initOrder(packages map[string]golang.Package) []string {
	var order []string
	for waiting := slices.Sorted(maps.Keys(packages)); len(waiting) > 0; {
		isWaiting := func(path string) bool {
			_, found := slices.BinarySearch(waiting, path)
			return found
		}
		// Some package is always ready, since the build has refused import cycles.
		next := slices.IndexFunc(waiting, func(path string) bool {
			return !slices.ContainsFunc(packages[path].Imports, isWaiting) && (path != "main" || len(waiting) == 1)
		})
		order = append(order, waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
	return order
}

// add parses and type-checks a package, all of whose imports have been added.
func (p *program) add(added *pkg) (err error) {
	var parsed []*ast.File
	for _, source := range added.Files {
		syntax, err := parser.ParseFile(p.fset, source.Name, source.Data, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		added.files = append(added.files, &file{File: syntax, data: source.Data})
		parsed = append(parsed, syntax)
	}
	added.types, err = p.config(added, added.Lang).Check(added.path, p.fset, parsed, p.info)
	p.packages, p.bundled[added.types] = append(p.packages, added), true
	for _, f := range added.files {
		f.units = p.unitsOf(added, f)
		p.allUnits = append(p.allUnits, f.units...)
	}
	return err
}

// config returns the settings for type-checking a package in a version of the language.
func (p *program) config(of *pkg, lang string) *types.Config {
	if version.Compare(lang, version.Lang(runtime.Version())) > 0 {
		lang = "" // go/types rejects a version that it does not know
	}
	return &types.Config{GoVersion: lang, Importer: pkgImporter{p, of}, Sizes: types.SizesFor("gc", runtime.GOARCH)}
}

// pkgImporter resolves the imports of one package.
type pkgImporter struct {
	*program
	from *pkg
}

func (i pkgImporter) Import(path string) (*types.Package, error) {
	path = cmp.Or(i.from.Relative[path], path)
	if at := slices.IndexFunc(i.packages, func(p *pkg) bool { return p.path == path }); at >= 0 {
		return i.packages[at].types, nil
	}
	return i.standard.Import(path)
}

func (p *program) main() *pkg { return p.packages[len(p.packages)-1] }

// isStandard reports whether the standard library declares obj.
func (p *program) isStandard(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && !p.bundled[obj.Pkg()]
}

// isGlobal reports whether a package declares obj at its top level.
func isGlobal(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope()
}

// object returns the origin of what id refers to, or else of what it declares.
func (p *program) object(id *ast.Ident) types.Object {
	return origin(cmp.Or(p.info.Uses[id], p.info.Defs[id]))
}

// origin returns the generic declaration of which obj is an instance, such as List[T].Push for List[int].Push.
// It returns any other object as it is.
func origin(obj types.Object) types.Object {
	switch obj := obj.(type) {
	case *types.Func:
		return obj.Origin()
	case *types.Var:
		return obj.Origin()
	}
	return obj
}

// forEach calls visit for each node of type N in the tree at root.
func forEach[N ast.Node](root ast.Node, visit func(N)) {
	for node := range ast.Preorder(root) {
		if node, ok := node.(N); ok {
			visit(node)
		}
	}
}
