package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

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

// unitsOf divides the declarations of a file, other than its imports, into units.
func (p *program) unitsOf(in *pkg, f *file) []*unit {
	var units []*unit
	for _, decl := range f.Decls {
		add := func(node ast.Node, names ...*ast.Ident) {
			units = append(units, &unit{node: node, decl: decl, names: names, pkg: in, file: f})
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
	return units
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

func (u *unit) isInit() bool {
	decl, ok := u.node.(*ast.FuncDecl)
	return ok && decl.Recv == nil && decl.Name.Name == "init"
}

// runsAtStart reports whether u has an effect even if nothing refers to it.
func (p *program) runsAtStart(u *unit) bool {
	spec, ok := u.node.(*ast.ValueSpec)
	return u.isInit() || ok && slices.ContainsFunc(spec.Values, p.mayHaveEffect)
}

// mayHaveEffect reports whether evaluating value receives from a channel or calls a function that is not pure.
func (p *program) mayHaveEffect(value ast.Expr) bool {
	found := false
	ast.Inspect(value, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.UnaryExpr:
			found = found || node.Op == token.ARROW
		case *ast.CallExpr:
			found = found || !p.isPure(node)
		}
		return !found
	})
	return found
}

// isPure reports whether a call is known to change nothing: a conversion, most builtins, or errors.New, say.
func (p *program) isPure(call *ast.CallExpr) bool {
	switch callee := p.callee(call.Fun).(type) {
	case *types.Builtin:
		return callee.Name() != "copy" && callee.Name() != "append"
	case *types.Func:
		return slices.Contains([]string{"errors.New", "math/big.NewInt"}, callee.FullName())
	}
	return p.info.Types[call.Fun].IsType()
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
