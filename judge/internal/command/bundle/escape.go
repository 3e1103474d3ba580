package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A span is a round of a loop or a call of a function. Its methods tell whether
// a pointer or a closure may be kept beyond it, and in doubt they say yes.
type span struct {
	*kept
	node     ast.Node
	followed map[types.Object]bool
}

// A trail is an expression, after the nodes around it.
type trail []ast.Node

func (t trail) expr() ast.Expr   { return t[len(t)-1].(ast.Expr) }
func (t trail) parent() ast.Node { return t[len(t)-2] }
func (t trail) up() trail        { return t[:len(t)-1] }

// firstUse returns the first use of variable that test accepts or that is in a closure which escapes.
func (s span) firstUse(variable types.Object, test func(trail) bool) (pos token.Pos) {
	ast.PreorderStack(s.node, nil, func(node ast.Node, around []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && !pos.IsValid() && variable != nil && s.info.Uses[id] == variable {
			if use := append(trail(slices.Clip(around)), id); test(use) || s.inEscapingClosure(use) {
				pos = id.Pos()
			}
		}
		return !pos.IsValid()
	})
	return pos
}

// outlivedBy returns the first place where variable itself may be kept, if there is one.
func (s span) outlivedBy(variable types.Object) token.Pos {
	return s.firstUse(variable, s.addressEscapes)
}

// leaks reports whether the pointer or closure in variable may be kept.
func (s span) leaks(variable types.Object) bool {
	if s.followed[variable] {
		return false
	}
	s.followed[variable] = true
	return s.firstUse(variable, s.escapes).IsValid()
}

func (s span) inEscapingClosure(use trail) bool {
	for i, node := range use {
		if _, ok := node.(*ast.FuncLit); ok && s.escapes(use[:i+1]) {
			return true
		}
	}
	return false
}

// addressEscapes reports whether a pointer to the place at t, or into it, is taken and may be kept.
func (s span) addressEscapes(t trail) bool {
	underlying := s.info.TypeOf(t.expr()).Underlying()
	_, isArray := underlying.(*types.Array)
	_, isPointer := underlying.(*types.Pointer)
	switch parent := t.parent().(type) {
	case *ast.ParenExpr:
		return s.addressEscapes(t.up())
	case *ast.UnaryExpr:
		return parent.Op == token.AND && s.escapes(t.up())
	case *ast.IndexExpr:
		return parent.X == t.expr() && isArray && s.addressEscapes(t.up())
	case *ast.SliceExpr:
		return parent.X == t.expr() && isArray && s.escapes(t.up())
	case *ast.SelectorExpr:
		return !isPointer && s.escapesThroughMember(t.up())
	}
	return false
}

// escapes reports whether the pointer, slice or closure at t may be kept.
func (s span) escapes(t trail) bool {
	switch parent := t.parent().(type) {
	case *ast.BinaryExpr, *ast.RangeStmt:
		return false
	case *ast.ParenExpr:
		return s.escapes(t.up())
	case *ast.StarExpr:
		return s.addressEscapes(t.up())
	case *ast.IndexExpr:
		return parent.Index == t.expr() || s.addressEscapes(t.up())
	case *ast.SelectorExpr:
		return s.escapesThroughMember(t.up())
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, t.expr())
		return i >= 0 && !s.staysIn(parent.Lhs[i])
	case *ast.CallExpr:
		return isPostponed(t.up()) || parent.Fun != t.expr() && s.keepsArgument(parent, slices.Index(parent.Args, t.expr()))
	}
	return true
}

// staysIn reports whether target is a variable of the span's body that does not leak.
func (s span) staysIn(target ast.Expr) bool {
	id, _ := target.(*ast.Ident)
	variable := s.info.ObjectOf(id)
	return variable != nil && bodyOf(s.node).Pos() < variable.Pos() && variable.Pos() < s.node.End() && !s.leaks(variable)
}

func bodyOf(node ast.Node) *ast.BlockStmt {
	switch node := node.(type) {
	case *ast.RangeStmt:
		return node.Body
	case *ast.ForStmt:
		return node.Body
	}
	return node.(*ast.FuncDecl).Body
}

// escapesThroughMember reports whether the selector at t lets the address of its operand be kept.
func (s span) escapesThroughMember(t trail) bool {
	method, ok := s.callee(t.expr()).(*types.Func)
	if !ok {
		return s.addressEscapes(t)
	}
	receiver := method.Signature().Recv()
	if _, byPointer := receiver.Type().(*types.Pointer); !byPointer {
		return false
	}
	call, ok := t.parent().(*ast.CallExpr)
	return !ok || call.Fun != t.expr() || isPostponed(t.up()) || s.keeps(method, receiver)
}

func isPostponed(call trail) bool {
	switch call.parent().(type) {
	case *ast.GoStmt, *ast.DeferStmt:
		return true
	}
	return false
}

func (s span) keepsArgument(call *ast.CallExpr, i int) bool {
	callee, ok := s.callee(call.Fun).(*types.Func)
	if !ok {
		return true
	}
	if s.isStandard(callee) {
		return !keepsNothing(callee)
	}
	// A method expression has its receiver among the arguments.
	params := callee.Signature().Params()
	return callee.Signature().Variadic() || params.Len() != len(call.Args) || s.keeps(callee, params.At(i))
}

// keeps reports whether a function may keep what it gets in param.
func (s span) keeps(function *types.Func, param *types.Var) bool {
	if u := s.unitOf[function]; u != nil {
		if decl := u.node.(*ast.FuncDecl); decl.Body != nil {
			return span{s.kept, decl, s.followed}.leaks(param)
		}
	}
	return true
}

// keepsNothing knows the standard functions that solutions give pointers and closures to.
func keepsNothing(function *types.Func) bool {
	switch name := function.Name(); function.Pkg().Path() {
	case "fmt", "sort":
		return name != "Reverse" && name != "Errorf"
	case "slices", "strings":
		return strings.HasSuffix(name, "Func")
	}
	return false
}
