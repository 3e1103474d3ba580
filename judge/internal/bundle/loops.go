package bundle

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// sharesLoopVariables reports whether, in that version, all rounds of a loop have the same variables.
func sharesLoopVariables(lang string) bool { return lang != "" && version.Compare(lang, "go1.22") < 0 }

// loopFaults finds the loops that may mean something else in the target than in their own file.
func (k *kept) loopFaults(target string) []fault {
	var faults []fault
	for _, u := range k.units {
		shared := sharesLoopVariables(k.info.FileVersions[u.file.File])
		if shared == sharesLoopVariables(target) {
			continue
		}
		nodes(u.node, func(stmt ast.Stmt) {
			for _, id := range loopVariables(stmt) {
				if pos := (loop{k.program, stmt}).escape(k.info.Defs[id]); pos.IsValid() {
					faults = append(faults, fault{pos, loopAdvice(id.Name, shared)})
				}
			}
		})
	}
	return faults
}

func loopAdvice(name string, shared bool) string {
	advice := "the loop variable %[1]s may outlive its round, and before go1.22 all rounds share it; start the loop's body with %[1]s := %[1]s"
	if shared {
		advice = "the loop variable %[1]s may outlive its round, and go.mod is from before go1.22, when all rounds shared it; raise its go line, or give --go 1.21"
	}
	return fmt.Sprintf(advice, name)
}

func loopVariables(stmt ast.Stmt) []*ast.Ident {
	var targets []ast.Expr
	switch stmt := stmt.(type) {
	case *ast.RangeStmt:
		targets = []ast.Expr{stmt.Key, stmt.Value}
	case *ast.ForStmt:
		if assign, ok := stmt.Init.(*ast.AssignStmt); ok {
			targets = assign.Lhs
		}
	}
	var ids []*ast.Ident
	for _, target := range targets {
		if id, ok := target.(*ast.Ident); ok {
			ids = append(ids, id)
		}
	}
	return ids
}

// loop is a for statement. Its methods take paths: a node, after the nodes around it.
type loop struct {
	*program
	stmt ast.Stmt
}

// uses calls visit with the path to each use of variable.
func (l loop) uses(variable types.Object, visit func(path []ast.Node)) {
	ast.PreorderStack(l.stmt, nil, func(node ast.Node, around []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && variable != nil && l.info.Uses[id] == variable {
			visit(append(slices.Clip(around), id))
		}
		return true
	})
}

// escape returns the first place where variable may be kept beyond its round, if there is one.
func (l loop) escape(variable types.Object) (pos token.Pos) {
	l.uses(variable, func(path []ast.Node) {
		if !pos.IsValid() && (l.keepsAddress(path) || l.inLastingClosure(path, map[types.Object]bool{})) {
			pos = path[len(path)-1].Pos()
		}
	})
	return pos
}

// keepsAddress reports whether the expression at path, or a part of its value, is pointed to.
func (l loop) keepsAddress(path []ast.Node) bool {
	operand, around := path[len(path)-1].(ast.Expr), path[:len(path)-1]
	_, isArray := l.info.TypeOf(operand).Underlying().(*types.Array)
	switch parent := around[len(around)-1].(type) {
	case *ast.ParenExpr:
		return l.keepsAddress(around)
	case *ast.UnaryExpr:
		return parent.Op == token.AND && !l.usedAtOnce(around)
	case *ast.IndexExpr:
		return parent.X == operand && isArray && l.keepsAddress(around)
	case *ast.SliceExpr:
		return parent.X == operand && isArray && !l.usedAtOnce(around)
	case *ast.SelectorExpr:
		selection := l.info.Selections[parent]
		if method, ok := selection.Obj().(*types.Func); ok {
			return isPointer(method.Signature().Recv().Type()) && !isPointer(selection.Recv())
		}
		return !selection.Indirect() && l.keepsAddress(around)
	}
	return false
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// inLastingClosure reports whether path leads through a function literal that
// may be called after its round. The variables in seen are already being followed.
func (l loop) inLastingClosure(path []ast.Node, seen map[types.Object]bool) bool {
	lasts := false
	for i, node := range path {
		if _, ok := node.(*ast.FuncLit); !ok || l.usedAtOnce(path[:i+1]) {
			continue
		}
		holder := l.holder(path[i-1], node)
		if holder == nil {
			return true
		}
		if !seen[holder] {
			seen[holder] = true
			l.uses(holder, func(use []ast.Node) {
				assign, ok := use[len(use)-2].(*ast.AssignStmt)
				isSet := ok && use[len(use)-1].Pos() < assign.TokPos
				lasts = lasts || !isSet && (!l.usedAtOnce(use) || l.inLastingClosure(use, seen))
			})
		}
	}
	return lasts
}

// holder returns the variable of the loop's body to which stmt assigns value, or nil.
func (l loop) holder(stmt, value ast.Node) types.Object {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 || assign.Rhs[0] != value {
		return nil
	}
	id, _ := assign.Lhs[0].(*ast.Ident)
	if obj := l.info.ObjectOf(id); obj != nil && l.body().Pos() < obj.Pos() && obj.Pos() < l.stmt.End() {
		return obj
	}
	return nil
}

func (l loop) body() *ast.BlockStmt {
	if stmt, ok := l.stmt.(*ast.RangeStmt); ok {
		return stmt.Body
	}
	return l.stmt.(*ast.ForStmt).Body
}

// usedAtOnce reports whether the value at path is called, or passed to a function that does not keep it.
func (l loop) usedAtOnce(path []ast.Node) bool {
	call, ok := path[len(path)-2].(*ast.CallExpr)
	if !ok {
		return false
	}
	switch path[len(path)-3].(type) {
	case *ast.GoStmt, *ast.DeferStmt:
		return false
	}
	if call.Fun == path[len(path)-1] {
		return true
	}
	callee := typeutil.StaticCallee(l.info, call)
	if callee == nil {
		return false
	}
	switch name := callee.Name(); callee.Pkg().Path() {
	case "fmt", "sort":
		return name != "Reverse" && name != "Errorf"
	case "slices", "strings":
		return strings.HasSuffix(name, "Func")
	}
	return false
}
