package golang

import (
	"cmp"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
)

// relativeRoot starts the import path that the judge makes up for a package that is imported like "./lib".
const relativeRoot = "_"

// isProgram is the reason why a package main cannot be imported.
const isProgram = "it is a program, not an importable package"

// externalImport is an import from the standard library or another module.
type externalImport struct {
	path   string
	at     string // like "solve.go:3"
	from   string // the import path of the package that has the import
	notOwn string // if the path lies in one of the program's own modules, why that module has no such package
}

// loadImport loads the package at path if it is one of the program's own, and otherwise notes it as external.
func (p *Program) loadImport(from *localPackage, path, at string) error {
	if path == "C" {
		return snapshot.Faultf("%s: cgo is not supported; write it in Go", at)
	}
	if build.IsLocalImport(path) {
		return p.loadRelativeImport(from, path, at)
	}
	if err := gomodule.CheckImportPath(path); err != nil {
		return snapshot.Faultf("%s: %v", at, err)
	}
	imported := externalImport{path: path, at: at, from: from.module.importPath(from.dir)}
	var found []*localPackage
	for _, m := range p.modules {
		dir, ok := m.folderOf(path)
		if !ok {
			continue
		}
		if lack := p.lackOfPackage(m, dir); lack != "" {
			imported.notOwn = lack
		} else {
			found = append(found, &localPackage{path: path, dir: dir, module: m})
		}
	}
	received, err := p.receivedPackage(path, at)
	if err != nil {
		return err
	}
	isSameModule := func(own *localPackage) bool { return own.module.path == received.module.path }
	if received != nil && !slices.ContainsFunc(found, isSameModule) { // a workspace's module wins over a replacement
		found = append(found, received)
	}
	switch {
	case len(found) > 1:
		return cannotImport(at, path, fmt.Sprintf("it is ambiguous, since the modules %s and %s both have it", found[0].module.path, found[1].module.path))
	// If a required module like m/sub may have the package too, the go command decides.
	case len(found) == 0 || !p.snap.Alone && p.snap.Received == nil && p.requires(path, found[0].module.path):
		p.external = append(p.external, imported)
		return nil
	}
	if err := imported.checkVisible(); err != nil {
		return err
	}
	return p.loadPackage(found[0], path, at)
}

// loadRelativeImport loads a package that is imported like "./lib", which only a program with no go.mod may do.
func (p *Program) loadRelativeImport(from *localPackage, path, at string) error {
	dir := filepath.Join(from.dir, path)
	switch {
	case isAloneFile(p.snap):
		return cannotImport(at, path, "the submission is a single file; hand in a folder that holds both")
	case p.module.path != "":
		return cannotImport(at, path, fmt.Sprintf("a module has no relative imports; write %q", from.module.importPath(dir)))
	}
	if lack := p.lackOfPackage(module{dir: dir}, dir); lack != "" {
		return cannotImport(at, path, lack)
	}
	from.relative[path] = fmt.Sprintf("%s/%x", relativeRoot, p.snap.Name(dir))
	return p.loadPackage(&localPackage{path: from.relative[path], dir: dir}, path, at)
}

// lackOfPackage says why the folder dir is not a package of m. It is empty if it is one.
func (p *Program) lackOfPackage(m module, dir string) string {
	if !fspath.IsDir(dir) || p.snap.IsForeign(dir) {
		return "there is no folder " + p.snap.DisplayPath(dir)
	}
	if reason := p.snap.Refusal(dir); reason != "" {
		return "it is " + reason
	}
	if nested := nestedModule(m.dir, dir); nested != "" {
		p.snap.Consult(dir)
		p.snap.Consult(filepath.Join(nested, "go.mod"))
		return p.snap.DisplayPath(nested) + " has its own go.mod, so it is another module; require it, or use both in a go.work"
	}
	if !hasGoFiles(dir) {
		p.snap.Consult(dir)
		return "there is no Go file in " + p.snap.DisplayPath(dir)
	}
	return ""
}

// hasGoFiles is the go command's test of whether a folder is a package.
func hasGoFiles(dir string) bool {
	if !fspath.IsDir(dir) {
		return false
	}
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return !entry.IsDir() && filepath.Ext(entry.Name()) == ".go" })
}

// loadPackage loads next, unless that has been done. The import that names it is spelled as written.
func (p *Program) loadPackage(next *localPackage, written, at string) error {
	if known := p.byDir[next.dir]; known != nil {
		if !slices.Contains(p.packages, known) { // the packages that it imports are still being loaded
			return snapshot.Faultf("%s: importing %q makes a cycle", at, written)
		}
		return nil
	}
	next.importedAt = at
	if err := p.readFolder(next); err != nil {
		return err
	}
	if next.sources[0].pkg == "main" {
		return cannotImport(at, written, isProgram)
	}
	return p.loadDependencies(next)
}

// checkVisible applies the rules for folders named internal and vendor to an import from a module.
func (i externalImport) checkVisible() error {
	if at := strings.LastIndex("/"+i.path, "/vendor/"); at >= 0 {
		return cannotImport(i.at, i.path, fmt.Sprintf("a vendored package goes by its own path; write %q", i.path[at+len("vendor/"):]))
	}
	if at := strings.LastIndex(i.path+"/", "/internal/"); at >= 0 && !provides(i.path[:at], i.from) {
		return cannotImport(i.at, i.path, "it is internal to "+i.path[:at])
	}
	return nil
}

// classifyImports checks the imports against the standard library. It notes the standard ones in b, and returns the
// paths of those that must come from other modules.
func (b *Build) classifyImports() (others []string, err error) {
	p := b.Program
	for _, own := range p.packages {
		if b.isStandard(own.path) {
			return nil, cannotImport(own.importedAt, own.path, "it is ambiguous, since the standard library has it too; give the module another name")
		}
	}
	b.standard = []string{"runtime"}
	for _, imported := range p.external {
		if b.isStandard(imported.path) {
			err = imported.checkPublic()
			b.standard = append(b.standard, imported.path)
		} else {
			err = cmp.Or(b.checkMayBeInModule(imported), imported.checkVisible())
			others = append(others, imported.path)
		}
		if err != nil {
			return nil, err
		}
	}
	return others, nil
}

func (b *Build) isStandard(path string) bool {
	return hasGoFiles(filepath.Join(b.goroot(), "src", path))
}

// checkPublic refuses the folders of the standard library that are not there for programs to import.
func (i externalImport) checkPublic() error {
	parts := strings.Split(i.path, "/")
	isPrivate := func(part string) bool {
		return part == "internal" || part == "testdata" || strings.HasPrefix(part, "_")
	}
	if slices.Contains([]string{"builtin", "cmd", "vendor"}, parts[0]) || slices.ContainsFunc(parts, isPrivate) {
		return cannotImport(i.at, i.path, "it is internal to the standard library")
	}
	return nil
}

// checkMayBeInModule refuses an import that the go command need not, or must not, be asked to look for.
func (b *Build) checkMayBeInModule(i externalImport) error {
	// On a command line these stand for a whole set of packages.
	isPattern := strings.Contains(i.path, "...") || slices.Contains([]string{"all", "std", "cmd", "tool", "work"}, i.path)
	switch p := b.Program; {
	case p.snap.Alone:
		return cannotImport(i.at, i.path, cmp.Or(i.notOwn, "it is not in the standard library or the submission"))
	case p.module.path == "":
		return cannotImport(i.at, i.path, "it is not in the standard library, and there is no go.mod")
	case isPattern:
		return cannotImport(i.at, i.path, "it is not in the standard library")
	case p.snap.Received != nil:
		return i.notReceived()
	}
	return nil
}

func cannotImport(at, path, reason string) error {
	return snapshot.Faultf("%s: cannot import %q: %s", at, path, reason)
}
