// Package cbundle pastes a C or C++ program's own headers into it.
//
// It is no preprocessor: every #if stays, for the online judge's compiler to decide. Pasting a header at each #include
// of it would always be right, since its guard skips all copies but the first. For #pragma once, a guard is made up
// (source.go). The rest of the package only makes the file smaller, in two ways:
//
//   - A guarded header is not pasted where it has surely been compiled already (macros.go). One that was first met
//     under an #if may not have been, so it is pasted again.
//   - An #include that is unlikely to be compiled, such as one under #ifdef LOCAL, stays as it is (condition.go).
//     A wrong guess cannot change the program's meaning, because the bundle then does not compile.
package cbundle

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
)

// maxDepth is how deep includes may nest. It is GCC's limit too.
const maxDepth = 200

// Bundle is a program in one file.
type Bundle struct {
	File []byte
	// LeftOut names the program's headers that are only included where the online judge is unlikely to look.
	LeftOut []string
	// Probed names those for which a __has_include now holds. The user may have meant it to fail at the online judge.
	Probed []string
}

// Make returns the bundle of a program that compiles. An error says why it cannot be bundled.
// With whole, it also pastes the headers that are unlikely to be needed.
func Make(text *language.Text, whole bool) (Bundle, error) {
	p := &paster{
		text: text, sources: readSources(append([]*snapshot.File{text.Entry}, text.Others...)), macros: newMacros(),
		least: maybe, pasted: map[*source]bool{},
	}
	if whole {
		p.least = unlikely
	}
	if err := p.paste(p.byFile[text.Entry], 0); err != nil {
		return Bundle{}, err
	}
	bundle := Bundle{File: p.out.Bytes(), LeftOut: p.paths(p.passedOver, false), Probed: p.paths(p.probed, true)}
	if bytes.Equal(bundle.File, text.Entry.Data) {
		bundle.File = text.Written
	}
	return bundle, nil
}

// A paster writes the bundle from the top down.
type paster struct {
	text *language.Text
	sources
	macros *macros
	least  chance // that an #include must have of being compiled, for its header to be pasted

	out        bytes.Buffer
	work       int // the sizes of all the copies so far, added up
	repeats    int // how many of the files being pasted are skipped if an earlier copy was compiled
	pasted     map[*source]bool
	passedOver []*source
	probed     []*source
}

// paths names, once each, those of headers that were pasted, or else those that were not.
func (p *paster) paths(headers []*source, pasted bool) []string {
	var paths []string
	for _, header := range headers {
		if path := p.text.Path(header.File); p.pasted[header] == pasted && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// paste writes a file, with its headers in it.
func (p *paster) paste(s *source, depth int) error {
	if p.pasted[s] && (s.guard != "" || s.once != "") {
		p.repeats++
		defer func() { p.repeats-- }()
	}
	p.pasted[s], p.work = true, p.work+len(s.Data)
	if s.once != "" {
		fmt.Fprintf(&p.out, "#ifndef %s\n", s.once)
	}
	copied, outerBlocks := 0, len(p.macros.blocks)
	for i, d := range s.directives {
		p.out.Write(s.Data[copied:d.start])
		copied = d.end
		switch {
		case isPragmaOnce(d):
			fmt.Fprintf(&p.out, "#define %s", s.once)
			p.macros.define(s.once, true)
		case namesFile(d.name):
			if err := p.include(s, d, depth); err != nil {
				return err
			}
		default:
			line, d := p.answerHasInclude(s, d)
			p.out.Write(line)
			if !p.isOwnGuard(s, i) {
				p.follow(d, outerBlocks)
			}
		}
	}
	p.out.Write(s.Data[copied:])
	if s.once != "" {
		p.out.WriteString("\n#endif\n") // the file's last line may end in a backslash
	}
	return nil
}

// isOwnGuard reports whether directive i is the #ifndef or the #endif of a guard that nothing else defines.
// That is no block for macros to follow: whether this copy is compiled or an earlier one was, the same is sure after it.
func (p *paster) isOwnGuard(s *source, i int) bool {
	if s.guard == "" || p.definitions[s.guard] > 1 || p.fleeting[s.guard] {
		return false
	}
	return i == len(s.directives)-1 || i == slices.IndexFunc(s.directives, opensBlock)
}

// follow tells p.macros of a directive. A file cannot close the blocks of those that include it.
func (p *paster) follow(d directive, outerBlocks int) {
	missing := missingMacro(d)
	if p.fleeting[missing] {
		missing = ""
	}
	switch inBlock := len(p.macros.blocks) > outerBlocks; {
	case d.name == "define":
		p.macros.define(d.arg(0), !p.fleeting[d.arg(0)])
	case opensBlock(d):
		p.macros.open()
		p.macros.enter(conditionOf(d), missing)
	case startsNextBranch(d) && inBlock:
		p.macros.enter(conditionOf(d), missing)
	case d.name == "endif" && inBlock:
		p.macros.close(p.repeats == 0) // an earlier copy may have taken another branch
	}
}

// include writes what stands in the bundle for a directive that names a file: that file, nothing, or the directive.
func (p *paster) include(from *source, d directive, depth int) error {
	refuse := func(format string, args ...any) error {
		return fmt.Errorf("%s:%d: %s", p.text.Path(from.File), from.line(d), fmt.Sprintf(format, args...))
	}
	name, _ := headerName(d.arg(0))
	header, isNeeded := p.header(from, d.arg(0)), p.macros.reach >= p.least
	switch {
	case header == nil && isNeeded && filepath.IsAbs(name):
		return refuse("the online judge will not have %s; add its folder to include in problems/languages.toml", name)
	case header == nil:
	case d.name != "include" && isNeeded:
		return refuse("#%s of %s cannot be bundled; use #include", d.name, name)
	case d.name == "include" && (p.macros.sure[header.guard] || p.macros.sure[header.once]):
		return nil
	case !isNeeded:
		if p.macros.reach != never {
			p.passedOver = append(p.passedOver, header)
		}
	case depth == maxDepth:
		return refuse("%s includes itself, so pasting it would never end; give it an include guard, or write #include __FILE__", name)
	case p.work+len(header.Data) > snapshot.MaxFileSize:
		return refuse("%s makes the bundle larger than %d MiB, the limit; give the headers include guards", name, snapshot.MaxFileSize>>20)
	default:
		return p.paste(header, depth+1)
	}
	p.out.Write(from.Data[d.start:d.end])
	return nil
}

// header returns the program's own file that a token such as "a.h" names, or nil.
func (p *paster) header(from *source, text string) *source {
	name, isQuoted := headerName(text)
	if name == "" {
		return nil
	}
	return p.byFile[p.text.Header(from.File, name, isQuoted)]
}

// answerHasInclude returns a directive and its text, with 1 in place of each __has_include of one of the
// program's own headers. The online judge would answer 0, since it does not have the file.
func (p *paster) answerHasInclude(s *source, d directive) (line []byte, answered directive) {
	copied, args := d.start, d.args
	d.args = nil
	for len(args) > 0 {
		if len(args) < 4 || args[0].text != hasInclude || args[1].text != "(" || args[3].text != ")" || p.header(s, args[2].text) == nil {
			d.args, args = append(d.args, args[0]), args[1:]
			continue
		}
		line = append(append(line, s.Data[copied:args[0].start]...), "(1)"...)
		copied, p.probed = args[3].end, append(p.probed, p.header(s, args[2].text))
		d.args, args = append(d.args, token{text: "1"}), args[4:]
	}
	return append(line, s.Data[copied:d.end]...), d
}
