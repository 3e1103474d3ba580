package harness

import (
	"fmt"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/problem/scaffold"
	"cpjudge/judge/internal/problem/workspace"
)

// This file finds the sources in a problem's folder that the user may take for the reference, but that nothing uses.

const maxListedSources = 4

// IgnoredWarnings says which sources at the top of a problem's folder belong to none of its programs, and what to do.
func (h *Harness) IgnoredWarnings(p *workspace.Problem) []string {
	solves, rest := h.ignoredWarnings(p)
	return append(solves, rest...)
}

// ignoredWarnings is IgnoredWarnings, with those about a solve.EXT apart from the rest.
func (h *Harness) ignoredWarnings(p *workspace.Problem) (solves, rest []string) {
	own := h.OwnPrograms(p)
	if own.Undecided != nil || own.Reference != nil && own.Reference.Missing != nil {
		return nil, nil // that error says what to do first
	}
	var others []string
	for _, path := range h.ignoredSources(p, own) {
		if workspace.IsSolveFile(path) {
			solves = append(solves, path+" is ignored: "+h.whyNotReference(p, path))
		} else {
			others = append(others, path)
		}
	}
	switch {
	case len(others) == 0:
	case own.Reference == nil && len(others) == 1:
		rest = []string{fmt.Sprintf("%s is ignored; rename it to %s to make it the reference, or judge it with -s",
			others[0], workspace.SolveStem+filepath.Ext(others[0]))}
	case own.Reference == nil:
		rest = []string{text.ListFew(others, maxListedSources) + " are ignored; rename one to solve.EXT to make it the reference, or judge it with -s"}
	case len(others) == 1:
		rest = []string{others[0] + " is ignored, as it is no part of the reference; judge it with -s, or move it to solutions/ or tools/"}
	default:
		rest = []string{text.ListFew(others, maxListedSources) + " are ignored, as they are no part of the reference; judge one with -s, or move them to solutions/ or tools/"}
	}
	return solves, rest
}

func (h *Harness) ignoredSources(p *workspace.Problem, own OwnPrograms) []string {
	var programs []build.Source
	for _, program := range append([]*OwnProgram{own.Reference, own.Oracle, own.Checker, own.Interactor, own.Validator, own.Generator}, own.Planned...) {
		if program != nil {
			programs = append(programs, program.Source)
		}
	}
	if own.Stub != nil {
		programs = append(programs, own.Stub.Source)
	}
	ignored := slices.DeleteFunc(h.SourcesIn(p), func(path string) bool {
		isProgram := slices.ContainsFunc(programs, func(s build.Source) bool { return s.Path == path || s.Path == p.Dir && isGo(path) })
		// The stub in Go is what every problem has by default, so it tells nothing of what the user wants.
		isDefault := path == p.Path(workspace.SolveFile) && scaffold.IsStub(path, h.Languages)
		// A script in a language that the judge lacks is hardly meant for it, unless it has the reference's name.
		return isProgram || isDefault || !h.Languages.Knows(path) && !workspace.IsSolveFile(path)
	})
	for i := 0; i < len(programs) && len(ignored) > 0; i++ {
		used, _ := h.Builder.Files(programs[i]) // building reports the same error
		ignored = slices.DeleteFunc(ignored, func(path string) bool { return slices.Contains(used, path) })
	}
	return ignored
}

// whyNotReference gives the cause and the remedy for a solve.EXT that is ignored.
func (h *Harness) whyNotReference(p *workspace.Problem, path string) string {
	inUse := h.SolveFile(p)
	switch {
	case !h.Languages.Knows(path):
		return "no language has its extension; add one to " + h.Workspace.LanguagesFile()
	case inUse == "" && p.Reference != "":
		return fmt.Sprintf("problem.toml has reference = %q; remove that line to make this file the reference, or judge it with -s", p.Reference)
	case scaffold.IsStub(path, h.Languages):
		return fmt.Sprintf("it is still a stub, and %s is the reference; remove the one that you do not want", filepath.Base(inUse))
	}
	return "solve.go is the reference; move one of the two to solutions/, or judge this file with -s"
}
