package golang

import (
	"go/build"
	"go/version"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
)

// module is what the go.mod around a program says. It is the zero value if there is no go.mod.
type module struct {
	path, dir string
	goVersion string // like "go1.22", or empty
	requires  []string
	file      *snapshot.File
}

// findModule reads the nearest go.mod in or above dir that the build may have.
func (p *Program) findModule(dir string) error {
	if isAloneFile(p.snap) || !fspath.Within(dir, p.snap.Root) {
		return nil
	}
	file, err := p.snap.ReadOptional(filepath.Join(dir, "go.mod"))
	if err == nil && file == nil && dir != p.snap.Root {
		return p.findModule(filepath.Dir(dir))
	}
	if file == nil {
		return err
	}
	if err := p.snap.Add(file); err != nil {
		return err
	}
	file.Clean()
	parsed, err := modfile.ParseLax(p.snap.DisplayPath(file.Origin), file.Data, nil)
	if err != nil {
		return snapshot.Faultf("%v", err)
	}
	p.module = module{dir: dir, file: file}
	if parsed.Module != nil {
		p.module.path = parsed.Module.Mod.Path
	}
	if parsed.Go != nil {
		p.module.goVersion = "go" + parsed.Go.Version
	}
	for _, required := range parsed.Require {
		p.module.requires = append(p.module.requires, required.Mod.Path)
	}
	return nil
}

// folderOf returns the folder of an import path if it belongs to the module itself.
func (m module) folderOf(path string) (string, bool) {
	if m.path == "" || !provides(m.path, path) || gomodule.CheckImportPath(path) != nil {
		return "", false
	}
	// A required module with a longer path, like m/sub within m, owns the packages under that path.
	if slices.ContainsFunc(m.requires, func(other string) bool { return len(other) > len(m.path) && provides(other, path) }) {
		return "", false
	}
	return filepath.Join(m.dir, path[len(m.path):]), true
}

// provides reports whether importPath is modulePath or lies under it.
func provides(modulePath, importPath string) bool {
	return strings.HasPrefix(importPath+"/", modulePath+"/")
}

// buildContext selects files as the go command of that version would on this machine, with cgo turned off.
func buildContext(goVersion string) build.Context {
	context := build.Context{GOOS: runtime.GOOS, GOARCH: runtime.GOARCH, Compiler: "gc", ReleaseTags: build.Default.ReleaseTags}
	if minor, err := strconv.Atoi(strings.TrimPrefix(version.Lang(goVersion), "go1.")); err == nil {
		context.ReleaseTags = nil
		for i := 1; i <= minor; i++ {
			context.ReleaseTags = append(context.ReleaseTags, "go1."+strconv.Itoa(i))
		}
	}
	return context
}
