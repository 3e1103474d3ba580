package gobundle

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// print returns the formatted text of the bundle, with header above its package clause.
func (n *naming) print(header string) ([]byte, error) {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s\npackage main\n\n%s\n", header, n.importDecl())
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
	prefixes := []string{"//go:build ", "// +build ", "//go:generate ", "//go:debug", "//line "}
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

// editor collects changes to a file's text, to apply them all at once. Only cuts may overlap each other.
type editor struct {
	*file
	edits []edit
}

// An edit replaces the bytes from start up to end with text.
type edit struct {
	start, end int
	text       string
}

func (e *editor) offset(pos token.Pos) int { return int(pos - e.FileStart) }

func (e *editor) replace(start, end token.Pos, text string) {
	e.edits = append(e.edits, edit{e.offset(start), e.offset(end), text})
}

// cut removes a range, and any semicolon or line comment right after it.
// If that leaves the line empty, it removes the line too.
func (e *editor) cut(start, end token.Pos) {
	before, after := e.data[:e.offset(start)], e.data[e.offset(end):]
	after = bytes.TrimLeft(after, " \t;")
	if rest, _, _ := bytes.Cut(after, []byte("\n")); bytes.HasPrefix(rest, []byte("//")) {
		after = after[len(rest):]
	}
	if indented := bytes.TrimRight(before, " \t"); len(indented) == 0 || indented[len(indented)-1] == '\n' {
		after = bytes.TrimPrefix(after, []byte("\n"))
	}
	e.edits = append(e.edits, edit{start: len(before), end: len(e.data) - len(after)})
}

// cutDeclaration removes a declaration, or one entry of it, with its doc comment.
func (e *editor) cutDeclaration(node ast.Node) {
	var doc *ast.CommentGroup
	switch node := node.(type) {
	case *ast.FuncDecl:
		doc = node.Doc
	case *ast.GenDecl:
		doc = node.Doc
	case *ast.TypeSpec:
		doc = node.Doc
	case *ast.ValueSpec:
		doc = node.Doc
	}
	start := node.Pos()
	if doc != nil {
		start = doc.Pos()
	}
	e.cut(start, node.End())
}

// apply returns the edited text.
func (e *editor) apply() []byte {
	slices.SortFunc(e.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var out []byte
	done := 0
	for _, change := range e.edits {
		if change.start >= done {
			out = append(append(out, e.data[done:change.start]...), change.text...)
		}
		done = max(done, change.end)
	}
	return append(out, e.data[done:]...)
}
