package golang

import (
	"go/parser"
	"go/scanner"
	"go/token"
	"strconv"
	"strings"
)

// outline is what the build needs to know of a source file. Beyond the imports
// it comes from tokens, not a syntax tree, so that a broken or huge file costs
// little and only the compiler decides what is valid.
type outline struct {
	pkg       string
	pkgOffset int
	imports   []mention
	embeds    []mention // the arguments of each //go:embed
	hasMain   bool
	solveLine int // 0 if Solve is not declared
	bypasses  []bypass
	broken    bool
}

// mention is some text on a line of a file.
type mention struct {
	text string
	line int
}

type lexeme struct {
	kind   token.Token
	text   string
	offset int
}

func readOutline(source []byte) outline {
	var o outline
	files := token.NewFileSet()
	header, err := parser.ParseFile(files, "", source, parser.ImportsOnly|parser.SkipObjectResolution)
	o.broken = err != nil
	if o.pkg = header.Name.Name; o.pkg != "" {
		o.pkgOffset = files.Position(header.Name.Pos()).Offset
	}
	aliases := map[string]string{}
	for _, spec := range header.Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			o.imports = append(o.imports, mention{path, files.PositionFor(spec.Path.Pos(), false).Line})
			if spec.Name == nil {
				aliases[path] = path
			} else if spec.Name.Name != "." {
				aliases[spec.Name.Name] = path
			} else if path == "fmt" || path == "os" {
				o.bypasses = append(o.bypasses, bypass{}) // its calls cannot be told from the program's own
			}
		}
	}
	o.scanBody(source, aliases)
	return o
}

func (o *outline) scanBody(source []byte, aliases map[string]string) {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var lexer scanner.Scanner
	lexer.Init(file, source, func(token.Position, string) { o.broken = true }, scanner.ScanComments)
	var recent [5]lexeme
	finder := bypassFinder{aliases: aliases, ambiguous: map[string]bool{}}
	depth := 0
	for recent[2].kind != token.EOF {
		pos, kind, text := lexer.Scan()
		switch kind {
		case token.COMMENT:
			if args, ok := strings.CutPrefix(text, "//go:embed"); ok && strings.IndexAny(args, " \t") == 0 {
				o.embeds = append(o.embeds, mention{args, file.PositionFor(pos, false).Line})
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
		finder.see(recent)
	}
	o.bypasses = append(o.bypasses, finder.result()...)
	o.broken = o.broken || depth != 0
}
