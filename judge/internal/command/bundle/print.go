package bundle

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/types"
	"slices"
	"strings"
)

// print returns the formatted text of the bundle.
func (n *naming) print() ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "package main\n\n%s\n", n.importDecl())
	for _, each := range n.packages {
		var body []byte
		for _, f := range each.files {
			if slices.ContainsFunc(f.units, func(u *unit) bool { return u.kept }) {
				body = append(append(body, n.rewrite(f)...), "\n\n"...)
			}
		}
		if len(body) > 0 && n.units[0].pkg != n.main() {
			fmt.Fprintf(&out, "// ---- package %s ----\n\n", each.types.Name())
		}
		out.Write(body)
		out.WriteString(n.initCalls(each))
	}
	formatted, err := format.Source(out.Bytes())
	if err != nil {
		return nil, fmt.Errorf("the bundle is not valid Go, which is the judge's fault: %w", err)
	}
	return formatted, nil
}

// importDecl returns the import declaration. Formatting will sort its lines and remove the duplicates.
func (n *naming) importDecl() string {
	var lines strings.Builder
	for imported, name := range n.imports {
		if name == imported.Name() {
			name = ""
		}
		fmt.Fprintf(&lines, "%s %q\n", name, imported.Path())
	}
	for _, blank := range n.blankImports() {
		if n.imports[blank.Imported()] == "" {
			fmt.Fprintf(&lines, "_ %q\n", blank.Imported().Path())
		}
	}
	if lines.Len() == 0 {
		return ""
	}
	return "import (\n" + lines.String() + ")\n"
}

// initCalls returns a variable whose initialiser calls the renamed init functions of an imported package.
// If they stayed init functions, they would run only after the variables of all packages had been set.
func (n *naming) initCalls(of *pkg) string {
	var calls strings.Builder
	for _, u := range n.units {
		if u.pkg == of && u.isInit() && of != n.main() {
			calls.WriteString(n.globals[n.info.Defs[u.names[0]]] + "(); ")
		}
	}
	if calls.Len() == 0 {
		return ""
	}
	return "// This runs before the variables below are set.\nvar _ = func() bool { " + calls.String() + "return true }()\n\n"
}

// rewrite returns the kept part of a file, without its package clause and imports.
func (n *naming) rewrite(f *file) []byte {
	e := &editor{file: f}
	e.cut(f.Package, f.Name.End())
	for _, group := range f.Comments {
		for _, comment := range group.List {
			if isFileDirective(comment.Text) {
				e.cut(comment.Pos(), comment.End())
			}
		}
	}
	stays := map[ast.Decl]bool{}
	for _, u := range f.units {
		if u.kept {
			stays[u.decl] = true
			n.replaceNames(e, u.node)
		} else {
			e.cutDeclaration(u.node)
		}
	}
	for _, decl := range f.Decls {
		if !stays[decl] {
			e.cutDeclaration(decl)
		}
	}
	return e.apply()
}

// isFileDirective reports whether a comment is a directive about its own file, which would be wrong in the bundle.
func isFileDirective(comment string) bool {
	prefixes := []string{"//go:build ", "// +build ", "//go:generate ", "//go:debug ", "//line "}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(comment, prefix) })
}

// replaceNames rewrites each identifier under root, and each qualified one like lib.Min, to its name in the bundle.
func (n *naming) replaceNames(e *editor, root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		id, _ := node.(*ast.Ident)
		if selector, ok := node.(*ast.SelectorExpr); ok {
			left, _ := selector.X.(*ast.Ident)
			if _, isImport := n.info.Uses[left].(*types.PkgName); isImport {
				id = selector.Sel
			}
		}
		if id != nil {
			text := cmp.Or(n.nameOf(n.object(id)), id.Name)
			if n.indirect[id] {
				text = "(*&" + text + ")"
			}
			e.replace(node.Pos(), node.End(), text)
		}
		return id == nil
	})
}
