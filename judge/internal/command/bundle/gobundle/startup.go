package gobundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"cpjudge/judge/internal/build/golang"
)

// This file works out what a program does before main starts, which its bundle must do in the same order.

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

// indirectReads finds the uses of a variable v that the bundle must write as (*&v).
//
// Suppose that lib has "var B = 1" and an init function that sets B to 2, and that main has "var a = lib.B".
// Once both are in one package, a compiler before Go 1.22 may set a to 1 at compile time. It does not do so
// through a pointer. So every read of another package's variable by an initialiser goes through one.
func (k *keptCode) indirectReads() map[*ast.Ident]bool {
	reads := map[*ast.Ident]bool{}
	for _, u := range k.units {
		if spec, ok := u.node.(*ast.ValueSpec); ok {
			visited := map[*unit]bool{}
			for _, value := range spec.Values {
				k.collectReads(value, u.pkg, reads, visited)
			}
		}
	}
	return reads
}

// collectReads adds to reads the uses under root of variables that have an initial value and are not reader's own.
// It also looks into the functions that the compiler may evaluate at compile time.
func (k *keptCode) collectReads(root ast.Node, reader *pkg, reads map[*ast.Ident]bool, visited map[*unit]bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		if literal, ok := node.(*ast.FuncLit); ok {
			return onlyReturns(literal.Body)
		}
		id, _ := node.(*ast.Ident)
		used := origin(k.info.Uses[id])
		u := k.unitOf[used]
		if u == nil {
			return true
		}
		switch declaration := u.node.(type) {
		case *ast.ValueSpec:
			if _, isVar := used.(*types.Var); isVar && u.pkg != reader && len(declaration.Values) > 0 {
				reads[id] = true
			}
		case *ast.FuncDecl:
			if onlyReturns(declaration.Body) && !visited[u] {
				visited[u] = true
				k.collectReads(declaration.Body, reader, reads, visited)
			}
		}
		return true
	})
}

// onlyReturns reports whether a function's body is a single return statement.
// Go 1.21 may evaluate a call of such a function at compile time.
func onlyReturns(body *ast.BlockStmt) bool {
	if body == nil || len(body.List) != 1 {
		return false
	}
	_, ok := body.List[0].(*ast.ReturnStmt)
	return ok
}
