package golang

import (
	"go/token"
	"slices"
	"strings"
)

// A bypass is a use of a name like fmt.Println or os.Exit, which ignores the buffer that Solve writes to. It could
// print ahead of what the buffer holds, or lose it. The edit replaces the name by code that flushes the buffer first.
// If the edit's text is empty there is no such code, and then Solve's output is not buffered at all.
type bypass struct {
	edit
	qualifier string // the name before the dot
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

// bypassFinder collects the bypasses in the tokens of one file.
type bypassFinder struct {
	imported  map[string]string // import paths by their names in the file
	ambiguous map[string]bool   // those names that are also used for something else, such as a variable or a field
	found     []bypass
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
	use := bypass{edit{start: qualifier.offset, end: member.offset + len(member.text)}, qualifier.text}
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
	f.found = append(f.found, use)
}

// edits returns the edit of each bypass. One whose qualifier might not be the package gets no text.
func (f *bypassFinder) edits() []edit {
	var edits []edit
	for _, use := range f.found {
		if f.ambiguous[use.qualifier] {
			use.text = ""
		}
		edits = append(edits, use.edit)
	}
	return edits
}

// canBuffer reports whether every bypass can be made to flush. Only the main package can call the harness to do that.
func (p *Program) canBuffer() bool {
	for _, each := range p.packages {
		for _, s := range each.sources {
			if slices.ContainsFunc(s.bypasses, func(e edit) bool { return each != p.main() || e.text == "" }) {
				return false
			}
		}
	}
	return true
}
