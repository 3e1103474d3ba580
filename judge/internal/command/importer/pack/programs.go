package pack

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/title"
)

// Sources lists the files of a program that are in a language that the judge has.
func (p *Plan) Sources(program string) []string {
	python2 := p.IsPython2(program)
	return slices.DeleteFunc(p.Files(program), func(file string) bool {
		return !p.Languages.Knows(file) || python2 && path.Ext(file) == ".py"
	})
}

// IsPython2 reports whether a Python file of a program asks for Python 2 in its #! line.
func (p *Plan) IsPython2(program string) bool {
	return slices.ContainsFunc(p.Files(program), func(file string) bool {
		if path.Ext(file) != ".py" {
			return false
		}
		first, _, _ := strings.Cut(p.Peek(file), "\n")
		return strings.HasPrefix(first, "#!") && (strings.Contains(first, "python2") || strings.Contains(first, "pypy2"))
	})
}

// ChooseValidator reports whether a program should become the problem's validator, which is the first one that
// the judge can build. Any other is kept in original/, with a note. term is the format's word for a validator.
func (p *Plan) ChooseValidator(source, term string) bool {
	switch {
	case len(p.Sources(source)) == 0:
		p.Note("the judge has no language for the %s %s; kept in %s", term, path.Base(source), p.KeepAsOriginal(source))
	case p.Validator != "":
		p.Note("a problem has one validator, so %s is not run; kept in %s", path.Base(source), p.KeepAsOriginal(source))
	default:
		return true
	}
	return false
}

// AddTool puts a checker, interactor or validator in folder, and returns its path for problem.toml.
func (p *Plan) AddTool(source, folder string) string {
	if len(p.Sources(source)) == 0 {
		p.Note("%s is in a language that the judge does not have, so judging gives JE until you port it or add the language to problems/languages.toml", source)
	}
	if p.IsFolder(source) {
		return p.place(source, folder)
	}
	taken := func(target string) bool {
		return !p.Contents[target+path.Ext(source)].Missing() || !p.Contents[target+"/main.go"].Missing()
	}
	return p.place(source, UnusedName(path.Join(folder, cmp.Or(title.Portable(stem(source)), "tool")), taken))
}

// place plans to copy a program to target, and returns the path by which problem.toml can name it. For the target
// tools/a, x.cpp becomes tools/a.cpp. But x.go becomes tools/a/main.go, since a Go program needs a folder of its own.
func (p *Plan) place(source, target string) string {
	switch {
	case p.IsFolder(source):
		for _, file := range p.Files(source) {
			p.Contents[target+strings.TrimPrefix(file, source)] = p.Use(file)
		}
	case path.Ext(source) == ".go":
		p.Contents[target+"/main.go"] = p.Use(source)
	default:
		target += path.Ext(source)
		p.Contents[target] = p.Use(source)
	}
	return target
}

// stem returns "a" for "dir/a.cpp".
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// IsHeader reports whether a file's name marks it as a C or C++ header.
func IsHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, path.Ext(name))
}
