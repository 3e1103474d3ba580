package golang

import (
	"cmp"
	"context"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
	gomodule "golang.org/x/mod/module"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
)

// PrepareGoBuild fills script with a plain `go build`, which should work with any release of Go.
//
// The go command accepts less than the judge does: it refuses relative imports and many file names, and it cannot
// reach other modules from the sandbox. So it is given a new workspace, written to the stage. One module in it holds
// copies of the program's packages, and the others hold copies of the packages that are used from other modules.
// The program's files get new names, so a go:embed pattern that matches Go files may behave differently here.
func (b *Build) PrepareGoBuild(ctx context.Context, at stage.Dir, script *stage.Script) error {
	workspace, goCache := filepath.Join(at.Work(), "modules"), filepath.Join(at.Work(), "cache")
	if err := b.fillGoCache(ctx, goCache); err != nil {
		return err
	}
	others, otherDirs, err := b.copyOtherModules()
	if err != nil {
		return err
	}
	lang := cmp.Or(b.lang(), version.Lang(Version(b.Tool)))
	own, mainFiles := b.program.copyOwnModule(at, lang)
	// The main package is named by its files, so that their build constraints are ignored. But then so is go.mod.
	build := append([]string{b.Tool.Path, "build", "-gcflags=-lang=" + lang, "-o", at.Binary()}, mainFiles...)
	// The go command prints paths relative to Dir, under headings that would mean nothing to the user.
	rewrites := []string{filepath.Join("..", "..", "src"), at.Src(), "# command-line-arguments\n", ""}
	for _, each := range b.program.packages {
		rewrites = append(rewrites, "# "+each.path+"\n", "")
	}
	*script = stage.Script{
		Commands: [][]string{append([]string{b.Tool.Path, "work", "init", "."}, otherDirs...), build},
		Env:      append(b.offlineEnv(goCache), "GOWORK="+filepath.Join(workspace, "go.work")),
		Dir:      workspace,
		Read:     append(b.tools.Needs(b.Tool, nil), b.standardGoCache()),
		Rewrite:  strings.NewReplacer(rewrites...),
	}
	return stage.WriteFiles(workspace, append(own, others...))
}

// standardGoCache is a GOCACHE that holds only the standard library. No sandboxed command can write to it.
func (b *Build) standardGoCache() string { return filepath.Join(b.tools.Cache.Dir, "go-standard") }

// fillGoCache makes dir a GOCACHE for this build alone, because a shared one would let one submission's build change
// another's. To spare compiling the standard library each time, dir starts with links into standardGoCache.
func (b *Build) fillGoCache(ctx context.Context, dir string) error {
	shared := b.standardGoCache()
	// Builds take turns here, or each of the first ones would compile the whole library.
	if unlock, err := lockedfile.MutexAt(shared + ".lock").Lock(); err == nil {
		defer unlock()
	}
	if _, err := b.list(ctx, filepath.Join(b.goroot(), "src"), b.offlineEnv(shared), "", b.standard); err != nil {
		return err
	}
	names, err := fs.Glob(os.DirFS(shared), "*/*")
	for _, name := range names {
		// Where links cannot be made, the go command compiles the packages again.
		_ = os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o755)
		_ = os.Symlink(filepath.Join(shared, name), filepath.Join(dir, name))
	}
	return err
}

// copyOwnModule returns a module that holds the program's own packages, and the names of the main package's files.
func (p *Program) copyOwnModule(at stage.Dir, lang string) (files []*snapshot.File, mainFiles []string) {
	modulePath := p.module.path
	if gomodule.CheckImportPath(modulePath) != nil {
		modulePath = relativeRoot
	}
	files = append(files, goMod(".", modulePath, strings.TrimPrefix(lang, "go")))
	for _, each := range p.packages {
		dir := "." + strings.TrimPrefix(each.path, modulePath)
		if each == p.main() {
			// The main package stays under its own folder, so that it may import the same internal packages.
			inModule, _ := filepath.Rel(p.module.dir, each.dir) // empty if there is no module
			dir = filepath.Join(".", inModule, "judge-main")
		}
		for i, s := range each.sources {
			name := filepath.Join(dir, fmt.Sprintf("judge-%04d.go", i))
			// The line directive makes errors and stack traces name the original file.
			data := fmt.Appendf(nil, "//line %s:1:1\n%s\n", at.Paths(s.File)[0], each.withFullImports(s.Data))
			files = append(files, &snapshot.File{Name: name, Data: data})
			if each == p.main() {
				mainFiles = append(mainFiles, "./"+name)
			}
		}
		for name, file := range each.embedded {
			files = append(files, &snapshot.File{Name: filepath.Join(dir, name), Data: file.Data})
		}
	}
	return files, mainFiles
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

// copyOtherModules returns copies of the packages from other modules, and the folder of each package's module.
func (b *Build) copyOtherModules() (files []*snapshot.File, dirs []string, err error) {
	for path, found := range b.modules {
		if found.Standard {
			continue
		}
		module := found.Module.Path
		dir := "judge-module-" + cache.Key(module)
		copies, err := found.read(found.files(), filepath.Join(dir, strings.TrimPrefix(path, module)))
		if err != nil {
			return nil, nil, err
		}
		files = append(append(files, copies...), goMod(dir, module, found.Module.GoVersion))
		dirs = append(dirs, dir)
	}
	return files, dirs, nil
}

// goMod returns the go.mod of a module in dir. goVersion is like "1.22", or empty for a module that names none.
func goMod(dir, path, goVersion string) *snapshot.File {
	const assumedVersion = "1.16" // by the go command, for such a module
	data := fmt.Appendf(nil, "module %s\ngo %s\n", path, cmp.Or(goVersion, assumedVersion))
	return &snapshot.File{Name: filepath.Join(dir, "go.mod"), Data: data}
}
