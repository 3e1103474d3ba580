package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/title"
	"cpjudge/judge/internal/verdict"
	"cpjudge/judge/internal/workspace"
)

const maxSolutions = 1000

// Solution is one of the authors' programs.
type Solution struct {
	Source string // a file or folder of the package
	Name   string // its entry of solutions/, set by AddSolutions
	Label  string // tells it from others of the same name

	// Declared are the verdicts that its authors ask for, on at least one case.
	// Tolerated are other failures that they allow on the rest.
	Declared, Tolerated []verdict.Verdict

	Main    bool // the authors' model solution
	Foreign bool // its language is not the one that its extension suggests
	Untimed bool // it has no say in the time limit
}

// Accepted reports whether the solution must pass every case.
func (s Solution) Accepted() bool { return slices.Equal(s.Declared, []verdict.Verdict{verdict.AC}) }

// Failures lists the verdicts of a solution that fails in any way.
func Failures() []verdict.Verdict {
	return []verdict.Verdict{verdict.WA, verdict.TLE, verdict.RE, verdict.MLE, verdict.OLE}
}

// Anything lists the verdicts of a solution of which nothing is asked.
func Anything() []verdict.Verdict { return append([]verdict.Verdict{verdict.AC}, Failures()...) }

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

// AddSolutions names and places the solutions that the judge can run, and picks the reference.
func (p *Problem) AddSolutions(solutions []Solution) error {
	if len(solutions) > maxSolutions {
		return fmt.Errorf("it has more than %d solutions; remove some", maxSolutions)
	}
	var foreign []string
	for _, s := range solutions {
		if s.Foreign || len(p.Sources(s.Source)) == 0 {
			p.SetAside(s.Source)
			foreign = append(foreign, s.Source)
		} else {
			p.Solutions = append(p.Solutions, s)
		}
	}
	if len(foreign) > 0 {
		p.Note("not judged, since problems/languages.toml lacks the language; kept in %s/:\n    %s", OriginalFolder, strings.Join(foreign, "\n    "))
	}
	p.nameSolutions()
	imported := p.importedNames()
	for _, s := range p.Solutions {
		target := path.Join(workspace.SolutionsFolder, s.Name)
		if imported[s.Name] && p.IsFile(s.Source) && path.Ext(s.Source) != ".go" {
			target += "/main" // where it cannot be taken for the module of that name
		}
		p.place(s.Source, target)
		p.Expect[s.Name] = s.Declared
	}
	p.Reference = p.reference()
	return nil
}

// nameSolutions tells namesakes apart by their label, their extension, or both.
func (p *Problem) nameSolutions() {
	taken := map[string]bool{"ref": true}
	for i, s := range p.Solutions {
		name, extension := cmp.Or(title.Portable(stem(s.Source)), "solution"), title.Slug(path.Ext(s.Source))
		var byLabel, byExtension bool
		for j, other := range p.Solutions {
			if i != j && strings.EqualFold(stem(other.Source), stem(s.Source)) {
				byLabel = byLabel || other.Label != s.Label
				byExtension = byExtension || other.Label == s.Label
			}
		}
		if byLabel {
			name += "-" + title.Portable(s.Label)
		}
		if byExtension && extension != "" {
			name += "-" + extension
		}
		name = Free(name, func(name string) bool { return taken[strings.ToLower(name)] })
		p.Solutions[i].Name, taken[strings.ToLower(name)] = name, true
	}
}

// importedNames returns the words in the solutions' import statements.
func (p *Problem) importedNames() map[string]bool {
	names := map[string]bool{}
	for _, s := range p.Solutions {
		for line := range strings.Lines(string(p.Peek(s.Source))) {
			words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n,.;", r) })
			if len(words) > 0 && (words[0] == "import" || words[0] == "from") {
				for _, word := range words[1:] {
					names[word] = true
				}
			}
		}
	}
	return names
}

// reference prefers the authors' own choice, and then a language that is likely to be fast.
func (p *Problem) reference() string {
	accepted := slices.DeleteFunc(slices.Clone(p.Solutions), func(s Solution) bool { return !s.Accepted() })
	if len(accepted) == 0 {
		return ""
	}
	rank := func(s Solution) int {
		switch {
		case s.Main:
			return 0
		case slices.Contains([]string{".cpp", ".cc", ".c", ".go", ".rs"}, path.Ext(s.Source)):
			return 1
		}
		return 2
	}
	return slices.MinFunc(accepted, func(a, b Solution) int { return cmp.Compare(rank(a), rank(b)) }).Name
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// IsHeader reports whether a file's name marks it as a C or C++ header.
func IsHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, path.Ext(name))
}
