package golang

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const (
	compileFlags = "-complete -pack -dwarf=false -nolocalimports"
	linkFlags    = "-s -w -buildmode=exe -linkmode=internal"
)

// Build is a Program and the toolchain that is to compile it.
type Build struct {
	Program *Program
	Tool    toolchain.Tool

	tools    *toolchain.Finder
	target   target
	standard []string // the paths of the standard packages that the program imports
	modules  archives // the packages that it imports from other modules, and all that those import
}

// NewBuild adds to snap the program at path, which is a file or a package's folder, and prepares to compile it with
// tool, or with a newer Go that its module asks for. It also compiles the packages of other modules, because the
// cache key depends on them.
func NewBuild(ctx context.Context, snap *snapshot.Snapshot, path string, tool toolchain.Tool, tools *toolchain.Finder) (*Build, error) {
	if err := checkRecentEnough(tool); err != nil { // the cache may remember a tool from an older judge
		return nil, fmt.Errorf("cannot use %s: %w", tool.Path, err)
	}
	p, err := open(snap, path)
	if err != nil {
		return nil, err
	}
	b := &Build{Program: p, Tool: tool, tools: tools}
	b.switchToolchain(ctx)
	if err := b.checkGoLine(); err != nil {
		return nil, err
	}
	if err := b.findTarget(ctx); err != nil {
		return nil, err
	}
	if err := p.load(path, b.target); err != nil {
		return nil, err
	}
	others, err := b.classifyImports()
	if err == nil && len(others) > 0 {
		b.modules, err = b.moduleArchives(ctx, others)
	}
	return b, err
}

// Inputs lists what decides the binary besides the snapshot's files.
func (b *Build) Inputs() []string {
	p := b.Program
	inputs := append(b.env(), b.Tool.ID, b.Tool.Version, p.snap.TraceRoot(), compileFlags, linkFlags, p.goWork)
	if file := p.settings.file; file != nil {
		inputs = append(inputs, string(file.Data)) // a go.work need not be in the snapshot
	}
	if p.snap.Received != nil {
		for _, each := range p.packages { // what says so of another module's packages is not in the snapshot
			inputs = append(inputs, each.path, each.module.goVersion)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(b.modules)) {
		// The go command names an archive after a hash of its content.
		inputs = append(inputs, path, filepath.Base(b.modules[path].Export))
	}
	return inputs
}

// Explain rewords the compiler's errors as [Program.Explain] does, and adds a note if the toolchain may be too old.
func (b *Build) Explain(output string) string {
	return strings.TrimSuffix(b.Program.Explain(output)+"\n"+b.tooNew(), "\n")
}

// ownPackages returns the packages that the judge must compile. If another module imports one of the program's
// packages, the go command has compiled that already, and the linker would refuse a second copy.
func (b *Build) ownPackages() []*localPackage {
	return slices.DeleteFunc(slices.Clone(b.Program.packages), func(p *localPackage) bool { return b.modules[p.path].Export != "" })
}

// IsCompiledFromDisk reports whether the file at path is in one of the program's packages that the go command compiles.
func (b *Build) IsCompiledFromDisk(path string) bool {
	in := b.Program.byDir[filepath.Dir(path)]
	return in != nil && b.modules[in.path].Export != ""
}

func threads() string { return strconv.Itoa(min(4, runtime.NumCPU())) }

// toolDir is the folder of the compiler and the linker.
func (b *Build) toolDir() string { return fspath.Resolve(b.Tool.Settings["GOTOOLDIR"]) }

// toolCommand returns the start of a command line: the compiler or the linker, and its flags.
func (b *Build) toolCommand(name, flags string) []string {
	return append([]string{filepath.Join(b.toolDir(), toolchain.Executable(name))}, strings.Fields(flags)...)
}

// PrepareDirect fills script with one call of the compiler for each of the program's packages, and one of the linker.
func (b *Build) PrepareDirect(ctx context.Context, at stage.Dir, script *stage.Script) error {
	imported, err := b.importedArchives(ctx)
	if err != nil {
		return err
	}
	godebug, err := b.defaultGodebug(ctx)
	if err != nil {
		return err
	}
	// The tools end quickly, so it is faster to collect garbage only when the heap is large.
	script.Env = append([]string{"GOGC=off", "GOMEMLIMIT=512MiB", "GOMAXPROCS=" + threads()}, b.env()...)
	script.Read = []string{b.toolDir()}
	var importConfig strings.Builder
	for path, found := range imported {
		if found.Export != "" {
			fmt.Fprintf(&importConfig, "packagefile %s=%s\n", path, found.Export)
			script.Read = append(script.Read, found.Export)
		}
	}
	var stem string // the path of one package's intermediate files, without an extension; main's comes last
	for i, each := range b.ownPackages() {
		stem = filepath.Join(at.Work(), strconv.Itoa(i))
		command, err := b.compileCommand(each, at, stem, importConfig.String())
		if err != nil {
			return err
		}
		script.Commands = append(script.Commands, command)
		fmt.Fprintf(&importConfig, "packagefile %s=%s.a\n", each.path, stem)
	}
	link := b.toolCommand("link", linkFlags)
	if godebug != "" {
		link = append(link, "-X=runtime.godebugDefault="+godebug)
	}
	script.Commands = append(script.Commands, append(link, "-importcfg", stem+".link", "-o", at.Binary(), stem+".a"))
	return os.WriteFile(stem+".link", []byte(importConfig.String()), 0o644)
}

// compileCommand returns the command that compiles p to stem.a, and writes the configuration files that it names.
func (b *Build) compileCommand(p *localPackage, at stage.Dir, stem, importConfig string) ([]string, error) {
	snap := b.Program.snap
	args := append(b.toolCommand("compile", compileFlags), "-lang="+b.lang(p.module.goVersion))
	// This flag makes stack traces name the user's folder instead of the stage. Its separators cannot be quoted.
	if paths := at.Src() + snap.TraceRoot(); !strings.Contains(paths, ";") && !strings.Contains(paths, "=>") {
		args = append(args, "-trimpath", at.Src()+"=>"+snap.TraceRoot())
	}
	args = append(args, "-p", p.path, "-o", stem+".a", "-importcfg", stem+".imports", "-c", threads())
	if len(p.embeds) > 0 {
		if err := p.writeEmbedConfig(stem+".embeds", at); err != nil {
			return nil, err
		}
		args = append(args, "-embedcfg", stem+".embeds")
	}
	for written, path := range p.relative {
		importConfig += fmt.Sprintf("importmap %s=%s\n", written, path)
	}
	return append(args, at.Paths(p.files()...)...), os.WriteFile(stem+".imports", []byte(importConfig), 0o644)
}

// writeEmbedConfig tells the compiler which files each go:embed pattern matches, and where in the stage they are.
func (p *localPackage) writeEmbedConfig(path string, at stage.Dir) error {
	files := map[string]string{}
	for name, file := range p.embedded {
		files[name] = at.Paths(file)[0]
	}
	data, err := json.Marshal(struct {
		Patterns map[string][]string
		Files    map[string]string
	}{p.embeds, files})
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
