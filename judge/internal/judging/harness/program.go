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
	"time"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/revision"
	"cpjudge/judge/internal/problem/workspace"
)

// The ways to name a program that are not a path or an entry of solutions/.
const (
	Ref            = "ref"  // the problem's reference solution
	RevisionPrefix = "git:" // followed by a git revision: the reference as it was then
)

// errNoReference is wrapped by the error for a problem with no reference solution.
var errNoReference = errors.New("no reference solution")

// OwnPrograms are the programs that belong to a problem. Those that it does not have are nil.
type OwnPrograms struct {
	Reference, Oracle                         *OwnProgram
	Checker, Interactor, Validator, Generator *OwnProgram
}

// OwnProgram is one of a problem's OwnPrograms.
type OwnProgram struct {
	Name   string // as problem.toml has it, or Ref
	Source build.Source
	// Missing is the error if problem.toml names a program that is not there.
	// It is kept for later, since only a command that needs the program should fail.
	Missing error
}

// OwnPrograms finds the sources of a problem's own programs.
func (h *Harness) OwnPrograms(p *workspace.Problem) OwnPrograms {
	own := OwnPrograms{
		Checker:    locateTool(p, "checker", p.Checker),
		Interactor: locateTool(p, "interactor", p.Interactor),
		Validator:  locateTool(p, "validator", p.Validator),
		Generator:  locateTool(p, "generator", p.Generator),
	}
	if source, err := h.locateReference(p); !errors.Is(err, errNoReference) {
		own.Reference = &OwnProgram{Ref, source, err}
	}
	if p.Oracle != "" {
		source, err := h.LocateSetting(p, "oracle", p.Oracle)
		own.Oracle = &OwnProgram{p.Oracle, source, err}
	}
	return own
}

func locateTool(p *workspace.Problem, role, name string) *OwnProgram {
	if name == "" {
		return nil
	}
	tool := &OwnProgram{Name: name, Source: build.Source{Path: name, Include: []string{filepath.Join(p.Dir, workspace.ToolsFolder)}}}
	if !filepath.IsAbs(name) {
		tool.Source.Path = filepath.Join(p.Dir, name)
	}
	if _, err := os.Stat(tool.Source.Path); err != nil {
		tool.Missing = p.SettingError(role, "the %s %s does not exist; give its path from the problem's folder", role, name)
	}
	return tool
}

// Locate finds the program that the user named: ref, git:REV, an entry of solutions/, or a path.
func (h *Harness) Locate(ctx context.Context, p *workspace.Problem, name string) (build.Source, error) {
	if name == Ref {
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
	solutions, err := p.Solutions(h.Languages.Knows)
	for _, solution := range solutions {
		if solution.Name == name {
			return solution.Path, nil, nil
		}
		names = append(names, solution.Name)
	}
	return "", names, err
}

// locateReference prefers solve.go, then the reference that problem.toml names, then any Go in the problem's folder.
func (h *Harness) locateReference(p *workspace.Problem) (build.Source, error) {
	if p.Dir == "" {
		return build.Source{}, fmt.Errorf("a folder of cases has %w; name a program with -s or a command with -c", errNoReference)
	}
	if _, err := os.Stat(filepath.Join(p.Dir, "solve.go")); err == nil {
		return build.Source{Path: p.Dir}, nil
	}
	if p.Reference != "" {
		return h.LocateSetting(p, "reference", p.Reference)
	}
	files, _ := os.ReadDir(p.Dir)
	for _, file := range files {
		if strings.HasSuffix(file.Name(), ".go") && !strings.HasSuffix(file.Name(), "_test.go") {
			return build.Source{Path: p.Dir}, nil
		}
	}
	return build.Source{}, fmt.Errorf("%s has %w; write %s, set reference in problem.toml, or name a program with -s",
		p.Name, errNoReference, filepath.Join(p.Dir, "solve.go"))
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
	if errors.Is(err, errNoReference) {
		err = fmt.Errorf("in that commit %s has no reference solution; name a later revision", p.Name)
	}
	return source, err
}

// Job returns the job of judging a built program. It builds the checker and the interactor.
// With a nil program, the job can only review outputs.
func (p *Problem) Job(ctx context.Context, name string, program *build.Program) (*runner.Job, error) {
	job := &runner.Job{Name: name, Program: program, Terms: p.Terms, Hide: p.Harness.linked}
	if program != nil && program.TimeFactor > 0 {
		job.TimeLimit = time.Duration(float64(job.TimeLimit) * program.TimeFactor)
	}
	var err error
	job.Checker, err = p.Harness.BuildTool(ctx, "checker", p.Own.Checker)
	if err == nil {
		job.Interactor, err = p.Harness.BuildTool(ctx, "interactor", p.Own.Interactor)
	}
	return job, err
}

// Prepare finds and builds the program that the user named, and returns the job of judging it.
func (p *Problem) Prepare(ctx context.Context, name string) (*runner.Job, error) {
	source, err := p.Harness.Locate(ctx, p.Stored, name)
	return p.PrepareOwn(ctx, &OwnProgram{name, source, err})
}

// PrepareOwn is Prepare for the problem's reference or oracle.
func (p *Problem) PrepareOwn(ctx context.Context, own *OwnProgram) (*runner.Job, error) {
	if own.Missing != nil {
		return nil, own.Missing
	}
	program, err := p.Harness.Build(ctx, own.Source)
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		return nil, fmt.Errorf("%s does not compile:\n%w", own.Name, err)
	} else if err != nil {
		return nil, err
	}
	return p.Job(ctx, own.Name, program)
}

// Preference says which of two programs Trusted tries first.
type Preference int

// The preferences. The oracle is the surer of the two, but may be too slow for a stored case.
const (
	OracleFirst Preference = iota
	ReferenceFirst
)

// Trusted prepares the program whose answers count as right for the programs on trial: the oracle or
// the reference. It returns nil if neither will do.
//
// The reference will not do if it is on trial itself. The oracle is right by definition, so it
// will do unless it is the only program on trial, and would be compared with itself.
func (p *Problem) Trusted(ctx context.Context, preference Preference, onTrial ...*runner.Job) (*runner.Job, error) {
	candidates := []*OwnProgram{p.Own.Oracle, p.Own.Reference}
	if preference == ReferenceFirst {
		slices.Reverse(candidates)
	}
	var failure error
	for _, candidate := range candidates {
		if candidate == nil {
			continue
		}
		job, err := p.PrepareOwn(ctx, candidate)
		switch isOracle := candidate == p.Own.Oracle; {
		case err != nil && isOracle:
			return nil, OracleError(err)
		case err != nil:
			failure = OracleError(err)
		case !slices.ContainsFunc(onTrial, job.SameProgram), isOracle && len(onTrial) > 1:
			return job, nil
		}
	}
	return nil, failure
}

// OracleError rewords an error from preparing the program that gives the right answers.
// If that program does not compile, the problem is broken, so the result wraps no CompileError.
func OracleError(err error) error {
	if _, ok := errors.AsType[*build.CompileError](err); ok {
		return errors.New("the oracle " + err.Error())
	}
	return err
}
