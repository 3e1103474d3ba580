package golang

import (
	"bytes"
	"cmp"
	"fmt"
	"go/build"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
)

// relativeRoot starts the import path that the judge makes up for a package that is imported like "./lib".
const relativeRoot = "_"

// Program is a main package and the local packages that it imports.
type Program struct {
	snap          *snapshot.Snapshot
	context       build.Context // decides which files of a folder are built
	module        module
	packages      []*localPackage // each comes after those that it imports, so main is last
	byDir         map[string]*localPackage
	external      []externalImport
	embedPatterns int    // how many go:embed patterns have been seen
	solveAt       string // where Solve is declared, like "solve.go:5"
}

// localPackage is one of the program's own packages.
type localPackage struct {
	path, dir string
	sources   []source
	relative  map[string]string         // for each import like "./lib", the path of its package
	embeds    map[string][]string       // for each go:embed pattern, the names of the files that it matches
	embedded  map[string]*snapshot.File // those files, by name
}

// source is one Go file of a local package.
type source struct {
	*snapshot.File
	outline
}

// externalImport is an import from the standard library or another module. The field at is like "solve.go:3".
type externalImport struct{ path, at string }

// Load adds to snap the program at path, which is a file or a package's folder. It generates a func main if there is
// none. goVersion, like "go1.26.1", decides build constraints; if it is empty, the judge's own version does.
func Load(snap *snapshot.Snapshot, path, goVersion string) (*Program, error) {
	p := &Program{snap: snap, context: buildContext(goVersion), byDir: map[string]*localPackage{}}
	root := &localPackage{path: "main", dir: path}
	var err error
	if snap.IsDir {
		err = p.readFolder(root)
	} else {
		root.dir = filepath.Dir(path)
		err = p.readLoneFile(root, path)
	}
	if err == nil {
		err = p.findModule(root.dir)
	}
	if err == nil {
		err = p.loadDependencies(root)
	}
	if err == nil {
		err = p.makeMain()
	}
	return p, err
}

// Files returns the files of the main package.
func (p *Program) Files() []*snapshot.File { return p.main().files() }

func (p *Program) main() *localPackage { return p.packages[len(p.packages)-1] }

func (p *localPackage) files() []*snapshot.File {
	var files []*snapshot.File
	for _, s := range p.sources {
		files = append(files, s.File)
	}
	return files
}

func (p *Program) readLoneFile(into *localPackage, path string) error {
	file, err := p.snap.ReadAndAdd(path)
	if err == nil {
		file.Clean()
		into.sources = []source{{file, readOutline(file.Data)}}
	}
	return err
}

// readFolder adds the files of a package's folder that `go build` would pick.
func (p *Program) readFolder(into *localPackage) error {
	p.byDir[into.dir] = into
	entries, err := p.snap.List(into.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		isSource := filepath.Ext(name) == ".go" || filepath.Ext(name) == ".s"
		if !isSource || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if err := p.readIfSelected(into, name); err != nil {
			return err
		}
	}
	if len(into.sources) == 0 {
		return snapshot.Faultf("%s: no Go file to build here, tests and files for other builds aside", p.snap.DisplayPath(into.dir))
	}
	return nil
}

// readIfSelected adds the file called name to a package, unless its name or its build constraints exclude it.
func (p *Program) readIfSelected(into *localPackage, name string) error {
	var file *snapshot.File
	var readErr error
	context := p.context
	context.OpenFile = func(path string) (io.ReadCloser, error) {
		file, readErr = p.snap.Read(path)
		if readErr != nil {
			return nil, readErr
		}
		file.Clean()
		return io.NopCloser(bytes.NewReader(file.Data)), nil
	}
	// If the constraints cannot be parsed, the file goes to the compiler, which will say what is wrong with it.
	selected, parseErr := context.MatchFile(into.dir, name)
	if readErr != nil || parseErr == nil && !selected {
		return readErr
	}
	if filepath.Ext(name) == ".s" {
		return snapshot.Faultf("%s: assembly is not supported; write it in Go", p.snap.DisplayPath(file.Origin))
	}
	added := source{file, readOutline(file.Data)}
	into.sources = append(into.sources, added)
	if err := p.snap.Add(file); err != nil {
		return err
	}
	if first := into.sources[0]; added.pkg != first.pkg && !added.broken && !first.broken {
		return snapshot.Faultf("%s: package %s, but %s is package %s; a folder holds one package, so move one of them or mark it //go:build ignore",
			p.at(added, 1+bytes.Count(file.Data[:added.pkgOffset], []byte("\n"))), added.pkg, filepath.Base(first.Name), first.pkg)
	}
	return nil
}

// loadDependencies loads all that from imports and embeds, and then appends from to the program's packages.
func (p *Program) loadDependencies(from *localPackage) error {
	from.relative, from.embeds, from.embedded = map[string]string{}, map[string][]string{}, map[string]*snapshot.File{}
	for _, s := range from.sources {
		for _, imported := range s.imports {
			if err := p.loadImport(from, imported.path, p.at(s, imported.line)); err != nil {
				return err
			}
		}
		for _, pattern := range s.embeds {
			if err := p.addEmbed(from, pattern.text, p.at(s, pattern.line)); err != nil {
				return err
			}
		}
	}
	p.packages = append(p.packages, from)
	return nil
}

// loadImport loads the package at path if it is one of the program's own, and otherwise notes it as external.
func (p *Program) loadImport(from *localPackage, path, at string) error {
	if path == "C" {
		return snapshot.Faultf("%s: cgo is not supported; write it in Go", at)
	}
	dir, local := p.module.folderOf(path)
	if build.IsLocalImport(path) && p.module.path == "" && !isAloneFile(p.snap) {
		dir, local = filepath.Join(from.dir, path), true
		from.relative[path] = fmt.Sprintf("%s/%x", relativeRoot, p.snap.Name(dir))
	}
	if !local {
		p.external = append(p.external, externalImport{path, at})
		return nil
	}
	if known := p.byDir[dir]; known != nil {
		if !slices.Contains(p.packages, known) { // the packages that it imports are still being loaded
			return snapshot.Faultf("%s: importing %q makes a cycle", at, path)
		}
		return nil
	}
	if !fspath.IsDir(dir) {
		return cannotImport(at, path, "there is no folder "+p.snap.DisplayPath(dir))
	}
	if reason := p.snap.Refusal(dir); reason != "" {
		return cannotImport(at, path, "it is "+reason)
	}
	next := &localPackage{path: cmp.Or(from.relative[path], path), dir: dir}
	if err := p.readFolder(next); err != nil {
		return err
	}
	return p.loadDependencies(next)
}

// isAloneFile reports whether the build may read nothing but a single file.
func isAloneFile(snap *snapshot.Snapshot) bool { return snap.Alone && !snap.IsDir }

func cannotImport(at, path, reason string) error {
	return snapshot.Faultf("%s: cannot import %q: %s", at, path, reason)
}

// at names a line of s for a message, like "solve.go:3".
func (p *Program) at(s source, line int) string {
	return fmt.Sprintf("%s:%d", p.snap.DisplayPath(s.Origin), line)
}
