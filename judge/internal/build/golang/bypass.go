package golang

import (
	"go/token"
	"slices"
)

// A bypass is a name like fmt.Println or os.Exit, by which a program gets around
// the buffer that Solve writes to. The zero bypass stands for any such use.
type bypass struct {
	qualifier  string
	start, end int
	flusher    string // the harness's function that makes it safe; empty if none can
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
	switch f.aliases[use.qualifier] + "." + tokens[2].text {
	case "fmt.Print", "fmt.Println", "fmt.Scan", "fmt.Scanln":
		use.flusher = "judgeFlushed"
	case "fmt.Printf", "fmt.Scanf":
		use.flusher = "judgeFlushedf"
	case "os.Exit", "syscall.Exit":
		if tokens[4].kind == token.INT && tokens[4].text != "0" {
			return // the output of a failure does not matter
		}
		use.flusher = "judgeFlushedExit"
	case "os.Stdin", "os.Stdout", "syscall.Write":
	default:
		return
	}
	f.found = append(f.found, use)
}

func (f *bypassFinder) result() []bypass {
	for i, use := range f.found {
		if f.ambiguous[use.qualifier] {
			f.found[i].flusher = ""
		}
	}
	return f.found
}

// canBuffer reports whether every bypass can be made to flush. Only root can call the harness.
func (p *Program) canBuffer(root *pkg) bool {
	for _, each := range p.packages {
		for _, s := range each.sources {
			if slices.ContainsFunc(s.bypasses, func(use bypass) bool { return each != root || use.flusher == "" }) {
				return false
			}
		}
	}
	return true
}

// flushFirst wraps each bypass in its flusher, and keeps every line's number.
func flushFirst(source []byte, bypasses []bypass) []byte {
	var wrapped []byte
	done := 0
	for _, use := range bypasses {
		wrapped = append(append(wrapped, source[done:use.start]...), use.flusher+"("...)
		wrapped = append(append(wrapped, source[use.start:use.end]...), ')')
		done = use.end
	}
	return append(wrapped, source[done:]...)
}
