package harness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/problem/revision"
	"cpjudge/judge/internal/problem/workspace"
)

// The ways to name a program that are not a path or an entry of solutions/.
const (
	Ref            = "ref"  // the problem's reference solution
	RevisionPrefix = "git:" // followed by a git revision: the reference as it was then
)

// Locate finds the program that the user named: ref, git:REV, an entry of solutions/, or a path.
func (h *Harness) Locate(ctx context.Context, p *workspace.Problem, name string) (build.Source, error) {
	if name == Ref {
		// The command may use the folder's other sources, as with --oracle brute.cpp, so only a solve.EXT is warned of.
		solves, _ := h.ignoredWarnings(p)
		h.WarnAll(solves)
		return h.locateReference(p)
	}
	if rev, ok := strings.CutPrefix(name, RevisionPrefix); ok {
		source, err := h.locateReferenceAt(ctx, p, rev)
		if err != nil {
			return source, fmt.Errorf("%s: %w", name, err)
		}
		return source, nil
	}
	path, names, err := h.findSolution(p, name)
	if path != "" || err != nil {
		return build.Source{Path: path}, err
	}
	switch _, err := os.Stat(name); {
	case errors.Is(err, fs.ErrNotExist) && len(names) > 0 && !strings.ContainsAny(name, `/\.`):
		return build.Source{}, fmt.Errorf("%s has no solution %q, and there is no such file; %s", p.Name, name, suggest.Remedy(name, append(names, Ref)))
	case err != nil:
		return build.Source{}, fmt.Errorf("cannot read the program %s: %w; give a source file, a folder or an entry of solutions/", name, fspath.Cause(err))
	}
	path, err = filepath.Abs(name)
	return build.Source{Path: path}, err
}

// LocateOrStub is Locate for a program whose answers nobody relies on. If the problem has
// only a stub in place of its reference, that is the program, and the user is warned.
func (h *Harness) LocateOrStub(ctx context.Context, p *workspace.Problem, name string) (build.Source, error) {
	if name != Ref {
		return h.Locate(ctx, p, name)
	}
	h.WarnAll(h.IgnoredWarnings(p))
	source, err := h.locateReference(p)
	if stub, ok := errors.AsType[*StubError](err); ok {
		h.Warn(fmt.Sprintf("%s %s; write the solution there", stub.File, stillStub))
		return stub.Source, nil
	}
	return source, err
}

// LocateSetting finds the entry of solutions/ that a key of problem.toml names.
func (h *Harness) LocateSetting(p *workspace.Problem, key, name string) (build.Source, error) {
	path, names, err := h.findSolution(p, name)
	if path == "" && err == nil {
		err = p.SettingError(key, "%s = %q is not an entry of solutions/; %s", key, name, suggest.Remedy(name, names))
	}
	return build.Source{Path: path}, err
}

// findSolution returns the path of an entry of solutions/, or else "" and the names of those that exist.
func (h *Harness) findSolution(p *workspace.Problem, name string) (path string, names []string, err error) {
	solutions, err := p.Solutions(h.Languages)
	for _, solution := range solutions {
		if solution.Name == name {
			return solution.Path, nil, nil
		}
		names = append(names, solution.Name)
	}
	return "", names, err
}

// locateReferenceAt finds the reference solution as it was at a git revision.
func (h *Harness) locateReferenceAt(ctx context.Context, p *workspace.Problem, rev string) (build.Source, error) {
	if p.Dir == "" {
		return build.Source{}, errors.New("a folder of cases has no history; name a problem, or a program by its path")
	}
	current := revision.Workspace{Root: h.Workspace.Root, Cases: filepath.Base(h.Workspace.CasesDir()), CacheDir: h.CacheDir}
	root, err := current.At(ctx, rev)
	if err != nil {
		return build.Source{}, err
	}
	old := &workspace.Problem{Name: p.Name, Dir: filepath.Join(root, filepath.Base(h.Workspace.ProblemsDir()), p.Name)}
	if _, err := os.Stat(old.Dir); err != nil {
		return build.Source{}, fmt.Errorf("that commit has no problem %s; commit it first, or name a later revision", p.Name)
	}
	_ = old.ReadSettings() // only the key `reference` matters here, so a mistake in another is no obstacle
	source, err := h.locateReference(old)
	if stub, ok := errors.AsType[*StubError](err); ok {
		err = fmt.Errorf("in that commit %s has no reference solution, as %s %s; name a later revision", p.Name, filepath.Base(stub.File), stillStub)
	} else if errors.Is(err, errNoReference) {
		err = fmt.Errorf("in that commit %s has no reference solution; name a later revision", p.Name)
	}
	return source, err
}
