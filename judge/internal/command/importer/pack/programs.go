package pack

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

const maxSolutions = 1000

// Sources lists the files of a program that are in a language that the judge has.
func (p *Plan) Sources(program string) []string {
	return slices.DeleteFunc(p.Files(program), func(file string) bool { return !p.languages.Knows(path.Base(file)) || p.isPython2(file) })
}

// isPython2 reports whether a Python file asks for Python 2 in its #! line.
func (p *Plan) isPython2(file string) bool {
	if path.Ext(file) != ".py" {
		return false
	}
	first, _, _ := strings.Cut(p.Peek(file), "\n")
	return strings.HasPrefix(first, "#!") && (strings.Contains(first, "python2") || strings.Contains(first, "pypy2"))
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

// Solution is one of the authors' programs.
type Solution struct {
	Source string // a file or folder of the package
	Name   string // its entry of solutions/, set by AddSolutions
	Label  string // such as "wa"; it is added to Name if another solution has the same name

	// The authors ask that at least one case gets a Declared verdict.
	// Tolerated are the other failures that they allow on the remaining cases.
	Declared, Tolerated []verdict.Verdict

	Main    bool // it is the authors' model solution
	Python2 bool // the package says that it is in Python 2, which the judge does not have
	Untimed bool // it is left out when the time limit is derived
}

// MustPass reports whether the solution must pass every case.
func (s Solution) MustPass() bool { return slices.Equal(s.Declared, []verdict.Verdict{verdict.AC}) }

// AnyFailure lists the verdicts allowed to a solution that must fail, in no particular way.
func AnyFailure() []verdict.Verdict {
	return []verdict.Verdict{verdict.WA, verdict.TLE, verdict.RE, verdict.MLE, verdict.OLE}
}

// AnyVerdict lists the verdicts allowed to a solution that may pass or fail.
func AnyVerdict() []verdict.Verdict { return append([]verdict.Verdict{verdict.AC}, AnyFailure()...) }

// AddSolutions puts the solutions that the judge can run in solutions/ and the rest in original/,
// and chooses the reference.
func (p *Plan) AddSolutions(solutions []Solution) {
	if len(solutions) > maxSolutions {
		p.Refuse("it has more than %d solutions; remove some", maxSolutions)
		return
	}
	var unsupported []string
	for _, s := range solutions {
		if s.Python2 || len(p.Sources(s.Source)) == 0 {
			p.KeepAsOriginal(s.Source)
			unsupported = append(unsupported, s.Source)
		} else {
			p.Solutions = append(p.Solutions, s)
		}
	}
	if len(unsupported) > 0 {
		p.Note("not judged, since problems/languages.toml lacks the language; kept in %s/:\n    %s", originalFolder, strings.Join(unsupported, "\n    "))
	}
	p.nameSolutions()
	imported := p.importedNames()
	for _, s := range p.Solutions {
		target := path.Join(workspace.SolutionsFolder, s.Name)
		if imported[s.Name] && p.IsFile(s.Source) && path.Ext(s.Source) != ".go" {
			target += "/main" // a solution heapq.py would otherwise be what another one gets from "import heapq"
		}
		p.place(s.Source, target)
		p.Expect[s.Name] = s.Declared
	}
	p.Reference = p.reference()
}

// nameSolutions gives each solution a name of its own. Those whose files have the same name get a suffix:
// the label if their labels differ, as in sol-wa, and the extension if they do not, as in sol-py.
func (p *Plan) nameSolutions() {
	taken := NameSet{"ref": true} // commands take "ref" to mean the reference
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
		p.Solutions[i].Name = taken.Add(name)
	}
}

// importedNames returns the words in the solutions' import statements.
func (p *Plan) importedNames() map[string]bool {
	names := map[string]bool{}
	for _, s := range p.Solutions {
		for line := range strings.Lines(p.Peek(s.Source)) {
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

// reference returns the name of the accepted solution to use as the reference, or "" if there is none.
// It prefers the authors' model solution, and then a language that is likely to be fast.
func (p *Plan) reference() string {
	isMain := func(s Solution) bool { return s.MustPass() && s.Main }
	isFast := func(s Solution) bool { return s.MustPass() && p.languages.IsNative(s.Source) }
	for _, suits := range []func(Solution) bool{isMain, isFast, Solution.MustPass} {
		if i := slices.IndexFunc(p.Solutions, suits); i >= 0 {
			return p.Solutions[i].Name
		}
	}
	return ""
}
