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

	// A derived time limit must let the solution finish every case of each set in MustFinish,
	// and should stop it on some case of each set in MustTimeOut.
	MustFinish, MustTimeOut []CaseSet
}

// CaseSet reports whether the case of this name is in the set.
type CaseSet func(name string) bool

// MustPass reports whether the solution must pass every case.
func (s Solution) MustPass() bool { return slices.Equal(s.Declared, []verdict.Verdict{verdict.AC}) }

// AnyFailure lists the verdicts allowed to a solution that must fail, in no particular way.
func AnyFailure() []verdict.Verdict {
	return []verdict.Verdict{verdict.WA, verdict.TLE, verdict.RE, verdict.MLE, verdict.OLE}
}

// AnyVerdict lists the verdicts allowed to a solution that may pass or fail.
func AnyVerdict() []verdict.Verdict { return append([]verdict.Verdict{verdict.AC}, AnyFailure()...) }

// CheckSolutionCount refuses a package that has too many solutions.
func (p *Plan) CheckSolutionCount(count int) {
	if count > maxSolutions {
		p.Refuse("it has more than %d solutions; remove some", maxSolutions)
	}
}

// AddSolutions puts the solutions that the judge can run in solutions/ and the rest in original/.
// The first of the ReferenceCandidates is the reference, until a trial shows that it fails.
func (p *Plan) AddSolutions(solutions []Solution) {
	p.CheckSolutionCount(len(solutions))
	if p.Refusal != nil {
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
		p.Expect[s.Name] = workspace.Expectation{Overall: s.Declared}
	}
	if accepted := p.ReferenceCandidates(); len(accepted) > 0 {
		p.Reference = accepted[0].Name
	}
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

// ReferenceCandidates lists the accepted solutions, the most suitable reference first.
// That is the authors' model solution, and then one in a language that is likely to be fast.
func (p *Plan) ReferenceCandidates() []Solution {
	var model, fast, rest []Solution
	for _, s := range p.Solutions {
		switch {
		case !s.MustPass():
		case s.Main:
			model = append(model, s)
		case p.Languages.IsNative(s.Source):
			fast = append(fast, s)
		default:
			rest = append(rest, s)
		}
	}
	return slices.Concat(model, fast, rest)
}
