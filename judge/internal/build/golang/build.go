package golang

import (
	"context"
	"encoding/json"
	"fmt"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const (
	// Name is the name of the language, and of its command.
	Name = "go"

	compileFlags = "-complete -pack -dwarf=false -nolocalimports"
	linkFlags    = "-s -w -buildmode=exe -linkmode=internal"
)

// Spec describes the go command.
func Spec() toolchain.Spec {
	return toolchain.Spec{
		Command: Name, Install: "Go (https://go.dev/dl)", Kind: Name,
		Inspect: inspect, InspectEnv: []string{"GOTOOLCHAIN=local"}, HomeVariable: "GOROOT",
	}
}

func inspect(ask toolchain.Asker) (toolchain.Tool, error) {
	stdout, _, err := ask("env", "-json", "GOROOT", "GOTOOLDIR", "GOVERSION", levelVariable())
	var settings map[string]string
	if err == nil {
		err = json.Unmarshal([]byte(stdout), &settings)
	}
	tool := toolchain.InstalledIn(settings["GOROOT"], Name, strings.TrimPrefix(settings["GOVERSION"], "go"))
	tool.Settings = settings
	return tool, err
}

// levelVariable names the variable that sets which instructions the compiler may use, like GOAMD64.
func levelVariable() string { return "GO" + strings.ToUpper(runtime.GOARCH) }

// Version returns a Go toolchain's version, like "go1.26.1". It is empty for any other tool.
func Version(tool toolchain.Tool) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(tool.Settings["GOVERSION"], "devel "), " ")
	return name
}

// Build is a Program and the toolchain that is to compile it.
type Build struct {
	Tool toolchain.Tool

	program  *Program
	tools    *toolchain.Finder
	standard []string // the paths of the standard packages that the program imports
	modules  archives // the packages that it imports from other modules, and all that those import
}

// NewBuild prepares to compile p with tool. If p's module asks for a newer Go, it takes the toolchain that the go
// command would switch to. It also compiles the packages of other modules, because the cache key depends on them.
func (p *Program) NewBuild(ctx context.Context, tool toolchain.Tool, tools *toolchain.Finder) (*Build, error) {
	b := &Build{Tool: tool, program: p, tools: tools}
	if !p.snap.Alone && version.Compare(p.module.goVersion, Version(tool)) > 0 {
		b.switchToolchain(ctx)
	}
	others, err := b.classifyImports()
	if err == nil && len(others) > 0 {
		b.modules, err = b.moduleArchives(ctx, others)
	}
	return b, err
}

// switchToolchain asks the go command which toolchain it uses in the program's module. If that fails, Tool stays.
func (b *Build) switchToolchain(ctx context.Context) {
	module := b.program.module
	key := cache.Key("go switch", b.Tool.ID, os.Getenv("GOTOOLCHAIN"), string(module.file.Data))
	if newer, ok := b.tools.Recall(key); ok {
		b.Tool = newer
		return
	}
	spec := Spec()
	spec.InspectEnv = nil // without GOTOOLCHAIN=local, the go command is free to switch
	if newer, err := toolchain.Inspect(ctx, spec, b.Tool.Path, module.dir); err == nil {
		cache.Remember(b.tools.Cache, key, newer)
		b.Tool = newer
	}
}

// Inputs lists what decides the binary besides the snapshot's files.
func (b *Build) Inputs() []string {
	inputs := append(b.env(), b.Tool.ID, b.Tool.Version, b.program.snap.Root, b.lang(), compileFlags, linkFlags)
	for _, path := range slices.Sorted(maps.Keys(b.modules)) {
		// The go command names an archive after a hash of its content.
		inputs = append(inputs, path, filepath.Base(b.modules[path].Export))
	}
	return inputs
}

// PrepareUsersCommand lets a `go build` command from languages.toml work in the sandbox.
func (b *Build) PrepareUsersCommand(_ context.Context, _ stage.Dir, script *stage.Script) error {
	script.Env = append(script.Env, b.offlineEnv(b.judgesGoCache())...)
	script.Write = []string{b.judgesGoCache()}
	return os.MkdirAll(b.judgesGoCache(), 0o700)
}

func (b *Build) goroot() string { return b.Tool.Homes[0] }

// judgesGoCache is a GOCACHE inside the judge's cache, for when the user's own cannot be used.
func (b *Build) judgesGoCache() string { return filepath.Join(b.tools.Cache.Dir, "go-build") }

// lang is the module's language version, like "go1.22". It is empty if there is none or the toolchain is older.
func (b *Build) lang() string {
	if lang := version.Lang(b.program.module.goVersion); version.Compare(lang, Version(b.Tool)) <= 0 {
		return lang
	}
	return ""
}

// env overrides the user's settings for the go command, so that its archives match the packages that the judge
// compiles. GOEXPERIMENT and GOFLAGS get harmless values because an empty one would not override `go env -w`.
func (b *Build) env() []string {
	level := levelVariable()
	return []string{
		"GOROOT=" + b.goroot(), "GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, level + "=" + b.Tool.Settings[level],
		"CGO_ENABLED=0", "GOEXPERIMENT=,", "GOFIPS140=off", "GOFLAGS=-buildvcs=false", "GOTOOLCHAIN=local", "GO111MODULE=on",
	}
}

// offlineEnv is the environment of a go command that must use neither the network nor the user's workspace.
func (b *Build) offlineEnv(goCache string) []string {
	return append([]string{"GOCACHE=" + goCache, "GOWORK=off", "GOPROXY=off"}, b.env()...)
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
	for i, each := range b.program.packages {
		stem = filepath.Join(at.Work(), strconv.Itoa(i))
		command, err := b.compileCommand(each, at, stem, importConfig.String())
		if err != nil {
			return err
		}
		script.Commands = append(script.Commands, command)
		fmt.Fprintf(&importConfig, "packagefile %s=%s.a\n", each.path, stem)
	}
	link := append(b.toolCommand("link", linkFlags), "-importcfg", stem+".link", "-o", at.Binary(), stem+".a")
	script.Commands = append(script.Commands, link)
	return os.WriteFile(stem+".link", []byte(importConfig.String()), 0o644)
}

// compileCommand returns the command that compiles p to stem.a, and writes the configuration files that it names.
func (b *Build) compileCommand(p *localPackage, at stage.Dir, stem, importConfig string) ([]string, error) {
	snap := b.program.snap
	args := b.toolCommand("compile", compileFlags)
	if lang := b.lang(); lang != "" {
		args = append(args, "-lang="+lang)
	}
	// This flag makes stack traces name the user's folder instead of the stage. Its separators cannot be quoted.
	if paths := at.Src() + snap.Root; !strings.Contains(paths, ";") && !strings.Contains(paths, "=>") {
		args = append(args, "-trimpath", at.Src()+"=>"+snap.Root)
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
