package harness

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/problem/scaffold"
	"cpjudge/judge/internal/problem/workspace"
)

// errNoReference is wrapped by the error for a problem with no reference solution.
var errNoReference = errors.New("no reference solution")

// errSeveralReferences is wrapped by the error for a problem with more than one solve.EXT to choose from.
var errSeveralReferences = errors.New("only one can be its reference")

const stillStub = "is still the stub that the judge wrote"

// StubError is the error for a problem whose only candidate for the reference is an untouched stub or template.
type StubError struct {
	problem string
	File    string
	Source  build.Source
}

func (e *StubError) Error() string {
	return fmt.Sprintf("%s has %v: %s %s; write the solution there, or set reference in problem.toml", e.problem, errNoReference, e.File, stillStub)
}

func (e *StubError) Unwrap() error { return errNoReference }

// SourcesIn lists the sources at the top of a problem's folder, other than Go's tests. Some may be in no known language.
func (h *Harness) SourcesIn(p *workspace.Problem) []string {
	entries, _ := os.ReadDir(p.Dir) // a folder that cannot be listed offers no source
	var paths []string
	for _, entry := range entries {
		name := entry.Name()
		if h.Languages.LooksLikeSource(name) && !fspath.Ignored(name) && !strings.HasSuffix(name, "_test.go") && !fspath.IsDir(p.Path(name)) {
			paths = append(paths, p.Path(name))
		}
	}
	return paths
}

// locateReference prefers solve.go, then the reference that problem.toml names, then solve.EXT, then any Go in the
// problem's folder. An untouched stub solves nothing, so it is never the reference.
func (h *Harness) locateReference(p *workspace.Problem) (build.Source, error) {
	if p.Dir == "" {
		return build.Source{}, fmt.Errorf("a folder of cases has %w; name a program with -s", errNoReference)
	}
	sources, solveGo, goPackage := h.SourcesIn(p), p.Path(workspace.SolveFile), build.Source{Path: p.Dir}
	hasSolveGo := slices.Contains(sources, solveGo)
	switch {
	case hasSolveGo && !scaffold.IsStub(solveGo, h.Languages):
		return goPackage, nil
	case p.Reference != "":
		return h.LocateSetting(p, "reference", p.Reference)
	}
	others := slices.DeleteFunc(slices.Clone(sources), func(path string) bool {
		return !workspace.IsSolveFile(path) || path == solveGo || !h.Languages.Knows(path)
	})
	written := slices.DeleteFunc(slices.Clone(others), func(path string) bool { return scaffold.IsStub(path, h.Languages) })
	switch {
	case len(written) == 1:
		return build.Source{Path: written[0]}, nil
	case len(written) > 1:
		return build.Source{}, severalReferences(p, written)
	case len(others) == 1:
		return build.Source{}, &StubError{p.Name, others[0], build.Source{Path: others[0]}}
	case len(others) > 1:
		return build.Source{}, severalReferences(p, others)
	case hasSolveGo:
		return build.Source{}, &StubError{p.Name, solveGo, goPackage}
	case slices.ContainsFunc(sources, isGo):
		return goPackage, nil
	}
	return build.Source{}, fmt.Errorf("%s has %w; write %s (or solve.cpp, solve.py and so on), set reference in problem.toml, or name a program with -s",
		p.Name, errNoReference, solveGo)
}

func isGo(path string) bool { return filepath.Ext(path) == filepath.Ext(workspace.SolveFile) }

func severalReferences(p *workspace.Problem, paths []string) error {
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return fmt.Errorf("%s has %s, and %w; keep one and move the rest to solutions/, or name one with -s",
		p.Name, strings.Join(names, " and "), errSeveralReferences)
}

// SolveFile returns the problem's solve.EXT that is its reference, or will be once it is written. Otherwise it returns "".
func (h *Harness) SolveFile(p *workspace.Problem) string {
	source, err := h.locateReference(p)
	if stub, ok := errors.AsType[*StubError](err); ok {
		return stub.File
	}
	if source.Path == p.Dir {
		source.Path = p.Path(workspace.SolveFile)
	}
	if !slices.Contains(h.SourcesIn(p), source.Path) {
		return ""
	}
	return source.Path
}
