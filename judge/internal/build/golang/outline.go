package golang

import (
	"go/parser"
	"go/scanner"
	"go/token"
	"strconv"
	"strings"
)

// outline is what the build needs to know about a source file. After the imports, it is read from tokens and not from
// a syntax tree. So a broken or huge file costs little, and only the compiler decides what is valid.
type outline struct {
	pkg       string
	pkgOffset int // where the package's name is in the file
	imports   []importSpec
	embeds    []embedPattern
	hasMain   bool
	solveLine int    // 0 if Solve is not declared
	bypasses  []edit // the edit of each bypass
	broken    bool   // the file is certain to have a syntax error
}

// importSpec is one import. Its quoted path is the bytes from start to end of the file.
type importSpec struct {
	path             string
	line, start, end int
}

// embedPattern is one argument of a //go:embed line.
type embedPattern struct {
	text string
	line int
}

// lexeme is one token of a file.
type lexeme struct {
	kind   token.Token
	text   string
	offset int
}

func readOutline(source []byte) outline {
	files := token.NewFileSet()
	header, err := parser.ParseFile(files, "", source, parser.ImportsOnly|parser.SkipObjectResolution)
	o := outline{pkg: header.Name.Name, broken: err != nil}
	if o.pkg != "" {
		o.pkgOffset = files.Position(header.Name.Pos()).Offset
	}
	finder := bypassFinder{imported: map[string]string{}, ambiguous: map[string]bool{}}
	for _, spec := range header.Imports {
		path, err := strconv.Unquote(spec.Path.Value)
		if err != nil {
			continue
		}
		at := files.PositionFor(spec.Path.Pos(), false)
		o.imports = append(o.imports, importSpec{path, at.Line, at.Offset, at.Offset + len(spec.Path.Value)})
		switch {
		case spec.Name == nil:
			finder.imported[path] = path
		case spec.Name.Name != ".":
			finder.imported[spec.Name.Name] = path
		case path == "fmt" || path == "os":
			// After `import . "fmt"`, a call of Println cannot be told from a call of the program's own function.
			o.bypasses = append(o.bypasses, edit{})
		}
	}
	o.scanTokens(source, &finder)
	o.bypasses = append(o.bypasses, finder.edits()...)
	return o
}

// scanTokens finds main, Solve and the go:embed lines, and shows every token to finder.
func (o *outline) scanTokens(source []byte, finder *bypassFinder) {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var lexer scanner.Scanner
	lexer.Init(file, source, func(token.Position, string) { o.broken = true }, scanner.ScanComments)
	var recent [5]lexeme // the last five tokens, oldest first
	depth := 0           // how many braces and parentheses are open
	// The scan goes on past the end of the file, until the finder has seen the last real tokens.
	for recent[2].kind != token.EOF {
		pos, kind, text := lexer.Scan()
		switch kind {
		case token.COMMENT:
			if args, ok := strings.CutPrefix(text, "//go:embed"); ok && strings.IndexAny(args, " \t") == 0 {
				o.embeds = append(o.embeds, splitPatterns(args, file.PositionFor(pos, false).Line)...)
			}
			continue
		case token.LBRACE, token.LPAREN:
			depth++
		case token.RBRACE, token.RPAREN:
			depth--
		}
		copy(recent[:], recent[1:])
		recent[4] = lexeme{kind, text, file.Offset(pos)}
		if before := recent[3].kind; depth == 0 && (before == token.FUNC || before == token.VAR) {
			o.hasMain = o.hasMain || text == "main" && before == token.FUNC
			if text == "Solve" {
				o.solveLine = file.PositionFor(pos, false).Line
			}
		}
		finder.noteAmbiguity(recent[0], recent[1], recent[2])
		finder.noteUse(recent)
	}
	o.broken = o.broken || depth != 0
}
