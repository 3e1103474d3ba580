package pack

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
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
		p.Note("not judged, since problems/languages.toml lacks the language; kept in %s/:\n    %s", originalFolder, strings.Join(foreign, "\n    "))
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
