package golang

import (
	"go/token"
	"slices"
	"strings"
)

// A bypass is a name like fmt.Println or os.Exit, by which a program gets around
// the buffer that Solve writes to. The zero bypass stands for any such use.
type bypass struct {
	qualifier  string
	start, end int
	safe       string // what to write there instead, which flushes first; empty if nothing can
}

// bypassFinder collects the bypasses in the tokens of one file.
type bypassFinder struct {
	aliases   map[string]string // import paths by their names in the file
	ambiguous map[string]bool   // names that may also be a variable's or a field's
	found     []bypass
}

// see looks at the first of the tokens, and at the second as a name.
func (f *bypassFinder) see(tokens [5]lexeme) {
	if name, next := tokens[1].text, tokens[2].kind; f.aliases[name] != "" {
		if tokens[0].kind == token.PERIOD || next != token.PERIOD && next != token.STRING {
			f.ambiguous[name] = true
		}
	}
	if tokens[1].kind != token.PERIOD {
		return
	}
	use := bypass{qualifier: tokens[0].text, start: tokens[0].offset, end: tokens[2].offset + len(tokens[2].text)}
	name := use.qualifier + "." + tokens[2].text
	switch f.aliases[use.qualifier] + "." + tokens[2].text {
	case "fmt.Print", "fmt.Println":
		use.safe = "judgeFlushed(" + name + ")"
	case "fmt.Printf":
		use.safe = "judgeFlushedf(" + name + ")"
	case "fmt.Scan", "fmt.Scanln", "fmt.Scanf":
		// It stays a call to fmt, which an analysis knows to keep no pointer.
		if first := tokens[4].kind; tokens[3].kind == token.LPAREN && (first == token.AND || first == token.STRING) {
			use.safe, use.end = use.qualifier+".F"+strings.ToLower(tokens[2].text)+"(judgeStd, ", tokens[3].offset+1
		}
	case "os.Exit", "syscall.Exit":
		if tokens[4].kind == token.INT && tokens[4].text != "0" {
			return // the output of a failure does not matter
		}
		use.safe = "judgeFlushedExit(" + name + ")"
	case "os.Stdin", "os.Stdout", "syscall.Write":
	default:
		return
	}
	if tokens[2].offset != use.start+len(use.qualifier)+1 {
		use.safe = "" // a line break or a comment would be lost
	}
	f.found = append(f.found, use)
}

func (f *bypassFinder) result() []bypass {
	for i, use := range f.found {
		if f.ambiguous[use.qualifier] {
			f.found[i].safe = ""
		}
	}
	return f.found
}

// canBuffer reports whether every bypass can be made to flush. Only root can call the harness.
func (p *Program) canBuffer(root *pkg) bool {
	for _, each := range p.packages {
		for _, s := range each.sources {
			if slices.ContainsFunc(s.bypasses, func(use bypass) bool { return each != root || use.safe == "" }) {
				return false
			}
		}
	}
	return true
}

// flushFirst makes each bypass safe, and keeps every line's number.
func flushFirst(source []byte, bypasses []bypass) []byte {
	var safe []byte
	done := 0
	for _, use := range bypasses {
		safe = append(append(safe, source[done:use.start]...), use.safe...)
		done = use.end
	}
	return append(safe, source[done:]...)
}
