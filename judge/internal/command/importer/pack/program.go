package pack

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/title"
)

// Sources lists the files of a program that are in a language that the judge has.
func (p *Problem) Sources(program string) []string {
	return slices.DeleteFunc(p.Files(program), func(file string) bool { return !p.isSource(path.Base(file)) || p.isPython2(file) })
}

func (p *Problem) isPython2(file string) bool {
	if path.Ext(file) != ".py" {
		return false
	}
	first, _, _ := bytes.Cut(p.Peek(file), []byte("\n"))
	return bytes.HasPrefix(first, []byte("#!")) && (bytes.Contains(first, []byte("python2")) || bytes.Contains(first, []byte("pypy2")))
}

// Peek returns a source's text. One that cannot be read is reported when it is copied or built.
func (p *Problem) Peek(file string) []byte {
	used := p.used[file]
	content, _ := p.Text(file)
	p.used[file] = used
	return content
}

// AddTool places a checker, interactor or validator in folder, and returns its path for problem.toml.
func (p *Problem) AddTool(source, folder string) string {
	if len(p.Sources(source)) == 0 {
		p.Note("%s is in a language that the judge does not have, so judging gives JE until you port it or add the language to problems/languages.toml", source)
	}
	if p.IsFolder(source) {
		return p.place(source, folder)
	}
	taken := func(target string) bool {
		return !p.Placed[target+path.Ext(source)].Missing() || !p.Placed[target+"/main.go"].Missing()
	}
	return p.place(source, Free(path.Join(folder, cmp.Or(title.Portable(stem(source)), "tool")), taken))
}

// place puts a program at target, plus its extension if it is one file, and returns that path.
// A Go file gets a folder, as it must be alone in its package.
func (p *Problem) place(source, target string) string {
	switch {
	case p.IsFolder(source):
		for _, file := range p.Files(source) {
			p.Placed[target+strings.TrimPrefix(file, source)] = p.Take(file)
		}
	case path.Ext(source) == ".go":
		p.Placed[target+"/main.go"] = p.Take(source)
	default:
		target += path.Ext(source)
		p.Placed[target] = p.Take(source)
	}
	return target
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// IsHeader reports whether a file's name marks it as a C or C++ header.
func IsHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, path.Ext(name))
}
