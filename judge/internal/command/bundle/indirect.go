package bundle

import (
	"go/ast"
	"go/types"
)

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
