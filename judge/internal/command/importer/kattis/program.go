package kattis

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/problem/casefile"
)

const (
	includeFolder = "include"
	maxCodeBytes  = 16 << 20 // the judge builds no larger program
)

// buildKeys are the keys of submissions.yaml that say how to build a submission. Either may be empty.
type buildKeys struct{ Language, Entrypoint string }

// program is a submission or a validator while it is rearranged for the judge.
type program struct {
	source   string // the file or folder of the package
	language language
	// extension is one by which the judge knows the language. It is "" if the judge lacks the language.
	extension string
	// files gives, for each path in the program's folder, the file of the package that goes there.
	files map[string]string
	// launcher, unless it is empty, is a new source that starts the program; see launchedFolder.
	launcher string
}

// adaptTool rearranges a validator in the tree, so that the judge builds it as the format would.
func (r *reader) adaptTool(source string) {
	p := r.newProgram(source, "")
	if p.extension == "" {
		return
	}
	r.renameSources(p)
	if !r.hasScripts(source) { // if it has, they choose among its sources
		r.setAsideOtherLanguages(p)
		r.setEntryPoint(p, "")
	}
	r.replace(p)
}

// adaptSubmission is adaptTool for a submission, which also gets the files of include/.
func (r *reader) adaptSubmission(source string, stated buildKeys) {
	p := r.newProgram(source, stated.Language)
	if p.extension == "" {
		return
	}
	for _, folder := range []string{"default", p.language.base, p.language.code} {
		if folder != "" {
			maps.Copy(p.files, r.filesOf(path.Join(includeFolder, folder)))
		}
	}
	r.renameSources(p)
	r.setAsideOtherLanguages(p)
	r.setEntryPoint(p, stated.Entrypoint)
	r.replace(p)
}

// newProgram finds a program's files and its language. code is the language that the package states, or "".
func (r *reader) newProgram(source, code string) *program {
	p := &program{source: source, files: r.filesOf(source)}
	names := p.names()
	apparent := languageOf(names)
	if code == "" && apparent.code == python3 && r.IsPython2(source) {
		code = python2
	}
	p.language = languageCalled(cmp.Or(code, apparent.code))
	if i := slices.IndexFunc(p.language.extensions, r.Languages.Knows); i >= 0 {
		p.extension = p.language.extensions[i]
	}
	switch {
	case p.extension == "" && code != "" && code != python2 && len(r.Sources(source)) > 0:
		r.Note("the judge has no language %s, so the extension of %s decides how it is built", code, source)
	case p.language.base != "":
		r.Note("%s is in %s, but is built as plain %s; add the library in problems/languages.toml if it needs that", source, code, p.language.base)
	}
	// The language that is stated holds even for sources whose names suggest another, or none.
	if len(p.sources()) == 0 {
		for _, name := range names {
			if apparent.isSource(name) || len(names) == 1 {
				p.rename(name, withExtension(name, p.extension))
			}
		}
	}
	return p
}

// filesOf returns the files of a program or of a folder of include/, by their paths in it.
func (r *reader) filesOf(source string) map[string]string {
	if r.IsFile(source) {
		return map[string]string{path.Base(source): source}
	}
	files := map[string]string{}
	for _, file := range r.Files(source) {
		if inside := strings.TrimPrefix(file, source); !strings.Contains(inside, "/-") { // the format ignores such names
			files[inside[1:]] = file
		}
	}
	return files
}

func (p *program) names() []string { return slices.Sorted(maps.Keys(p.files)) }

func (p *program) sources() []string { return p.language.sourcesAmong(p.names()) }

// rename gives a file another path in the program, unless that path is taken.
func (p *program) rename(from, to string) {
	if p.files[to] == "" {
		p.files[to] = p.files[from]
		delete(p.files, from)
	}
}

func withExtension(name, extension string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + extension
}

// renameSources gives each source an extension that the judge knows: a.py3 becomes a.py.
func (r *reader) renameSources(p *program) {
	for _, name := range p.sources() {
		if !r.Languages.Knows(name) {
			p.rename(name, withExtension(name, p.extension))
		}
	}
}

// setAsideOtherLanguages takes out the files that the judge might mistake for the program, such as a gen.py beside
// C++ sources. A file stays if a source names it, as in an #include.
func (r *reader) setAsideOtherLanguages(p *program) {
	own, code := r.Languages.Of(p.extension), r.codeOf(p)
	for _, name := range p.names() {
		other := r.Languages.Of(name)
		if other != nil && other != own && !p.language.isSource(name) && !strings.Contains(code, path.Base(name)) {
			r.setAside(p, name)
		}
	}
}

// codeOf returns the text of a program's sources, one after another, up to about maxCodeBytes.
func (r *reader) codeOf(p *program) string {
	var code strings.Builder
	for _, name := range p.sources() {
		if code.Len() < maxCodeBytes {
			code.WriteString(r.Peek(p.files[name]))
		}
	}
	return code.String()
}

func (r *reader) setAside(p *program, name string) {
	r.Note("%s is not part of the program %s; kept in %s", name, p.source, r.KeepAsOriginal(p.files[name]))
	delete(p.files, name)
}

// replace puts the rearranged program in the tree, in place of the package's. One that has not changed is left alone.
func (r *reader) replace(p *program) {
	unchanged := len(p.files) == len(r.Files(p.source)) && maps.Equal(p.files, r.filesOf(p.source))
	if unchanged && p.launcher == "" {
		return
	}
	contents, folder := map[string]casefile.Data{}, "."
	if p.launcher != "" {
		contents["main"+p.extension], folder = casefile.Bytes([]byte(p.launcher)), launchedFolder
	}
	for name, file := range p.files {
		contents[path.Join(folder, name)] = r.Use(file)
	}
	r.ReplaceByFolder(p.source, contents)
}
