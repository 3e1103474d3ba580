package gobundle

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"cpjudge/judge/internal/build/golang"
)

// program is a Go program with all its packages parsed and type-checked.
type program struct {
	source   *golang.Source
	checker  *golang.Checker
	info     *types.Info
	packages []*pkg                  // in the order of their initialisation, so main is last
	bundled  map[*types.Package]bool // false for a standard package
	allUnits []*unit                 // in the order of the bundle
	unitOf   map[types.Object]*unit  // the unit that declares each top-level object or method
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

// A unit is a piece of code that is kept or left out as a whole: a function, a method, one entry of a
// var, const or type declaration, or a whole group of constants whose values depend on their order.
type unit struct {
	node  ast.Node
	decl  ast.Decl     // the top-level declaration that is node or contains it
	names []*ast.Ident // what it declares
	pkg   *pkg
	file  *file
	kept  bool
}

func load(source *golang.Source) (*program, error) {
	p := &program{source: source, checker: source.NewChecker(), bundled: map[*types.Package]bool{}, unitOf: map[types.Object]*unit{}}
	p.info = &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	for _, path := range initOrder(source.Packages) {
		if found := source.Packages[path]; len(found.Files) > 0 {
			if err := p.add(&pkg{Package: found, path: path}); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

// add parses and type-checks a package, all of whose imports have been added.
func (p *program) add(added *pkg) error {
	checked, trees, err := p.checker.Load(added.path, p.info)
	if err != nil {
		return err
	}
	added.types = checked
	p.packages, p.bundled[checked] = append(p.packages, added), true
	for i, tree := range trees {
		f := &file{File: tree, data: added.Files[i].Data}
		added.files = append(added.files, f)
		p.addUnits(added, f)
	}
	return nil
}

// addUnits divides the declarations of a file, other than its imports, into units.
func (p *program) addUnits(in *pkg, f *file) {
	for _, decl := range f.Decls {
		add := func(node ast.Node, names ...*ast.Ident) {
			u := &unit{node: node, decl: decl, names: names, pkg: in, file: f}
			f.units, p.allUnits = append(f.units, u), append(p.allUnits, u)
			for _, name := range names {
				p.unitOf[p.info.Defs[name]] = u
			}
		}
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(decl, decl.Name)
		case *ast.GenDecl:
			if p.isEnumeration(decl) {
				add(decl, declaredNames(decl.Specs...)...)
			} else if decl.Tok != token.IMPORT {
				for _, spec := range decl.Specs {
					add(spec, declaredNames(spec)...)
				}
			}
		}
	}
}

func declaredNames(specs ...ast.Spec) []*ast.Ident {
	var names []*ast.Ident
	for _, spec := range specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name)
		case *ast.ValueSpec:
			names = append(names, spec.Names...)
		}
	}
	return names
}

// isEnumeration reports whether leaving out one of decl's constants could change the value of another.
// That is so if one uses iota, or repeats the expression above it.
func (p *program) isEnumeration(decl *ast.GenDecl) bool {
	if decl.Tok != token.CONST {
		return false
	}
	found := slices.ContainsFunc(decl.Specs, func(spec ast.Spec) bool { return len(spec.(*ast.ValueSpec).Values) == 0 })
	forEach(decl, func(id *ast.Ident) { found = found || p.info.Uses[id] == types.Universe.Lookup("iota") })
	return found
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

// callee returns the object that the function part of a call names, as in f, lib.F or F[int], or else nil.
func (p *program) callee(fun ast.Expr) types.Object {
	switch fun := ast.Unparen(fun).(type) {
	case *ast.Ident:
		return p.object(fun)
	case *ast.SelectorExpr:
		return p.object(fun.Sel)
	case *ast.IndexExpr:
		return p.callee(fun.X)
	case *ast.IndexListExpr:
		return p.callee(fun.X)
	}
	return nil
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
