package mutate

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"slices"

	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/snapshot"
)

// readGoProgram is readProgram for Go.
func readGoProgram(ctx context.Context, builder *build.Builder, snap *snapshot.Snapshot) ([]*file, error) {
	source, err := builder.GoSource(ctx, snap.Source)
	if err != nil {
		return nil, err
	}
	checker := source.NewChecker()
	var program []*file
	for _, path := range slices.Sorted(maps.Keys(source.Packages)) {
		var files []*file
		for _, each := range source.Packages[path].Files {
			if !source.Packages[path].IsOwn || each.Origin == "" { // another module's, or the harness
				continue
			}
			f, err := openFile(snap, each.Origin)
			if err != nil {
				return nil, err
			}
			files = append(files, f)
		}
		if err := readGoPackage(checker, path, files); err != nil {
			return nil, err
		}
		program = append(program, files...)
	}
	return program, nil
}

func readGoPackage(checker *golang.Checker, path string, files []*file) error {
	var trees []*ast.File
	for _, f := range files {
		tree, err := checker.Parse(f.path, f.data)
		if err != nil {
			return err
		}
		trees = append(trees, tree)
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	_, typeErr := checker.Check(path, trees, info)
	for i, f := range files {
		r := goReader{file: f, tree: trees[i], info: info}
		r.read()
		if typeErr != nil {
			continue // the toolchain may be newer than the judge's go/types, so the compiler has to decide
		}
		f.mayCompile = func(data []byte) bool {
			edited, err := checker.Parse(f.path, data)
			if err == nil {
				_, err = checker.Check(path, slices.Replace(slices.Clone(trees), i, i+1, edited), nil)
			}
			checker.Files.RemoveFile(checker.Files.File(edited.FileStart))
			return err == nil
		}
	}
	return nil
}

// goReader finds the places for mistakes in a Go file.
type goReader struct {
	*file
	tree *ast.File
	info *types.Info
	// outer has the nodes around the one that is being read, outermost first.
	outer    []ast.Node
	branches []branch
}

func (r *goReader) offset(pos token.Pos) int { return int(pos - r.tree.FileStart) }

func (r *goReader) spanOf(node ast.Node) span {
	return span{r.offset(node.Pos()), r.offset(node.End())}
}

func (r *goReader) spanOfOperator(pos token.Pos, op token.Token) span {
	return span{r.offset(pos), r.offset(pos) + len(op.String())}
}

func (r *goReader) code(node ast.Node) string { return r.text(r.spanOf(node)) }

// valueOf returns the value of an expression that is a constant whole number.
func (r *goReader) valueOf(expr ast.Expr) (int64, bool) { return wholeNumber(r.info.Types[expr].Value) }

func (r *goReader) parent() ast.Node { return r.outer[len(r.outer)-1] }

func (r *goReader) read() {
	for _, decl := range r.tree.Decls {
		r.define(decl)
	}
	ast.PreorderStack(r.tree, nil, func(node ast.Node, outer []ast.Node) bool {
		r.outer = outer
		if name, ok := node.(*ast.Ident); ok {
			r.mentions = append(r.mentions, mention{r.offset(name.Pos()), name.Name})
		}
		if expr, ok := node.(ast.Expr); ok && r.isOwn {
			r.readExpression(expr)
		} else if statement, ok := node.(ast.Stmt); ok && r.isOwn {
			r.readStatement(statement)
		}
		return true
	})
	for _, b := range r.branches {
		r.dropTies(b)
	}
	if r.isOwn {
		r.readSubCases()
	}
}

func (r *goReader) define(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv != nil && len(decl.Recv.List) == 1 { // a method is unused if its type is
			r.definitions = append(r.definitions, definition{r.spanOf(decl), firstName(decl.Recv.List[0].Type)})
		}
		r.definitions = append(r.definitions, definition{r.spanOf(decl), decl.Name.Name})
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			value, isValue := spec.(*ast.ValueSpec)
			// A later constant may repeat this one's expression, and a call may have an effect.
			mayMatter := isValue && (len(value.Names) > 1 || usesIota(value) || r.callsOwnFunction(value))
			if !mayMatter {
				r.definitions = append(r.definitions, definition{r.spanOf(spec), firstName(spec)})
			}
		}
	}
}

func (r *goReader) callsOwnFunction(spec *ast.ValueSpec) bool {
	for call := range nodesIn[*ast.CallExpr](spec) {
		_, isLiteral := call.Fun.(*ast.FuncLit)
		name, _ := call.Fun.(*ast.Ident)
		if _, isFunction := r.info.Uses[name].(*types.Func); isFunction || isLiteral {
			return true
		}
	}
	return false
}

func usesIota(spec *ast.ValueSpec) bool {
	for name := range nodesIn[*ast.Ident](spec) {
		if name.Name == "iota" {
			return true
		}
	}
	return false
}

func firstName(node ast.Node) string {
	for name := range nodesIn[*ast.Ident](node) {
		return name.Name
	}
	return ""
}

// nodesIn yields each node of type N in the tree at root.
func nodesIn[N ast.Node](root ast.Node) iter.Seq[N] {
	return func(yield func(N) bool) {
		for node := range ast.Preorder(root) {
			if node, ok := node.(N); ok && !yield(node) {
				return
			}
		}
	}
}

// inLoopHeader reports whether pos is between a for and its body.
func (r *goReader) inLoopHeader(pos token.Pos) bool {
	return slices.ContainsFunc(r.outer, func(node ast.Node) bool {
		loop, ok := node.(*ast.ForStmt)
		return ok && pos < loop.Body.Pos()
	})
}

// hasType reports whether expr is of a basic type with one of the properties.
func (r *goReader) hasType(expr ast.Expr, properties types.BasicInfo) bool {
	t := r.info.TypeOf(expr)
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&properties != 0
}

// typeName writes a type as the file would.
func (r *goReader) typeName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg.Name() == r.tree.Name.Name {
			return ""
		}
		return pkg.Name()
	})
}
