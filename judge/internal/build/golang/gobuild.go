package golang

import (
	"cmp"
	"context"
	"fmt"
	"go/version"
	"io/fs"
	"os"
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
// reach other modules from the sandbox. So it is given a new module, written to the stage, that holds copies of the
// program's packages. The module's go.mod replaces each other module by a copy of the packages that are used from it.
// The copies have new names, so a go:embed pattern that matches Go files may behave differently here.
func (b *Build) PrepareGoBuild(ctx context.Context, at stage.Dir, script *stage.Script) error {
	goCache := filepath.Join(at.Work(), "cache")
	if err := b.fillGoCache(ctx, goCache); err != nil {
		return err
	}
	others, requirements, err := b.copyOtherModules()
	if err != nil {
		return err
	}
	own, mainFiles := b.copyOwnModule(at, requirements)
	command := []string{b.Tool.Path, "build", "-o", at.Binary()}
	if lang := b.lang(); lang != "" {
		command = append(command, "-gcflags=-lang="+lang) // go.mod does not apply to files that the command names
	}
	*script = stage.Script{
		Commands: [][]string{append(command, mainFiles...)},
		Env:      b.offlineEnv(goCache),
		Dir:      filepath.Join(at.Work(), "module"),
		Read:     append(b.tools.Needs(b.Tool, nil), b.standardGoCache()),
		// The go command prints paths relative to Dir, under a heading that would mean nothing to the user.
		Rewrite: strings.NewReplacer(filepath.Join("..", "..", "src"), at.Src(), "# command-line-arguments\n", ""),
	}
	return stage.WriteFiles(script.Dir, append(own, others...))
}

// standardGoCache is a GOCACHE that holds only the standard library. No sandboxed command can write to it.
func (b *Build) standardGoCache() string { return filepath.Join(b.tools.Cache.Dir(), "go-standard") }

// fillGoCache makes dir a GOCACHE for this build alone, because a shared one would let one submission's build change
// another's. To spare compiling the standard library each time, dir starts with links into standardGoCache.
func (b *Build) fillGoCache(ctx context.Context, dir string) error {
	standard, shared := slices.Clone(b.standard), b.standardGoCache()
	for path, found := range b.modules {
		if found.Standard {
			standard = append(standard, path)
		}
	}
	if _, err := b.list(ctx, filepath.Join(b.goroot(), "src"), b.offlineEnv(shared), "", standard); err != nil {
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

// copyOwnModule returns the files of the new module, and the names of those that make up the main package.
func (b *Build) copyOwnModule(at stage.Dir, requirements string) (files []*snapshot.File, mainFiles []string) {
	p := b.program
	modulePath := p.module.path
	if gomodule.CheckImportPath(modulePath) != nil {
		modulePath = relativeRoot
	}
	files = append(files, goMod(".", modulePath, cmp.Or(b.lang(), Version(b.Tool)), requirements))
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

// copyOtherModules returns copies of the packages from other modules, and the lines of a go.mod that selects them.
func (b *Build) copyOtherModules() (files []*snapshot.File, requirements string, err error) {
	required := map[string]bool{}
	for path, found := range b.modules {
		if found.Standard {
			continue
		}
		module := found.Module.Path
		dir := "judge-module-" + cache.Key(module)
		if !required[module] {
			required[module] = true
			// Any version will do for a replaced module, if it agrees with a path that ends in something like /v2.
			_, suffix, _ := gomodule.SplitPathVersion(module)
			major := cmp.Or(gomodule.PathMajorPrefix(suffix), "v0")
			requirements += fmt.Sprintf("require %s %s.0.0\nreplace %[1]s => ./%[3]s\n", module, major, dir)
			files = append(files, goMod(dir, module, "go"+found.Module.GoVersion, ""))
		}
		for _, name := range found.files() {
			data, err := os.ReadFile(filepath.Join(found.Dir, name))
			if err != nil {
				return nil, "", err
			}
			files = append(files, &snapshot.File{Name: filepath.Join(dir, strings.TrimPrefix(path, module), name), Data: data})
		}
	}
	return files, requirements, nil
}

// goMod returns the go.mod of a module in dir. It has a go line if goVersion is a version like "go1.22.1".
func goMod(dir, path, goVersion, requirements string) *snapshot.File {
	text := "module " + path + "\n" + requirements
	if lang := version.Lang(goVersion); lang != "" {
		text += "go " + strings.TrimPrefix(lang, "go") + "\n"
	}
	return &snapshot.File{Name: filepath.Join(dir, "go.mod"), Data: []byte(text)}
}
