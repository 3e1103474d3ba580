package golang

import (
	"bytes"
	"cmp"
	"fmt"
	"go/build"
	"io"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
)

// Program is a main package and the local packages that it imports.
type Program struct {
	snap *snapshot.Snapshot

	module    module   // that of the main package
	modules   []module // the program's own: module, and the others of its workspace
	inFolders []module // the other modules whose sources are in the user's folders
	goWork    string   // the path of go.work, if the program is in a workspace
	settings  settings

	context       build.Context   // decides which files of a folder are built
	passedOver    bool            // the context has left out a file that another might pick
	packages      []*localPackage // each comes after those that it imports, so main is last
	byDir         map[string]*localPackage
	external      []externalImport
	asRead        map[*snapshot.File][]byte // the bytes of each file that the judge may have edited since
	embedPatterns int                       // how many go:embed patterns have been seen
	solveAt       string                    // where Solve is declared, like "solve.go:5"
}

// localPackage is one of the program's own packages.
type localPackage struct {
	path, dir  string
	module     module
	importedAt string // where it is first imported, like "solve.go:3"
	sources    []source
	relative   map[string]string         // for each import like "./lib", the path of its package
	embeds     map[string][]string       // for each go:embed pattern, the names of the files that it matches
	embedded   map[string]*snapshot.File // those files, by name
}

// source is one Go file of a local package.
type source struct {
	*snapshot.File
	outline
}

// Load adds to snap the program at path, which is a file or a package's folder. It is for when there is no go command
// to ask, so it applies the build tags of the judge's own Go. Otherwise use [NewBuild].
func Load(snap *snapshot.Snapshot, path string) (*Program, error) {
	p, err := open(snap, path)
	if err == nil {
		err = p.load(path, judgesTarget())
		p.listFilesInFolders()
		p.consultAllBuilds(path)
	}
	return p, err
}

// open reads only the go.mod and go.work around path, which may decide the toolchain.
func open(snap *snapshot.Snapshot, path string) (*Program, error) {
	p := &Program{snap: snap, byDir: map[string]*localPackage{}, asRead: map[*snapshot.File][]byte{}}
	if !snap.IsDir {
		path = filepath.Dir(path)
	}
	err := p.findModules(path)
	if err == nil {
		p.noteVendoredModules()
	}
	return p, err
}

// load reads the program's packages, and generates a func main if there is none.
func (p *Program) load(path string, t target) error {
	p.context = t.context()
	root := &localPackage{path: "main", dir: path, module: p.module}
	var err error
	if p.snap.IsDir {
		err = p.readFolder(root)
	} else {
		root.dir = filepath.Dir(path)
		err = p.readLoneFile(root, path)
	}
	if err == nil {
		err = p.loadDependencies(root)
	}
	for i := 0; i < len(p.packages) && err == nil; i++ {
		err = p.loadEmbeds(p.packages[i])
	}
	if err != nil {
		return err
	}
	return p.makeMain()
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
		p.clean(file)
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
		if !mayBeSource(filepath.Join(into.dir, entry.Name())) {
			continue
		}
		if err := p.readIfSelected(into, entry.Name()); err != nil {
			return err
		}
	}
	if len(into.sources) == 0 {
		return p.lacks(into.dir, "no Go file to build here, tests and files for other builds aside")
	}
	return nil
}

// mayBeSource reports whether some build tags might make the file at path a part of its folder's package.
func mayBeSource(path string) bool {
	name := filepath.Base(path)
	isSource := filepath.Ext(name) == ".go" || filepath.Ext(name) == ".s"
	return isSource && strings.IndexAny(name, "._") != 0 && !strings.HasSuffix(name, "_test.go") && !fspath.IsDir(path)
}

// lacks returns the fault that something is missing at path. A file for other build tags might have it.
func (p *Program) lacks(path, what string) error {
	return &snapshot.Fault{Message: p.snap.DisplayPath(path) + ": " + what, Tentative: p.passedOver}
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
		p.clean(file)
		return io.NopCloser(bytes.NewReader(file.Data)), nil
	}
	selected, parseErr := context.MatchFile(into.dir, name)
	if readErr != nil || parseErr == nil && !selected {
		p.passedOver = p.passedOver || p.snap.Consult(filepath.Join(into.dir, name))
		return readErr
	}
	if filepath.Ext(name) == ".s" {
		return snapshot.Faultf("%s: assembly is not supported; write it in Go", p.snap.DisplayPath(file.Origin))
	}
	added := source{file, readOutline(file.Data)}
	if err := p.snap.Add(file); err != nil || added.pkg == "documentation" { // the go command ignores that package
		return err
	}
	// The compiler has better words for a syntax error, but does not check constraints.
	if parseErr != nil && !added.broken {
		return snapshot.Faultf("%s%c%v", p.snap.DisplayPath(into.dir), filepath.Separator, parseErr)
	}
	into.sources = append(into.sources, added)
	if first := into.sources[0]; added.pkg != first.pkg && !added.broken && !first.broken {
		return snapshot.Faultf("%s: package %s, but %s is package %s; a folder holds one package, so move one of them or mark it //go:build ignore",
			p.at(file, 1+bytes.Count(file.Data[:added.pkgOffset], []byte("\n"))), added.pkg, filepath.Base(first.Name), first.pkg)
	}
	return nil
}

// clean readies a file for the compiler, and keeps its bytes in case the program embeds it too.
func (p *Program) clean(file *snapshot.File) {
	if _, done := p.asRead[file]; !done {
		p.asRead[file] = bytes.Clone(file.Data)
		file.Clean()
	}
}

// loadDependencies loads all that from imports, and then appends from to the program's packages.
func (p *Program) loadDependencies(from *localPackage) error {
	from.relative = map[string]string{}
	for _, s := range from.sources {
		for _, imported := range s.imports {
			if err := p.loadImport(from, imported.path, p.at(s.File, imported.line)); err != nil {
				return err
			}
		}
	}
	p.packages = append(p.packages, from)
	return nil
}

// goWorkVariable makes the go command use the same workspace as the judge does.
func (p *Program) goWorkVariable() string { return "GOWORK=" + cmp.Or(p.goWork, "off") }

// isAloneFile reports whether the build may read nothing but a single file.
func isAloneFile(snap *snapshot.Snapshot) bool { return snap.Alone && !snap.IsDir }

// at names a line of a file for a message, like "solve.go:3".
func (p *Program) at(file *snapshot.File, line int) string {
	return fmt.Sprintf("%s:%d", p.snap.DisplayPath(file.Origin), line)
}
