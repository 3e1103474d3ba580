package mutate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

func (r *goReader) readStatement(statement ast.Stmt) {
	r.readStartValues(statement)
	switch s := statement.(type) {
	case *ast.IncDecStmt:
		r.operator(r.spanOfOperator(s.TokPos, s.Tok), r.inLoopHeader(s.TokPos))
	case *ast.AssignStmt:
		r.readAssignment(s)
	case *ast.ExprStmt:
		if call, ok := s.X.(*ast.CallExpr); ok && calledName(call) != nil && slices.Contains([]string{"clear", "reset"}, strings.ToLower(calledName(call).Name)) {
			r.dropReset(r.spanOf(s), r.disable(s))
		}
	case *ast.IfStmt:
		r.readIf(s)
	case *ast.SwitchStmt:
		for _, clause := range s.Body.List {
			if clause := clause.(*ast.CaseClause); s.Tag == nil && len(clause.List) == 1 {
				r.branch(branch{start: r.offset(clause.Pos()), condition: r.spanOf(clause.List[0]), isSpecialCase: true})
			}
		}
	case *ast.ForStmt:
		r.readFor(s)
	case *ast.RangeStmt:
		r.readRange(s)
	}
}

// disable returns the edit that keeps a statement from running. It stays in the text, so that what it uses is still used.
func (r *goReader) disable(s ast.Stmt) edit {
	return edit{r.spanOf(s), "if false { " + r.code(s) + " }"}
}

func (r *goReader) readAssignment(s *ast.AssignStmt) {
	op, inHeader := r.spanOfOperator(s.TokPos, s.Tok), r.inLoopHeader(s.TokPos)
	r.operator(op, inHeader)
	target, value := s.Lhs[0], s.Rhs[0]
	number, isConstant := r.valueOf(value)
	switch {
	case inHeader:
	case s.Tok == token.REM_ASSIGN:
		r.modulo(op, r.spanOf(value), number, r.disable(s))
	case s.Tok == token.ADD_ASSIGN && !isConstant, s.Tok == token.MUL_ASSIGN:
		if template := r.truncation(target); template != "" {
			r.truncateUpdate(r.spanOf(target), op, r.spanOf(value), template)
		}
	case s.Tok == token.ASSIGN && !slices.ContainsFunc(s.Rhs, func(value ast.Expr) bool { return !r.isFresh(value) }):
		r.dropReset(r.spanOf(s), r.disable(s))
	}
}

// isFresh reports whether expr is a constant other than true, or is an empty collection.
func (r *goReader) isFresh(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return len(expr.Elts) == 0
	case *ast.CallExpr:
		if r.code(expr.Fun) == "make" {
			return !r.isSlice(expr) || len(expr.Args) > 1 && r.code(expr.Args[1]) == "0"
		}
	case *ast.SliceExpr:
		return expr.High != nil && r.code(expr.High) == "0"
	}
	return r.info.Types[expr].IsNil() || r.info.Types[expr].Value != nil && r.code(expr) != "true" && !r.hasType(expr, types.IsString) || r.code(expr) == `""`
}

func (r *goReader) readIf(s *ast.IfStmt) {
	b := branch{
		start: r.offset(s.Pos()), condition: r.spanOf(s.Cond), body: span{r.offset(s.Body.Lbrace) + 1, r.offset(s.Body.Rbrace)}, isSpecialCase: s.Else != nil,
	}
	if len(s.Body.List) > 0 {
		switch last := s.Body.List[len(s.Body.List)-1].(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			b.isSpecialCase = true
		case *ast.ExprStmt:
			if firstName(last) == "panic" && s.Else == nil { // an assertion
				mark(r.harmless, r.spanOf(s))
			}
		}
	}
	if r.code(s.Cond) != "err != nil" {
		r.branch(b)
		r.branches = append(r.branches, b)
	}
}

func (r *goReader) readFor(s *ast.ForStmt) {
	if s.Cond != nil && s.Init == nil && s.Post == nil && len(s.Body.List) <= shortBody {
		r.shortLoop(r.spanOfOperator(s.For, token.FOR), r.spanOf(s.Cond))
	}
	start, hasStart := s.Init.(*ast.AssignStmt)
	condition, isCompared := s.Cond.(*ast.BinaryExpr)
	if !hasStart || !isCompared {
		return
	}
	r.loopStart(r.spanOf(start.Rhs[0]))
	if condition.Op == token.LSS {
		r.loopEnd(r.spanOf(condition.Y))
	}
}

// readStartValues finds the integers that a statement declares.
func (r *goReader) readStartValues(s ast.Stmt) {
	names, values := declaredBy(s)
	for i, name := range names {
		if len(values) == len(names) && r.hasType(name, types.IsInteger) {
			scope := span{r.offset(s.End()), r.offset(r.parent().End())}
			r.startAtZero(r.spanOf(name), r.spanOf(values[i]), scope, "0*("+r.code(values[i])+")") // which keeps its type and its imports
		}
	}
}

func (r *goReader) readRange(s *ast.RangeStmt) {
	over := r.spanOf(s.X)
	_, isCall := s.X.(*ast.CallExpr)
	switch {
	case r.hasType(s.X, types.IsInteger):
		r.loopEnd(over)
	case (r.isSlice(s.X) || r.hasType(s.X, types.IsString)) && !isCall:
		r.add(Boundary, over.start, "loop over "+r.brief(over)+" one short", insert(over.end, "[:len("+r.text(over)+")-1]"))
	default:
		return
	}
	if s.Key != nil && r.code(s.Key) != "_" {
		r.add(Boundary, r.offset(s.Pos()), "loop over "+r.brief(over)+" one late", insert(r.offset(s.Body.Lbrace)+1, " if "+r.code(s.Key)+" == 0 { continue };"))
	}
}
