package harness

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/problem/workspace"
)

// OwnPrograms are the programs that belong to a problem. Those that it does not have are nil.
type OwnPrograms struct {
	Reference, Oracle                         *OwnProgram
	Checker, Interactor, Validator, Generator *OwnProgram
	// Planned has the generator of each entry of the plan, or nil for an entry without run.
	Planned []*OwnProgram
	// Stub is set if Reference is nil because solve.EXT is an untouched stub. It says so, and what to do.
	Stub *StubError
	// Undecided is the same for a problem with several solve.EXT. That stops only a command that names the reference.
	Undecided error
}

// OwnProgram is one of a problem's OwnPrograms.
type OwnProgram struct {
	Name   string // as problem.toml or the command line has it, or Ref
	Source build.Source
	// Missing is the error if problem.toml names a program that is not there.
	// It is kept for later, since only a command that needs the program should fail.
	Missing error
}

// isReceived reports whether the program, which may be nil, came from another machine.
func (o *OwnProgram) isReceived() bool { return o != nil && o.Source.Received != nil }

// OwnPrograms finds the sources of a problem's own programs.
func (h *Harness) OwnPrograms(p *workspace.Problem) OwnPrograms {
	own := OwnPrograms{
		Checker:    cmp.Or(locateFlagTool(p, "checker", h.options.Overrides.Checker), locateTool(p, "checker", p.Checker)),
		Interactor: locateTool(p, "interactor", p.Interactor),
		Validator:  locateTool(p, "validator", p.Validator),
		Generator:  cmp.Or(locateFlagTool(p, "generator", h.options.Overrides.Generator), locateTool(p, "generator", p.Generator)),
	}
	for i := range p.Plan {
		own.Planned = append(own.Planned, locatePlanned(p, i))
	}
	source, err := h.locateReference(p)
	own.Stub, _ = errors.AsType[*StubError](err)
	if errors.Is(err, errSeveralReferences) {
		own.Undecided = err
	} else if !errors.Is(err, errNoReference) {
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
	tool := &OwnProgram{Name: name, Source: build.Source{Path: name}}
	if p.Dir != "" {
		tool.Source.Include = []string{filepath.Join(p.Dir, workspace.ToolsFolder)}
	}
	if !filepath.IsAbs(name) {
		tool.Source.Path = p.Path(name)
	}
	if _, err := os.Stat(tool.Source.Path); err != nil {
		tool.Missing = p.SettingError(role, "the %s %s does not exist; give its path from the problem's folder", role, name)
	}
	return tool
}

// locatePlanned is locateTool for the generator that p.Plan[index] runs. Its user adds the entry's line to Missing.
func locatePlanned(p *workspace.Problem, index int) *OwnProgram {
	run := p.Plan[index].Run
	if run == nil {
		return nil
	}
	tool := locateTool(p, "generator", filepath.FromSlash(run[0]))
	if tool.Missing != nil {
		tool.Missing = fmt.Errorf("the generator %s does not exist; begin run with the path of its source from the problem's folder, "+
			"and make each argument an item of its own", run[0])
	}
	return tool
}

// locateFlagTool is locateTool for the tool that a flag names. Its path may start in the current folder.
func locateFlagTool(p *workspace.Problem, role, name string) *OwnProgram {
	tool := locateTool(p, role, name)
	if tool == nil {
		return nil
	}
	if _, err := os.Stat(name); err == nil {
		tool.Source.Path, tool.Missing = filepath.Abs(name)
	} else if tool.Missing != nil {
		tool.Missing = fmt.Errorf("cannot read the %s %s: %w; give --%[1]s a source file or a folder", role, name, fspath.Cause(err))
	}
	return tool
}
