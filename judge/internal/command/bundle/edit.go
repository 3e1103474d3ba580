package bundle

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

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
