package golang

import (
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// outline is what the build needs to know about a source file. After the imports, it is read from tokens and not from
// a syntax tree. So a broken or huge file costs little, and only the compiler decides what is valid.
type outline struct {
	pkg       string
	pkgOffset int // where the package's name is in the file
	imports   []importSpec
	embeds    []argument // the patterns of //go:embed comments
	debugs    []argument // the settings of the //go:debug comments above the package clause
	hasMain   bool
	solveLine int    // 0 if Solve is not declared
	bypasses  []edit // see bypassFinder
	broken    bool   // the file is certain to have a syntax error
}

// importSpec is one import. Its quoted path is the bytes from start to end of the file.
type importSpec struct {
	path             string
	line, start, end int
}

// argument is one argument of a comment like //go:embed.
type argument struct {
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
	o.bypasses = append(o.bypasses, finder.edits...)
	if slices.ContainsFunc(finder.used, func(name string) bool { return finder.ambiguous[name] }) {
		o.bypasses = append(o.bypasses, edit{}) // what looks like a bypass might not be one, so it cannot be edited
	}
	return o
}

// scanTokens finds main, Solve and the go:embed and go:debug comments, and shows every token to finder.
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
			line := file.PositionFor(pos, false).Line
			if args, ok := cutKeyword(text, "//go:embed"); ok {
				o.embeds = append(o.embeds, splitPatterns(args, line)...)
			}
			if setting, ok := cutKeyword(text, "//go:debug"); ok && recent[4].kind == token.ILLEGAL { // no token has come yet
				o.debugs = append(o.debugs, argument{setting, line})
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

// cutKeyword returns the rest of a comment whose first word is keyword.
func cutKeyword(comment, keyword string) (string, bool) {
	rest, ok := strings.CutPrefix(comment, keyword)
	return strings.TrimSpace(rest), ok && strings.IndexAny(rest+" ", " \t") == 0
}

// edit replaces the bytes from start to end of a source by text.
type edit struct {
	start, end int
	text       string
}

// applyEdits returns source with edits made. They must be in order and must not overlap.
func applyEdits(source []byte, edits []edit) []byte {
	var edited []byte
	done := 0
	for _, e := range edits {
		edited = append(append(edited, source[done:e.start]...), e.text...)
		done = e.end
	}
	return append(edited, source[done:]...)
}

// bypassFinder collects the bypasses in the tokens of one file. A bypass is a use of a name like fmt.Println or
// os.Exit, which ignores the buffer that Solve writes to. It could print ahead of what the buffer holds, or lose it.
//
// Each bypass gets an edit, which replaces the name by code that flushes the buffer first. If there is no such code,
// the edit's text is empty, and then Solve's output is not buffered at all.
type bypassFinder struct {
	imported  map[string]string // import paths by their names in the file
	ambiguous map[string]bool   // those names that are also used for something else, such as a variable or a field
	used      []string          // those names that start a bypass
	edits     []edit
}

// noteAmbiguity looks at three tokens in a row. An import's name is expected only before a dot or an import path.
func (f *bypassFinder) noteAmbiguity(before, name, after lexeme) {
	usedAsPackage := before.kind != token.PERIOD && (after.kind == token.PERIOD || after.kind == token.STRING)
	if f.imported[name.text] != "" && !usedAsPackage {
		f.ambiguous[name.text] = true
	}
}

// noteUse looks at five tokens in a row, and notes a bypass if they start with one, as in `os . Exit ( 0`.
func (f *bypassFinder) noteUse(tokens [5]lexeme) {
	qualifier, dot, member, paren, argument := tokens[0], tokens[1], tokens[2], tokens[3], tokens[4]
	if dot.kind != token.PERIOD {
		return
	}
	use := edit{start: qualifier.offset, end: member.offset + len(member.text)}
	name := qualifier.text + "." + member.text
	switch f.imported[qualifier.text] + "." + member.text {
	case "fmt.Print", "fmt.Println":
		use.text = "judgeFlushed(" + name + ")"
	case "fmt.Printf":
		use.text = "judgeFlushedf(" + name + ")"
	case "fmt.Scan", "fmt.Scanln", "fmt.Scanf":
		// fmt.Scan(&n) becomes fmt.Fscan(judgeStd, &n). With a wrapper, tools that analyse the program
		// could no longer tell that the call keeps no pointer.
		if paren.kind == token.LPAREN && (argument.kind == token.AND || argument.kind == token.STRING) {
			use.text, use.end = qualifier.text+".F"+strings.ToLower(member.text)+"(judgeStd, ", paren.offset+1
		}
	case "os.Exit", "syscall.Exit":
		if argument.kind == token.INT && argument.text != "0" {
			return // the output of a program that fails does not matter
		}
		use.text = "judgeFlushedExit(" + name + ")"
	case "os.Stdin", "os.Stdout", "syscall.Write":
	default:
		return
	}
	if member.offset != use.start+len(qualifier.text)+1 {
		use.text = "" // the edit would remove a line break or a comment from the middle of the name
	}
	f.used, f.edits = append(f.used, qualifier.text), append(f.edits, use)
}
