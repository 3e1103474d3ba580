package gobundle

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// sharesLoopVariables reports whether all rounds of a loop have the same variables, as they do before Go 1.22.
func sharesLoopVariables(lang string) bool { return isBefore(lang, "go1.22") }

// loopFaults finds the loops that could behave differently in the target version of Go. That needs two things:
// only one of the two versions shares loop variables, and a closure or pointer keeps one beyond its round.
func (k *keptCode) loopFaults(target string) []fault {
	var faults []fault
	for _, u := range k.units {
		shared := sharesLoopVariables(k.info.FileVersions[u.file.File])
		if shared == sharesLoopVariables(target) {
			continue
		}
		check := func(loop ast.Node, body *ast.BlockStmt) {
			header := k.info.Scopes[loop] // it holds the variables that the loop's header declares
			for _, name := range header.Names() {
				round := lifetime{k, loop, body, map[types.Object]bool{}}
				if pos := round.firstEscape(header.Lookup(name), round.addressEscapes); pos.IsValid() {
					faults = append(faults, fault{pos, loopAdvice(name, shared)})
				}
			}
		}
		forEach(u.node, func(loop *ast.ForStmt) { check(loop, loop.Body) })
		forEach(u.node, func(loop *ast.RangeStmt) { check(loop, loop.Body) })
	}
	return faults
}

func loopAdvice(name string, shared bool) string {
	advice := "the loop variable %[1]s may outlive its round, and before go1.22 all rounds share it; use a copy, as from %[1]s := %[1]s in the loop's body"
	if shared {
		advice = "the loop variable %[1]s may outlive its round, and this file is compiled as before go1.22, when all rounds shared it; raise its go line in go.mod, or give --go 1.21"
	}
	return fmt.Sprintf(advice, name)
}

// A lifetime is one round of a loop, or one call of a function. A pointer or a closure "escapes" if it may be kept
// after that has ended, as in list = append(list, &i). The methods of lifetime look for escapes, and assume one
// wherever they cannot rule it out.
type lifetime struct {
	*keptCode
	node    ast.Node // the loop or the function
	body    *ast.BlockStmt
	visited map[types.Object]bool // the variables that valueEscapes has been asked about
}

// A nodePath leads from a lifetime's node down to one expression, which is its last element.
type nodePath []ast.Node

func (path nodePath) expr() ast.Expr   { return path[len(path)-1].(ast.Expr) }
func (path nodePath) parent() ast.Node { return path[len(path)-2] }
func (path nodePath) up() nodePath     { return path[:len(path)-1] }

// firstEscape returns the position of the first use of variable for which escapes is true,
// or that is inside a closure that escapes. It returns token.NoPos if there is none.
func (l lifetime) firstEscape(variable types.Object, escapes func(nodePath) bool) token.Pos {
	pos := token.NoPos
	ast.PreorderStack(l.node, nil, func(node ast.Node, around []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && !pos.IsValid() && l.info.Uses[id] == variable {
			if use := append(nodePath(slices.Clip(around)), id); escapes(use) || l.inEscapingClosure(use) {
				pos = id.Pos()
			}
		}
		return !pos.IsValid()
	})
	return pos
}

// valueEscapes reports whether the pointer or closure that is stored in variable escapes.
func (l lifetime) valueEscapes(variable types.Object) bool {
	if l.visited[variable] {
		return false
	}
	l.visited[variable] = true
	return l.firstEscape(variable, l.escapes).IsValid()
}

func (l lifetime) inEscapingClosure(use nodePath) bool {
	for i, node := range use {
		if _, ok := node.(*ast.FuncLit); ok && l.escapes(use[:i+1]) {
			return true
		}
	}
	return false
}

// addressEscapes reports whether the code around the expression x at path takes an address in x that escapes.
// It may take one as &x, &x.field, &x[0], x[:] or x.PointerMethod().
func (l lifetime) addressEscapes(path nodePath) bool {
	underlying := l.info.TypeOf(path.expr()).Underlying()
	_, isArray := underlying.(*types.Array)
	_, isPointer := underlying.(*types.Pointer)
	switch parent := path.parent().(type) {
	case *ast.ParenExpr:
		return l.addressEscapes(path.up())
	case *ast.UnaryExpr:
		return parent.Op == token.AND && l.escapes(path.up())
	case *ast.IndexExpr:
		return parent.X == path.expr() && isArray && l.addressEscapes(path.up())
	case *ast.SliceExpr:
		return parent.X == path.expr() && isArray && l.escapes(path.up())
	case *ast.SelectorExpr:
		return !isPointer && l.escapesThroughMember(path.up())
	}
	return false
}

// escapes reports whether the pointer, slice or closure at path escapes.
func (l lifetime) escapes(path nodePath) bool {
	switch parent := path.parent().(type) {
	case *ast.BinaryExpr, *ast.RangeStmt:
		return false
	case *ast.ParenExpr:
		return l.escapes(path.up())
	case *ast.StarExpr:
		return l.addressEscapes(path.up())
	case *ast.IndexExpr:
		return parent.Index == path.expr() || l.addressEscapes(path.up()) // a map keeps its keys
	case *ast.SelectorExpr:
		return l.escapesThroughMember(path.up())
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, path.expr())
		return i >= 0 && !l.staysIn(parent.Lhs[i])
	case *ast.CallExpr:
		i := slices.Index(parent.Args, path.expr()) // -1 for the function that is called
		return isGoOrDefer(path.up()) || i >= 0 && l.keepsArgument(parent, i)
	}
	return true
}

// staysIn reports whether a value that is assigned to target does not escape that way:
// target is a variable declared in the body, and its value does not escape.
func (l lifetime) staysIn(target ast.Expr) bool {
	id, _ := target.(*ast.Ident)
	variable := l.info.ObjectOf(id)
	return variable != nil && l.body.Pos() < variable.Pos() && variable.Pos() < l.node.End() && !l.valueEscapes(variable)
}

// escapesThroughMember reports whether the address of x escapes through the x.field or x.method at path.
func (l lifetime) escapesThroughMember(path nodePath) bool {
	method, ok := l.callee(path.expr()).(*types.Func)
	if !ok {
		return l.addressEscapes(path)
	}
	receiver := method.Signature().Recv()
	if _, byPointer := receiver.Type().(*types.Pointer); !byPointer {
		return false
	}
	call, ok := path.parent().(*ast.CallExpr)
	calledAtOnce := ok && call.Fun == path.expr() && !isGoOrDefer(path.up())
	return !calledAtOnce || l.keeps(method, receiver)
}

func isGoOrDefer(call nodePath) bool {
	switch call.parent().(type) {
	case *ast.GoStmt, *ast.DeferStmt:
		return true
	}
	return false
}

// keepsArgument reports whether the called function may keep argument number i after it returns.
func (l lifetime) keepsArgument(call *ast.CallExpr, i int) bool {
	callee, ok := l.callee(call.Fun).(*types.Func)
	if !ok {
		return true
	}
	if l.isStandard(callee) {
		return !keepsNothing(callee)
	}
	// The counts differ in a call like T.Method(receiver, x), where argument i is not parameter i.
	params := callee.Signature().Params()
	return callee.Signature().Variadic() || params.Len() != len(call.Args) || l.keeps(callee, params.At(i))
}

// keeps reports whether a function of the program may keep, after it returns, what it is given in param.
func (l lifetime) keeps(function *types.Func, param *types.Var) bool {
	if u := l.unitOf[function]; u != nil {
		if decl := u.node.(*ast.FuncDecl); decl.Body != nil {
			return lifetime{l.keptCode, decl, decl.Body, l.visited}.valueEscapes(param)
		}
	}
	return true
}

// keepsNothing reports whether a standard function is known not to keep its arguments.
// It knows only those to which solutions commonly pass a pointer or a closure, such as fmt.Scan and sort.Slice.
func keepsNothing(function *types.Func) bool {
	switch name := function.Name(); function.Pkg().Path() {
	case "fmt", "sort":
		return name != "Reverse" && name != "Errorf"
	case "slices", "strings":
		return strings.HasSuffix(name, "Func")
	}
	return false
}
