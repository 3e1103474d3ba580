package golang

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The go command compiles other modules' packages outside the sandbox. This file lets it do so for a program that came
// from another machine, and keeps such a program from turning the go command on this machine's files.

// receivedTimeLimit bounds the download and the compilation of a received program's other modules.
const receivedTimeLimit = 5 * time.Minute

// consultModuleFiles notes the files that the go command reads to find and verify other modules.
func (p *Program) consultModuleFiles() {
	if p.snap.Alone || p.module.dir == "" {
		return
	}
	var paths []string
	for _, m := range p.modules {
		paths = append(paths, filepath.Join(m.dir, "go.sum"))
	}
	for _, dir := range p.folders {
		paths = append(paths, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"))
	}
	if p.goWork != "" {
		paths = append(paths, p.goWork+".sum")
	}
	for _, path := range paths {
		if isFile(path) {
			p.snap.Consulted = append(p.snap.Consulted, path)
		}
	}
}

// compileReceived is compile for the other modules of a program that was received.
// The go command may download them through this machine's GOPROXY, but from no host that the program names.
func (b *Build) compileReceived(ctx context.Context, dir string, env, paths []string) (archives, error) {
	if err := b.Program.checkSelfContained(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, receivedTimeLimit)
	defer cancel()
	proxies, err := b.runGo(ctx, b.goroot(), b.standardEnv(), "env", "GOPROXY")
	if err != nil {
		return nil, err
	}
	env = append(env, "GOPROXY="+withoutDirect(proxies), "GONOPROXY=none", "GOVCS=*:off")
	listed, err := b.list(ctx, dir, env, append([]string{"-deps", "--"}, paths...)...)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(listed)) {
		if len(listed[path].SFiles) > 0 { // the assembler would read any file that an #include names
			return nil, fmt.Errorf("the package %s has assembly, which a worker does not build; do without it, or grade on one machine", path)
		}
	}
	return b.compile(ctx, dir, env, paths)
}

// withoutDirect drops from a value of GOPROXY the step that goes to a module's own host.
func withoutDirect(proxies string) string {
	return regexp.MustCompile(`(^|[,|])\s*direct\s*([,|].*)?$`).ReplaceAllString(strings.TrimSpace(proxies), "${1}off")
}

// checkSelfContained refuses a replace or use line that leads out of what was received.
func (p *Program) checkSelfContained() error {
	if p.unread != nil { // it may have any such line
		return fmt.Errorf("%s has lines that this judge does not know; remove them, or update the judge", p.snap.DisplayPath(p.unread.Origin))
	}
	if slices.ContainsFunc(p.folders, p.snap.IsForeign) {
		return fmt.Errorf("%s: a replace or use line names a folder that was not sent to this machine; give each a relative path to a module",
			p.snap.DisplayPath(p.settings.file.Origin))
	}
	return nil
}
