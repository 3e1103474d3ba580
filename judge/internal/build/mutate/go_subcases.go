package mutate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// readSubCases finds the code that runs once for each sub-case: the last loop of main or Solve, and a solver that it calls.
func (r *goReader) readSubCases() {
	var others []*ast.FuncDecl
	var loop *ast.BlockStmt
	for function := range nodesIn[*ast.FuncDecl](r.tree) {
		switch {
		case function.Body == nil:
		case isEntry(function.Name.Name):
			loop = cmp.Or(r.keepInLastLoop(function), loop)
		default:
			others = append(others, function)
		}
	}
	for _, function := range others {
		switch name := function.Name.Name; {
		case loop != nil && isSolverIn(loop, name):
			r.keepVariables(function.Body, len(r.data))
		case loop == nil && mayBeSubCase(name): // main has left the loop to it
			r.keepInLastLoop(function)
		}
	}
}

// isSolverIn reports whether a loop calls the function of this name to solve a sub-case.
func isSolverIn(loop *ast.BlockStmt, name string) bool {
	for call := range nodesIn[*ast.CallExpr](loop) {
		if called := calledName(call); called != nil && called.Name == name {
			return len(loop.List) <= shortBody || mayBeSubCase(name)
		}
	}
	return false
}

// keepInLastLoop calls keepVariables for the last loop that is directly in a function, and for a closure that is its solver.
// It returns that loop's body, or nil.
func (r *goReader) keepInLastLoop(function *ast.FuncDecl) *ast.BlockStmt {
	for at, s := range slices.Backward(function.Body.List) {
		body := loopBody(s)
		if body == nil {
			continue
		}
		r.keepVariables(body, r.offset(s.Pos()))
		for _, earlier := range function.Body.List[:at] {
			names, values := declaredBy(earlier)
			if len(values) != 1 {
				continue
			}
			if closure, ok := values[0].(*ast.FuncLit); ok && isSolverIn(body, names[0].Name) {
				r.keepVariables(closure.Body, r.offset(earlier.Pos()))
			}
		}
		return body
	}
	return nil
}

func loopBody(statement ast.Stmt) *ast.BlockStmt {
	switch s := statement.(type) {
	case *ast.LabeledStmt:
		return loopBody(s.Stmt)
	case *ast.ForStmt:
		return s.Body
	case *ast.RangeStmt:
		return s.Body
	}
	return nil
}

// keepVariables moves each variable that is declared directly in block to the offset outside.
func (r *goReader) keepVariables(block *ast.BlockStmt, outside int) {
	for _, statement := range block.List {
		names, values := declaredBy(statement)
		scope := span{r.offset(statement.End()), r.offset(block.End())}
		for i, name := range names {
			variable, ok := r.info.Defs[name].(*types.Var)
			if !ok || name.Name == "_" {
				continue
			}
			declaration := fmt.Sprintf("var %s %s", name.Name, r.typeName(variable.Type()))
			remove := edit{r.spanOf(name), "_"}
			if len(names) == 1 {
				remove = edit{r.spanOf(statement), ""}
			}
			switch {
			case len(values) == 0:
				r.keep(r.spanOf(name), scope, insert(outside, declaration+"; "), remove)
			case len(values) != len(names):
			case r.isFresh(values[i]) && firstName(values[i]) == "make": // its capacity may name a local variable
				r.keep(r.spanOf(name), scope, insert(outside, declaration+" = make("+r.typeName(variable.Type())+", 0); "), remove)
			case r.isFresh(values[i]) || r.code(values[i]) == "true":
				r.keep(r.spanOf(name), scope, insert(outside, declaration+" = "+r.code(values[i])+"; "), remove)
			case r.isSlice(values[i]) && firstName(values[i]) == "make": // its length may change, so only its elements are kept
				r.keep(r.spanOf(name), scope, insert(outside, "var kept_"+declaration[len("var "):]+"; "),
					insert(scope.start, fmt.Sprintf("; copy(%[1]s, kept_%[1]s); kept_%[1]s = %[1]s", name.Name)))
			}
		}
	}
}

// declaredBy returns the names and values of a statement like `a, b := 0, 1` or `var a int`.
func declaredBy(statement ast.Stmt) (names []*ast.Ident, values []ast.Expr) {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			name, ok := target.(*ast.Ident)
			if !ok || s.Tok != token.DEFINE {
				return nil, nil
			}
			names = append(names, name)
		}
		return names, s.Rhs
	case *ast.DeclStmt:
		if decl, ok := s.Decl.(*ast.GenDecl); ok && decl.Tok == token.VAR && len(decl.Specs) == 1 {
			spec := decl.Specs[0].(*ast.ValueSpec)
			return spec.Names, spec.Values
		}
	}
	return nil, nil
}
