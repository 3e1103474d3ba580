package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// Problem is a problem ready to be judged: its settings overridden, its format and cases read.
// It is safe for concurrent use.
type Problem struct {
	*workspace.Problem
	*Harness
	Format  *format.Spec // nil without a format.txt
	Cases   []casefile.Case
	Orphans []string // expected files with no input

	linked  []string // from linkedParts
	builder *build.Builder
	mu      sync.Mutex
	tools   map[string]*build.Program
}

// Open reads all that judging needs of a problem, and builds nothing yet.
func (h *Harness) Open(stored *workspace.Problem) (*Problem, error) {
	overridden := *stored
	h.options.Overrides.applyTo(&overridden.Settings)
	p := &Problem{Problem: &overridden, Harness: h, tools: map[string]*build.Program{}}

	source, err := stored.ReadFile(workspace.FormatFile)
	if err != nil {
		return nil, err
	}
	if source != nil {
		p.Format, err = format.Parse(filepath.Join(p.Dir, workspace.FormatFile), source)
		if err != nil && !errors.Is(err, format.ErrEmpty) {
			return nil, err
		}
	}
	set, err := stored.Cases()
	p.Cases, p.Orphans = set.Cases, set.Orphans
	p.linked = p.linkedParts()
	p.builder = h.builderHiding(p.linked, p.isCase)
	return p, err
}

// OrphanWarnings has a sentence for each expected file with no input.
func (p *Problem) OrphanWarnings() []string {
	var warnings []string
	for _, path := range p.Orphans {
		warnings = append(warnings, path+" has no input file, so it is not a case")
	}
	return warnings
}

func (o Overrides) applyTo(s *workspace.Settings) {
	s.TimeLimit = cmp.Or(o.TimeLimit, s.TimeLimit)
	s.MemoryLimit = cmp.Or(o.MemoryLimit, s.MemoryLimit)
	s.Check.Mode = cmp.Or(o.Check, s.Check.Mode)
	s.Check.AbsTolerance = cmp.Or(o.Tolerance, s.Check.AbsTolerance)
	s.Check.RelTolerance = cmp.Or(o.Tolerance, s.Check.RelTolerance)
	if o.IgnoreCase != nil {
		s.Check.IgnoreCase = *o.IgnoreCase
	}
}

// isCase goes by the file, not its folder, outside cases/: -d may name the folder of the source.
func (p *Problem) isCase(path string) bool {
	under := func(dir string) bool {
		return fspath.Within(path, dir) || fspath.Within(fspath.Resolve(path), fspath.Resolve(dir))
	}
	if p.Workspace != nil && under(p.Workspace.CasesDir()) {
		return true
	}
	if !under(p.CasesDir) {
		return false
	}
	_, ok := p.CaseOf(path)
	return ok
}

// CaseOf returns the case whose input or expected file is at path.
func (p *Problem) CaseOf(path string) (casefile.Case, bool) {
	target, err := os.Stat(path)
	if err != nil {
		return casefile.Case{}, false
	}
	same := func(file string) bool {
		info, err := os.Stat(file)
		return err == nil && os.SameFile(target, info)
	}
	i := slices.IndexFunc(p.Cases, func(c casefile.Case) bool { return same(c.Input) || same(c.Answer) })
	if i < 0 {
		return casefile.Case{}, false
	}
	return p.Cases[i], true
}

// Job returns the terms on which program is judged. It builds the checker and the interactor.
// A job with a nil program can only review outputs.
func (p *Problem) Job(ctx context.Context, program *build.Program) (runner.Job, error) {
	job := runner.Job{
		Program: program,
		Terms: runner.Terms{
			TimeLimit:   p.TimeLimit,
			MemoryLimit: p.MemoryLimit,
			OutputLimit: p.OutputLimit,
			Check:       p.Check,
			CheckerArgs: p.CheckerArgs,
			Protocol:    p.Protocol,
		},
		Hide: p.linked,
	}
	if program != nil && program.TimeFactor > 0 {
		job.TimeLimit = time.Duration(float64(p.TimeLimit) * program.TimeFactor)
	}
	var err error
	if job.Checker, err = p.tool(ctx, "checker", p.Checker); err != nil {
		return job, err
	}
	job.Interactor, err = p.tool(ctx, "interactor", p.Interactor)
	return job, err
}

// tool builds one of the problem's own programs, once. It returns nil for an empty path.
// Its errors never wrap a CompileError, which would put the blame on a submission.
func (p *Problem) tool(ctx context.Context, role, path string) (*build.Program, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if program, ok := p.tools[path]; ok || path == "" {
		return program, nil
	}
	source := ToolSource(p.Problem, path)
	if _, err := os.Stat(source.Path); err != nil {
		return nil, p.SettingError(role, "the %s %s does not exist; give its path from the problem's folder", role, path)
	}
	program, err := p.Build(ctx, source)
	if broken, ok := errors.AsType[*build.CompileError](err); ok {
		return nil, fmt.Errorf("the %s %s does not compile:\n%s", role, source.Path, broken.Output)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot build the %s: %w", role, err)
	}
	p.tools[path] = program
	return program, nil
}

// ToolSource is the source of one of a problem's own programs, by its path in problem.toml.
func ToolSource(p *workspace.Problem, path string) build.Source {
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.Dir, path)
	}
	return build.Source{Path: path, Include: []string{filepath.Join(p.Dir, workspace.ToolsFolder)}}
}
