package golang

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

func compileFlags() []string {
	return []string{"-complete", "-pack", "-dwarf=false", "-nolocalimports"}
}
func linkFlags() []string { return []string{"-s", "-w", "-buildmode=exe", "-linkmode=internal"} }
func threads() string     { return strconv.Itoa(min(4, runtime.NumCPU())) }

// toolDir is the folder of the compiler and the linker.
func (b *Build) toolDir() string { return fspath.Resolve(b.Tool.Settings["GOTOOLDIR"]) }

func (b *Build) toolPath(name string) string {
	return filepath.Join(b.toolDir(), toolchain.Executable(name))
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
	link := append([]string{b.toolPath("link")}, linkFlags()...)
	script.Commands = append(script.Commands, append(link, "-importcfg", stem+".link", "-o", at.Binary(), stem+".a"))
	return os.WriteFile(stem+".link", []byte(importConfig.String()), 0o644)
}

// compileCommand returns the command that compiles p to stem.a, and writes the configuration files that it names.
func (b *Build) compileCommand(p *localPackage, at stage.Dir, stem, importConfig string) ([]string, error) {
	snap := b.program.snap
	args := append([]string{b.toolPath("compile")}, compileFlags()...)
	if lang := b.lang(); lang != "" {
		args = append(args, "-lang="+lang)
	}
	// This flag makes stack traces name the user's folder instead of the stage. Its separators cannot be quoted.
	if paths := at.Src() + snap.Root; !strings.Contains(paths, ";") && !strings.Contains(paths, "=>") {
		args = append(args, "-trimpath", at.Src()+"=>"+snap.Root)
	}
	args = append(args, "-p", p.path, "-o", stem+".a", "-importcfg", stem+".imports", "-c", threads())
	if len(p.embeds) > 0 {
		if err := p.writeEmbedConfig(stem+".embeds", filepath.Join(at.Src(), snap.Name(p.dir))); err != nil {
			return nil, err
		}
		args = append(args, "-embedcfg", stem+".embeds")
	}
	for written, path := range p.relative {
		importConfig += fmt.Sprintf("importmap %s=%s\n", written, path)
	}
	return append(args, at.Paths(p.files()...)...), os.WriteFile(stem+".imports", []byte(importConfig), 0o644)
}

// writeEmbedConfig tells the compiler which files each go:embed pattern matches, and where in stagedDir they are.
func (p *localPackage) writeEmbedConfig(path, stagedDir string) error {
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
