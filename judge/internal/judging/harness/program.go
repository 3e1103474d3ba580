package harness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/workspace"
)

// Ref is the name of a problem's reference solution.
const Ref = "ref"

// ErrNoReference is wrapped by the error for a problem with no reference solution.
var ErrNoReference = errors.New("no reference solution")

// Entries lists the entries of the problem's solutions/.
func (p *Problem) Entries() ([]workspace.Solution, error) {
	return p.Solutions(p.Languages.Knows)
}

// Source finds the program that name spells: ref, git:REV, an entry of solutions/, or a path.
func (p *Problem) Source(ctx context.Context, name string) (build.Source, error) {
	if name == Ref {
		return p.reference()
	}
	if rev, ok := strings.CutPrefix(name, RevisionPrefix); ok {
		source, err := p.referenceAt(ctx, rev)
		if err != nil {
			return source, fmt.Errorf("%s: %w", name, err)
		}
		return source, nil
	}
	path, names, err := p.entry(name)
	if path != "" || err != nil {
		return build.Source{Path: path}, err
	}
	switch _, err := os.Stat(name); {
	case errors.Is(err, fs.ErrNotExist) && len(names) > 0 && !strings.ContainsAny(name, `/\.`):
		return build.Source{}, fmt.Errorf("%s has no solution %q, and there is no such file; %s", p.Name, name, suggest.Remedy(name, append(names, Ref)))
	case err != nil:
		return build.Source{}, fmt.Errorf("cannot read the program %s: %w; give a source file, a folder or an entry of solutions/", name, errors.Unwrap(err))
	}
	path, err = filepath.Abs(name)
	return build.Source{Path: path}, err
}

// entry returns the path of an entry of solutions/, or "" and the names of those that exist.
func (p *Problem) entry(name string) (path string, names []string, err error) {
	entries, err := p.Entries()
	for _, entry := range entries {
		if entry.Name == name {
			return entry.Path, nil, nil
		}
		names = append(names, entry.Name)
	}
	return "", names, err
}

// Named returns the entry of solutions/ that a key of problem.toml names.
func (p *Problem) Named(key, name string) (build.Source, error) {
	path, names, err := p.entry(name)
	if path == "" && err == nil {
		err = p.SettingError(key, "%s = %q is not an entry of solutions/; %s", key, name, suggest.Remedy(name, names))
	}
	return build.Source{Path: path}, err
}

func (p *Problem) reference() (build.Source, error) {
	if p.Dir == "" {
		return build.Source{}, fmt.Errorf("a folder of cases has %w; name a program with -s or a command with -c", ErrNoReference)
	}
	if _, err := os.Stat(filepath.Join(p.Dir, "solve.go")); err == nil {
		return build.Source{Path: p.Dir}, nil
	}
	if p.Reference != "" {
		return p.Named("reference", p.Reference)
	}
	files, _ := os.ReadDir(p.Dir)
	if slices.ContainsFunc(files, func(file fs.DirEntry) bool {
		return strings.HasSuffix(file.Name(), ".go") && !strings.HasSuffix(file.Name(), "_test.go")
	}) {
		return build.Source{Path: p.Dir}, nil
	}
	return build.Source{}, fmt.Errorf("%s has %w; write %s, set reference in problem.toml, or name a program with -s",
		p.Name, ErrNoReference, filepath.Join(p.Dir, "solve.go"))
}

// Build builds a source. A *build.CompileError is the source's own fault.
func (p *Problem) Build(ctx context.Context, source build.Source) (program *build.Program, err error) {
	p.Runner.Share(func() { program, err = p.builder.Build(ctx, source) })
	return program, err
}

// Files lists the files that source is built from.
func (p *Problem) Files(source build.Source) ([]string, error) {
	return p.builder.Files(source)
}

// Prepare finds and builds a program, and returns the job of judging it.
func (p *Problem) Prepare(ctx context.Context, name string) (runner.Job, error) {
	source, err := p.Source(ctx, name)
	if err != nil {
		return runner.Job{}, err
	}
	return p.prepare(ctx, name, source)
}

// PrepareOracle is Prepare for the oracle that problem.toml names, which it must.
func (p *Problem) PrepareOracle(ctx context.Context) (runner.Job, error) {
	source, err := p.Named("oracle", p.Oracle)
	if err != nil {
		return runner.Job{}, err
	}
	return p.prepare(ctx, p.Oracle, source)
}

func (p *Problem) prepare(ctx context.Context, name string, source build.Source) (runner.Job, error) {
	program, err := p.Build(ctx, source)
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		return runner.Job{}, fmt.Errorf("%s does not compile:\n%w", name, err)
	}
	if err != nil {
		return runner.Job{}, err
	}
	return p.Job(ctx, program)
}
