// Package golang builds Go without `go build`: it finds a program's packages
// itself and calls the compiler and the linker directly.
//
// That is about twice as fast, and lets both run in a sandbox that holds only
// the sources and the archives that they import.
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
	snap     *snapshot.Snapshot
	module   module
	packages []*pkg // each after those that it imports, so main is last
	byDir    map[string]*pkg
	external []external
	patterns int // of go:embed, so far
	solveAt  string
}

type pkg struct {
	path, dir string
	sources   []source
	relative  map[string]string // an import like "./lib" to its package's path
	embeds    map[string][]string
	loaded    bool
}

type source struct {
	*snapshot.File
	outline
}

// external is an import from the standard library or another module.
type external struct{ path, at string }

// Load adds to snap the program at path, a file or a package's folder, with a
// generated main if it has none. goVersion, like "go1.26.1", decides build
// constraints; empty means the judge's own.
func Load(snap *snapshot.Snapshot, path, goVersion string) (*Program, error) {
	p := &Program{snap: snap, byDir: map[string]*pkg{}}
	root := &pkg{path: "main", dir: path}
	if !snap.IsDir {
		root.dir = filepath.Dir(path)
	}
	context := buildContext(goVersion)
	var err error
	if snap.IsDir {
		p.byDir[root.dir] = root
		err = p.readFolder(context, root)
	} else {
		err = p.readLoneFile(root, path)
	}
	if err == nil {
		p.module, err = findModule(snap, root.dir)
	}
	if err == nil {
		err = p.follow(context, root)
	}
	if err == nil {
		err = p.makeMain(root)
	}
	return p, err
}

// Files returns the files of the main package.
func (p *Program) Files() []*snapshot.File {
	var files []*snapshot.File
	for _, source := range p.packages[len(p.packages)-1].sources {
		files = append(files, source.File)
	}
	return files
}

func (p *Program) readLoneFile(into *pkg, path string) error {
	file, err := p.snap.Take(path)
	if err == nil {
		file.Clean()
		into.sources = []source{{file, readOutline(file.Data)}}
	}
	return err
}

// readFolder adds the files that `go build` would pick.
func (p *Program) readFolder(context build.Context, into *pkg) error {
	entries, err := p.snap.List(into.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		if extension := filepath.Ext(name); entry.IsDir() || extension != ".go" && extension != ".s" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if err := p.readIfMatching(context, into, name); err != nil {
			return err
		}
	}
	if len(into.sources) == 0 {
		return snapshot.Faultf("%s: no Go file to build here, tests and files for other builds aside", p.snap.Show(into.dir))
	}
	return nil
}

func (p *Program) readIfMatching(context build.Context, into *pkg, name string) error {
	var file *snapshot.File
	var unreadable error
	context.OpenFile = func(path string) (io.ReadCloser, error) {
		if file, unreadable = p.snap.Read(path); unreadable != nil {
			return nil, unreadable
		}
		file.Clean()
		return io.NopCloser(bytes.NewReader(file.Data)), nil
	}
	// A file that is too broken to match goes to the compiler, which says why.
	if match, err := context.MatchFile(into.dir, name); unreadable != nil || err == nil && !match {
		return unreadable
	}
	if filepath.Ext(name) == ".s" {
		return snapshot.Faultf("%s: assembly is not supported; write it in Go", p.snap.Show(file.Origin))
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

// follow adds what from imports and embeds, and then from itself.
func (p *Program) follow(context build.Context, from *pkg) error {
	from.relative = map[string]string{}
	for _, source := range from.sources {
		for _, imported := range source.imports {
			if err := p.followImport(context, from, imported.text, p.at(source, imported.line)); err != nil {
				return err
			}
		}
		if err := p.addEmbeds(from, source); err != nil {
			return err
		}
	}
	from.loaded = true
	p.packages = append(p.packages, from)
	return nil
}

func (p *Program) followImport(context build.Context, from *pkg, path, at string) error {
	if path == "C" {
		return snapshot.Faultf("%s: cgo is not supported; write it in Go", at)
	}
	dir, local := p.module.folderOf(path)
	if build.IsLocalImport(path) && p.module.path == "" && (p.snap.IsDir || !p.snap.Alone) {
		dir, local = filepath.Join(from.dir, path), true
		from.relative[path] = fmt.Sprintf("_/%x", p.snap.Name(dir))
	}
	if !local {
		p.external = append(p.external, external{path, at})
		return nil
	}
	if known := p.byDir[dir]; known != nil {
		if !known.loaded {
			return snapshot.Faultf("%s: importing %q makes a cycle", at, path)
		}
		return nil
	}
	if !fspath.IsDir(dir) {
		return snapshot.Faultf("%s: cannot import %q: there is no folder %s", at, path, p.snap.Show(dir))
	}
	if reason := p.snap.Refusal(dir); reason != "" {
		return snapshot.Faultf("%s: cannot import %q: it is %s", at, path, reason)
	}
	next := &pkg{path: cmp.Or(from.relative[path], path), dir: dir}
	p.byDir[dir] = next
	if err := p.readFolder(context, next); err != nil {
		return err
	}
	return p.follow(context, next)
}

func (p *Program) at(s source, line int) string {
	return fmt.Sprintf("%s:%d", p.snap.Show(s.Origin), line)
}
