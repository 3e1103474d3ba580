package bundle

import (
	"go/ast"
	"go/types"
)

// earlyReads finds where an initialiser reads a variable of another package.
//
// Once the two share a package, a compiler before Go 1.22 may copy the variable's
// first value ahead of time, and miss what an init function then does to it.
// It does not look through a pointer, so the bundle spells such a read (*&v).
func (k *kept) earlyReads() map[*ast.Ident]bool {
	reads := map[*ast.Ident]bool{}
	for _, u := range k.units {
		if spec, ok := u.node.(*ast.ValueSpec); ok {
			finder := readFinder{k, u.pkg, reads, map[*unit]bool{}}
			for _, value := range spec.Values {
				finder.search(value)
			}
		}
	}
	return reads
}

type readFinder struct {
	*kept
	reader   *pkg
	reads    map[*ast.Ident]bool
	followed map[*unit]bool
}

func (f readFinder) search(root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return onlyReturns(node.Body)
		case *ast.Ident:
			f.see(node)
		}
		return true
	})
}

func (f readFinder) see(id *ast.Ident) {
	used := origin(f.info.Uses[id])
	u := f.unitOf[used]
	if u == nil {
		return
	}
	switch node := u.node.(type) {
	case *ast.ValueSpec:
		if _, isVar := used.(*types.Var); isVar && u.pkg != f.reader && len(node.Values) > 0 {
			f.reads[id] = true
		}
	case *ast.FuncDecl:
		if onlyReturns(node.Body) && !f.followed[u] {
			f.followed[u] = true
			f.search(node.Body)
		}
	}
}

// onlyReturns picks the functions whose calls Go 1.21 works out ahead of time too.
func onlyReturns(body *ast.BlockStmt) bool {
	if body == nil || len(body.List) != 1 {
		return false
	}
	_, ok := body.List[0].(*ast.ReturnStmt)
	return ok
}
