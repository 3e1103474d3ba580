package mutate

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func (r *goReader) readExpression(expr ast.Expr) {
	if value, ok := r.valueOf(expr); ok {
		r.constants = append(r.constants, valueAt{r.offset(expr.Pos()), value})
	}
	switch expr := expr.(type) {
	case *ast.BasicLit:
		r.readLiteral(expr)
	case *ast.BinaryExpr:
		r.readBinary(expr)
	case *ast.CallExpr:
		r.readCall(expr)
	case *ast.ArrayType:
		if expr.Len != nil {
			r.readSize(expr.Len)
		}
	case *ast.CompositeLit:
		if len(expr.Elts) > maxTable {
			mark(r.settled, r.spanOf(expr))
		}
	case *ast.Ident:
		// Most of these fail the type check, and leave the mistake to truncate.
		if _, isConversion := r.parent().(*ast.CallExpr); expr.Name == "int64" && !isConversion {
			r.replace(Narrow, r.spanOf(expr), "int32")
		}
	}
}

func (r *goReader) readLiteral(lit *ast.BasicLit) {
	if lit.Kind != token.INT && lit.Kind != token.FLOAT {
		return
	}
	place := numberPlace{span: r.spanOf(lit), floatsAreExact: true}
	if binary, ok := r.parent().(*ast.BinaryExpr); ok && binary.X == lit {
		place.after = binary.Op.String()
	} else if ok {
		place.before = binary.Op.String()
	}
	r.number(place)
}

func (r *goReader) readBinary(expr *ast.BinaryExpr) {
	op := r.spanOfOperator(expr.OpPos, expr.Op)
	isNil := func(e ast.Expr) bool { return r.code(e) == "nil" }
	if r.code(expr.X) == "err" && isNil(expr.Y) {
		return
	}
	r.operator(op, r.inLoopHeader(expr.OpPos))
	_, leftIsConstant := r.valueOf(expr.X)
	right, rightIsConstant := r.valueOf(expr.Y)
	switch expr.Op {
	case token.LAND, token.LOR:
		left := r.spanOf(expr.X)
		if chain, ok := expr.X.(*ast.BinaryExpr); ok && chain.Op == expr.Op {
			left = span{}
		}
		r.logic(left, op, r.spanOf(expr.Y))
	case token.REM:
		r.modulo(op, r.spanOf(expr.Y), right, edit{span{op.start, r.offset(expr.End())}, ""})
	case token.MUL, token.SHL:
		if template := r.truncation(expr); template != "" && !r.isIndexing() {
			r.truncate(op, r.spanOf(expr), template)
		}
	case token.ADD:
		outer, _ := r.parent().(*ast.BinaryExpr)
		isWholeSum := outer == nil || outer.Op != token.ADD
		if template := r.truncation(expr); template != "" && isWholeSum && !leftIsConstant && !rightIsConstant && !r.isIndexing() {
			r.truncate(op, r.spanOf(expr), template)
		}
	}
}

// truncation returns the template that cuts expr to 32 bits, or "" if it is no variable integer of 64.
func (r *goReader) truncation(expr ast.Expr) string {
	if !r.hasType(expr, types.IsInteger) || r.info.Types[expr].Value != nil {
		return ""
	}
	switch t := r.info.TypeOf(expr); t.Underlying().(*types.Basic).Kind() {
	case types.Int, types.Int64:
		return r.typeName(t) + "(int32(EXPR))"
	case types.Uint, types.Uint64:
		return r.typeName(t) + "(uint32(EXPR))"
	}
	return ""
}

// isIndexing reports whether the node is in an index or a size, which fits in 32 bits since it fits in memory.
func (r *goReader) isIndexing() bool {
	return slices.ContainsFunc(r.outer, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IndexExpr:
			t := r.info.TypeOf(node.X)
			if t == nil {
				return true
			}
			_, isMap := t.Underlying().(*types.Map)
			return !isMap
		case *ast.CallExpr:
			return r.code(node.Fun) == "make"
		}
		_, isSlice := node.(*ast.SliceExpr)
		return isSlice
	})
}

// calledName returns the last name in the function of a call, as in max or slices.Max, or else nil.
func calledName(call *ast.CallExpr) *ast.Ident {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	name, _ := call.Fun.(*ast.Ident)
	return name
}

func (r *goReader) readCall(call *ast.CallExpr) {
	name := calledName(call)
	if name == nil {
		return
	}
	opposite, hasOpposite := oppositeFunction(name.Name)
	switch {
	case hasOpposite:
		r.replace(opposite.kind, r.spanOf(name), opposite.to)
		if opposite.kind == MinMax && len(call.Args) == 2 {
			r.clamp(r.spanOf(call), []span{r.spanOf(call.Args[0]), r.spanOf(call.Args[1])})
		}
	case (name.Name == "BinarySearch" || name.Name == "SearchInts") && len(call.Args) == 2 && r.hasType(call.Args[1], types.IsInteger):
		r.add(Boundary, r.offset(name.Pos()), name.Name+" to an upper bound", surround(r.spanOf(call.Args[1]), "(", ")+1")...)
	case isAbs(name.Name) && len(call.Args) == 1:
		stillUsed := insert(len(r.data), "")
		if name != call.Fun {
			stillUsed.text = "var _ = " + r.code(call.Fun) + "\n" // or else its import might be unused
		}
		r.add(Condition, r.offset(call.Pos()), "drop "+name.Name, edit{r.spanOf(call.Fun), ""}, stillUsed)
	case name.Name == "make" && len(call.Args) > 1:
		r.readMake(call)
	case slices.Contains([]string{"NewReaderSize", "NewWriterSize", "Buffer", "Grow", "SetGCPercent", "SetMaxStack", "panic"}, name.Name),
		name.Name == "Exit" && len(call.Args) == 1 && r.info.Types[call.Args[0]].Value != nil:
		mark(r.harmless, r.spanOf(call))
	case slices.Contains([]string{"ParseInt", "ParseFloat", "FormatInt", "AppendInt"}, name.Name) && len(call.Args) > 1:
		mark(r.harmless, r.spanOf(call.Args[len(call.Args)-1]))
	}
}

func (r *goReader) readMake(call *ast.CallExpr) {
	hints := call.Args[1:]
	if r.isSlice(call) {
		r.readSize(hints[0])
		hints = hints[1:]
	}
	for _, hint := range hints {
		mark(r.harmless, r.spanOf(hint))
	}
}

func (r *goReader) isSlice(expr ast.Expr) bool {
	t := r.info.TypeOf(expr)
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

func (r *goReader) readSize(size ast.Expr) {
	value, isFixed := r.valueOf(size)
	if _, isCounted := size.(*ast.Ellipsis); isCounted {
		return
	}
	if !isFixed {
		r.size(r.spanOf(size))
		return
	}
	r.fixedSize(r.spanOf(size), value)
	// The constant that gives a large size has slack too.
	for name := range nodesIn[*ast.Ident](size) {
		for spec := range nodesIn[*ast.ValueSpec](r.tree) {
			at := slices.IndexFunc(spec.Names, func(declared *ast.Ident) bool { return r.info.Defs[declared] == r.info.Uses[name] })
			if value >= large/10 && at >= 0 && at < len(spec.Values) {
				mark(r.settled, r.spanOf(spec.Values[at]))
			}
		}
	}
}
