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
	"cpjudge/judge/internal/build/toolchain"
)

// Build is a Program and the toolchain that is to compile it.
type Build struct {
	program  *Program
	tool     toolchain.Tool
	cache    *cache.Cache
	env      []string
	standard []string
	modules  archives
}

// Version returns a Go toolchain's version, like "go1.26.1".
func Version(tool toolchain.Tool) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(tool.Settings["GOVERSION"], "devel "), " ")
	return name
}

// Plan prepares to compile p. If p's module asks for a newer Go than tool is,
// it takes the one that the go command would. Other modules are compiled now.
func (p *Program) Plan(ctx context.Context, tool toolchain.Tool, tools *toolchain.Finder) (*Build, error) {
	if !p.snap.Alone && version.Compare(p.module.goVersion, Version(tool)) > 0 {
		if newer, err := tools.GoFor(ctx, tool, p.module.dir, p.module.file.Data); err == nil {
			tool = newer
		}
	}
	standard, others, err := p.sortImports(tool.Homes[0])
	if err != nil {
		return nil, err
	}
	b := &Build{program: p, tool: tool, cache: tools.Cache, env: pinnedEnv(tool), standard: standard}
	if len(others) > 0 {
		b.modules, err = b.moduleArchives(ctx, others)
	}
	return b, err
}

// Inputs lists what decides the binary besides the snapshot's files.
func (b *Build) Inputs() []string {
	inputs := slices.Concat([]string{b.tool.ID, b.tool.Version, b.program.snap.Root}, b.env, b.compileFlags(""), linkFlags())
	for _, path := range slices.Sorted(maps.Keys(b.modules)) {
		// The go command names an archive after its content.
		inputs = append(inputs, path, filepath.Base(b.modules[path].Export))
	}
	return inputs
}

// Env is the environment of the commands. They are short-lived, so they collect garbage only when large.
func (b *Build) Env() []string {
	return append([]string{"GOGC=off", "GOMEMLIMIT=512MiB", "GOMAXPROCS=" + threads()}, b.env...)
}

func threads() string { return strconv.Itoa(min(4, runtime.NumCPU())) }

// Commands returns the commands that turn the snapshot staged in src into
// binary, and the files that they read besides. They use work for what lies between.
func (b *Build) Commands(ctx context.Context, src, work, binary string) (commands [][]string, read []string, err error) {
	needed, err := b.standardArchives(ctx)
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(needed, b.modules)
	tools := fspath.Resolve(b.tool.Settings["GOTOOLDIR"])
	read = []string{tools}
	var config strings.Builder
	for path, found := range needed {
		if found.Export != "" {
			fmt.Fprintf(&config, "packagefile %s=%s\n", path, found.Export)
			read = append(read, found.Export)
		}
	}
	var stem string
	for i, each := range b.program.packages {
		stem = filepath.Join(work, strconv.Itoa(i))
		args, err := each.configure(stem, src, b.program.snap.Name(each.dir), config.String())
		if err != nil {
			return nil, nil, err
		}
		commands = append(commands, slices.Concat([]string{filepath.Join(tools, toolchain.Executable("compile"))}, b.compileFlags(src), args))
		fmt.Fprintf(&config, "packagefile %s=%s.a\n", each.path, stem)
	}
	link := slices.Concat([]string{filepath.Join(tools, toolchain.Executable("link"))}, linkFlags(), []string{"-importcfg", stem + ".link", "-o", binary, stem + ".a"})
	return append(commands, link), read, os.WriteFile(stem+".link", []byte(config.String()), 0o644)
}

func (b *Build) compileFlags(src string) []string {
	flags := []string{"-complete", "-pack", "-dwarf=false", "-nolocalimports"}
	if lang := b.lang(); lang != "" {
		flags = append(flags, "-lang="+lang)
	}
	// The flag has no way to quote its separators; without it, stack traces name the stage.
	if paths := src + b.program.snap.Root; !strings.Contains(paths, ";") && !strings.Contains(paths, "=>") {
		flags = append(flags, "-trimpath", src+"=>"+b.program.snap.Root)
	}
	return flags
}

// lang is the module's language version, if the toolchain knows it.
func (b *Build) lang() string {
	if lang := version.Lang(b.program.module.goVersion); version.Compare(lang, Version(b.tool)) <= 0 {
		return lang
	}
	return ""
}

func linkFlags() []string { return []string{"-s", "-w", "-buildmode=exe", "-linkmode=internal"} }

// configure writes the package's settings to files named stem.*, and returns its compiler arguments.
func (p *pkg) configure(stem, src, dirName, imports string) ([]string, error) {
	for written, path := range p.relative {
		imports += fmt.Sprintf("importmap %s=%s\n", written, path)
	}
	args := []string{"-p", p.path, "-o", stem + ".a", "-importcfg", stem + ".imports", "-c", threads()}
	if p.embeds != nil {
		if err := p.writeEmbeds(stem+".embeds", filepath.Join(src, dirName)); err != nil {
			return nil, err
		}
		args = append(args, "-embedcfg", stem+".embeds")
	}
	for _, source := range p.sources {
		args = append(args, filepath.Join(src, source.Name))
	}
	return args, os.WriteFile(stem+".imports", []byte(imports), 0o644)
}

func (p *pkg) writeEmbeds(path, stagedDir string) error {
	files := map[string]string{}
	for _, names := range p.embeds {
		for _, name := range names {
			files[name] = filepath.Join(stagedDir, name)
		}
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

// ForGoCommand returns the environment in which a user's own `go build` line
// works on the staged snapshot, and the folder that it must be able to write.
func (b *Build) ForGoCommand() (env []string, goCache string) {
	return append([]string{"GOCACHE=" + b.ownGoCache(), "GOWORK=off", "GOPROXY=off"}, b.env...), b.ownGoCache()
}

func (b *Build) ownGoCache() string { return filepath.Join(b.cache.Dir(), "go-build") }
