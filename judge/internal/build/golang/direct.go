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

const (
	compileFlags = "-complete -pack -dwarf=false -nolocalimports"
	linkFlags    = "-s -w -buildmode=exe -linkmode=internal"
)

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
