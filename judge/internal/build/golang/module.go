package golang

import (
	"cmp"
	"go/version"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
)

// The versions that the go command assumes for a file with no go line.
const (
	defaultModuleVersion    = "go1.16"
	defaultWorkspaceVersion = "go1.18"
)

// module is what a go.mod says. The zero value stands for a program that has none.
type module struct {
	path, dir string
	goVersion string // like "go1.22"
	requires  []string
}

// settings are the lines of go.mod that apply to the whole program. In a workspace, those of go.work replace them.
type settings struct {
	file      *snapshot.File // nil if the program has no go.mod
	goVersion string         // like "go1.22"
	toolchain string         // like "go1.22.3", or empty
	godebug   []directive
}

// findModules reads the go.mod around dir and, if a go.work uses that module, the workspace's other modules.
func (p *Program) findModules(dir string) error {
	file, err := p.nearestGoMod(dir)
	if file == nil || err != nil {
		return err
	}
	parsed, err := p.parseGoMod(file)
	// A go.mod that names no module serves only to keep its folder out of the module around it.
	if err != nil || parsed.Module == nil {
		return err
	}
	p.module = newModule(file, parsed)
	p.modules = []module{p.module}
	p.settings = p.newSettings(file, p.module.goVersion, parsed.Toolchain, parsed.Godebug)
	return p.joinWorkspace()
}

// nearestGoMod returns the first go.mod in or above dir that the build may have, or nil.
func (p *Program) nearestGoMod(dir string) (*snapshot.File, error) {
	if isAloneFile(p.snap) || !fspath.Within(dir, p.snap.Root) {
		return nil, nil
	}
	file, err := p.snap.ReadOptional(filepath.Join(dir, "go.mod"))
	if err == nil && file == nil && dir != p.snap.Root {
		return p.nearestGoMod(filepath.Dir(dir))
	}
	return file, err
}

// parseGoMod adds file to the snapshot and parses it.
func (p *Program) parseGoMod(file *snapshot.File) (*modfile.File, error) {
	p.clean(file)
	if err := p.snap.Add(file); err != nil {
		return nil, err
	}
	name := p.snap.DisplayPath(file.Origin)
	parsed, err := modfile.Parse(name, file.Data, nil)
	if err == nil {
		p.noteReplacements(file, parsed.Replace)
		return parsed, nil
	}
	// A module for a newer Go than the judge's own may have lines that the judge has never heard of.
	lax, laxErr := modfile.ParseLax(name, file.Data, nil)
	if laxErr == nil && version.Compare(goLine(lax.Go, defaultModuleVersion), runtime.Version()) > 0 {
		return lax, nil
	}
	return nil, snapshot.Faultf("%v", err)
}

func newModule(file *snapshot.File, parsed *modfile.File) module {
	m := module{path: parsed.Module.Mod.Path, dir: filepath.Dir(file.Origin), goVersion: goLine(parsed.Go, defaultModuleVersion)}
	for _, required := range parsed.Require {
		m.requires = append(m.requires, required.Mod.Path)
	}
	return m
}

func (p *Program) newSettings(file *snapshot.File, goVersion string, toolchain *modfile.Toolchain, godebug []*modfile.Godebug) settings {
	s := settings{file: file, goVersion: goVersion}
	if toolchain != nil {
		s.toolchain = toolchain.Name
	}
	for _, line := range godebug {
		s.godebug = append(s.godebug, directive{line.Key + "=" + line.Value, p.at(file, line.Syntax.Start.Line)})
	}
	return s
}

// goLine returns the version on a go line, like "go1.22", or assumed if there is no such line.
func goLine(line *modfile.Go, assumed string) string {
	if line == nil {
		return assumed
	}
	return "go" + line.Version
}

// joinWorkspace applies the go.work around the program's module. Unlike the go command, it ignores one that does not
// use the module, since that is no fault of the program's.
func (p *Program) joinWorkspace() error {
	file, err := p.readGoWork()
	if file == nil || err != nil {
		return err
	}
	parsed, err := modfile.ParseWork(p.snap.DisplayPath(file.Origin), file.Data, nil)
	if err != nil {
		return snapshot.Faultf("%v", err)
	}
	var dirs []string
	for _, use := range parsed.Use {
		dirs = append(dirs, folderNamedIn(file, use.Path))
	}
	own := fspath.Resolve(p.module.dir)
	siblings := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return fspath.Resolve(dir) == own })
	if len(siblings) == len(dirs) {
		return nil
	}
	p.goWork = file.Origin
	p.noteReplacements(file, parsed.Replace)
	// The go command refuses a go.work that is older than its module. The judge reads it as if it had been updated.
	goVersion := slices.MaxFunc([]string{goLine(parsed.Go, defaultWorkspaceVersion), p.module.goVersion}, version.Compare)
	p.settings = p.newSettings(file, goVersion, parsed.Toolchain, parsed.Godebug)
	for _, dir := range siblings {
		if err := p.addSibling(dir); err != nil {
			return err
		}
	}
	return nil
}

// readGoWork returns the go.work that the go command would use, or nil. A build that is alone looks only in its own folder.
func (p *Program) readGoWork() (*snapshot.File, error) {
	path := p.nearestGoWork(p.module.dir)
	if named := os.Getenv("GOWORK"); !p.snap.Alone && p.snap.Received == nil && named != "" && named != "auto" {
		path = named
	}
	if !filepath.IsAbs(path) { // there is none, or GOWORK is "off"
		return nil, nil
	}
	if p.snap.Alone || p.snap.Refusal(path) == "" {
		return p.snap.ReadAndAdd(path)
	}
	// The compiler has no need of the file, so it may lie where no source may. But a syntax error would quote it.
	if p.snap.IsCase != nil && p.snap.IsCase(fspath.Resolve(path)) {
		return nil, p.refuseCase(path)
	}
	p.snap.Elsewhere = append(p.snap.Elsewhere, path)
	data, err := os.ReadFile(path)
	return &snapshot.File{Origin: path, Data: data}, err
}

func (p *Program) nearestGoWork(dir string) string {
	path := filepath.Join(dir, "go.work")
	if p.snap.IsForeign(path) {
		return ""
	}
	if isFile(path) {
		return path
	}
	if dir == filepath.Dir(dir) || p.snap.Alone && dir == p.snap.Root {
		return ""
	}
	return p.nearestGoWork(filepath.Dir(dir))
}

// addSibling makes the module in dir one of the program's own. One that the build may not read is left to the go command.
func (p *Program) addSibling(dir string) error {
	path := filepath.Join(dir, "go.mod")
	if !isFile(path) || p.snap.Refusal(path) != "" {
		p.noteModuleIn(dir)
		return nil
	}
	file, err := p.snap.Read(path)
	if err != nil {
		return err
	}
	parsed, err := p.parseGoMod(file)
	if err == nil && parsed.Module != nil {
		p.modules = append(p.modules, newModule(file, parsed))
	}
	return err
}

// requires reports whether one of the program's own modules requires another module that importPath lies in,
// and whose path is longer than within.
func (p *Program) requires(importPath, within string) bool {
	return slices.ContainsFunc(p.modules, func(m module) bool {
		return slices.ContainsFunc(m.requires, func(required string) bool {
			return len(required) > len(within) && provides(required, importPath)
		})
	})
}

// importPath returns the import path of one of the module's folders.
func (m module) importPath(dir string) string {
	relative, _ := filepath.Rel(cmp.Or(m.dir, dir), dir)
	return path.Join(m.path, filepath.ToSlash(relative))
}

// folderOf returns the folder that an import path stands for, and whether the path lies in the module.
func (m module) folderOf(importPath string) (string, bool) {
	return filepath.Join(m.dir, strings.TrimPrefix(importPath, m.path)), provides(m.path, importPath)
}

// provides reports whether importPath is modulePath or lies under it.
func provides(modulePath, importPath string) bool {
	return strings.HasPrefix(importPath+"/", modulePath+"/")
}

// nestedModule returns the folder of a go.mod that takes path away from the folder top above it, or "".
func nestedModule(top, path string) string {
	for ; len(path) > len(top); path = filepath.Dir(path) {
		if isFile(filepath.Join(path, "go.mod")) {
			return path
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
