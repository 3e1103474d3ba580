package golang

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	gomodule "golang.org/x/mod/module"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
)

// PrepareGoBuild fills script with a plain `go build`, which should work with any release of Go.
//
// The go command accepts less than the judge does: it refuses relative imports and many file names, and it cannot
// reach other modules from the sandbox. So it is given a new workspace, written to the stage, which has a module with
// copies of the packages that are used from each real module. The program's files get new names, so a go:embed
// pattern that matches Go files may behave differently here.
func (b *Build) PrepareGoBuild(ctx context.Context, at stage.Dir, script *stage.Script) error {
	dir := filepath.Join(at.Work(), "modules")
	copied := workspaceCopy{build: b, moduleDirs: map[string]bool{}}
	if err := copied.addOtherModules(); err != nil {
		return err
	}
	// The go command prints paths relative to Dir, under headings that would mean nothing to the user.
	rewrites := []string{filepath.Join("..", "..", "src"), at.Src(), "# command-line-arguments\n", ""}
	var mainFiles []string // those of the last package
	for _, each := range b.ownPackages() {
		mainFiles = copied.addOwnPackage(each, at)
		rewrites = append(rewrites, "# "+each.path+"\n", "")
	}
	// The new workspace has the toolchain's own go line, so the settings that the real one implies must be spelled out.
	godebug, err := b.godebugSettings(ctx)
	if err != nil {
		return err
	}
	mainFiles = append(mainFiles, copied.addGodebug(filepath.Dir(mainFiles[0]), godebug))
	// The main package is named by its files, so that their build constraints are ignored. But then so is go.mod.
	build := []string{b.Tool.Path, "build", "-gcflags=-lang=" + b.lang(b.Program.module.goVersion), "-o", at.Binary()}
	*script = stage.Script{
		Commands: [][]string{
			slices.AppendSeq([]string{b.Tool.Path, "work", "init"}, maps.Keys(copied.moduleDirs)),
			append(build, mainFiles...),
		},
		Dir:     dir,
		Read:    b.tools.Needs(b.Tool, nil),
		Rewrite: strings.NewReplacer(rewrites...),
	}
	err = b.givePrivateGoCache(at, script, func(env []string) error {
		_, err := b.compile(ctx, filepath.Join(b.goroot(), "src"), env, b.standard)
		return err
	})
	if err != nil {
		return err
	}
	script.Env = append(script.Env, "GOWORK="+filepath.Join(dir, "go.work"))
	return stage.WriteFiles(dir, copied.files)
}

// workspaceCopy is the files of the workspace that `go build` is given.
type workspaceCopy struct {
	build      *Build
	files      []*snapshot.File
	moduleDirs map[string]bool
}

// folderFor returns the folder for a package of m, and adds the module's go.mod if it is new.
func (w *workspaceCopy) folderFor(m module, importPath string) string {
	if gomodule.CheckImportPath(m.path) != nil {
		m.path = relativeRoot
	}
	dir := "judge-module-" + cache.Key(m.path)
	if !w.moduleDirs[dir] {
		w.moduleDirs[dir] = true
		w.files = append(w.files, goMod(dir, m.path, w.build.lang(m.goVersion)))
	}
	return filepath.Join(dir, strings.TrimPrefix(importPath, m.path))
}

// addOwnPackage copies one of the program's own packages, and returns the new names of its sources.
func (w *workspaceCopy) addOwnPackage(p *localPackage, at stage.Dir) (names []string) {
	importPath := p.path
	if p == w.build.Program.main() {
		// The main package stays under its own folder, so that it may import the same internal packages.
		importPath = p.module.importPath(p.dir) + "/judge-main"
	}
	dir := w.folderFor(p.module, importPath)
	for i, s := range p.sources {
		name := filepath.Join(dir, fmt.Sprintf("judge-%04d.go", i))
		// The line directive makes errors and stack traces name the original file.
		data := fmt.Appendf(nil, "//line %s:1:1\n%s\n", at.Paths(s.File)[0], p.withFullImports(s.Data))
		w.files, names = append(w.files, &snapshot.File{Name: name, Data: data}), append(names, name)
	}
	for name, file := range p.embedded {
		w.files = append(w.files, &snapshot.File{Name: filepath.Join(dir, name), Data: file.Data})
	}
	return names
}

// addGodebug adds to the main package in dir a file that asks for settings, and returns its name.
// It leaves out those that the package's own comments ask for, since none may be repeated.
func (w *workspaceCopy) addGodebug(dir string, settings []Setting) string {
	file := &snapshot.File{Name: filepath.Join(dir, "judge-godebug.go")}
	comments := w.build.Program.debugComments()
	for _, s := range settings {
		if !slices.ContainsFunc(comments, func(d directive) bool { return d.at == s.At }) {
			file.Data = fmt.Appendf(file.Data, "//go:debug %s=%s\n", s.Name, s.Value)
		}
	}
	file.Data = append(file.Data, "package main\n"...)
	w.files = append(w.files, file)
	return file.Name
}

// addOtherModules copies the packages that the program needs from other modules.
func (w *workspaceCopy) addOtherModules() error {
	for path, found := range w.build.modules {
		if found.Standard {
			continue
		}
		copies, err := found.read(found.files(), w.folderFor(found.module(), path))
		if err != nil {
			return err
		}
		w.files = append(w.files, copies...)
	}
	return nil
}

// withFullImports replaces each import like "./lib" in source by the full path of its package.
func (p *localPackage) withFullImports(source []byte) []byte {
	var edits []edit
	for _, imported := range readOutline(source).imports {
		if path := p.relative[imported.path]; path != "" {
			edits = append(edits, edit{imported.start, imported.end, strconv.Quote(path)})
		}
	}
	return applyEdits(source, edits)
}

// goMod returns the go.mod of a module in dir. lang is like "go1.22".
func goMod(dir, path, lang string) *snapshot.File {
	if lang == "go1" { // a go line must have a minor version
		lang = "go1.0"
	}
	data := fmt.Appendf(nil, "module %s\ngo %s\n", path, strings.TrimPrefix(lang, "go"))
	return &snapshot.File{Name: filepath.Join(dir, "go.mod"), Data: data}
}
