package golang

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Source is all the code of a program, for tools that analyse it.
type Source struct {
	// Packages has every package that the program needs, by import path. The program's own is "main".
	Packages map[string]Package
	// GOROOT is the toolchain's folder.
	GOROOT string
}

// Package is one package of a Source. A standard package has Export instead of Files.
type Package struct {
	Files   []File
	Export  string // the path of the compiled package
	Imports []string
	// Relative maps an import like "./lib" to its package's path.
	Relative map[string]string
	// Lang is the language version, like "go1.22"; empty for the newest.
	Lang string
}

// File is a source file, and its name for messages.
type File struct {
	Name string
	Data []byte
}

// Source returns the program's code, including the harness if it has one.
func (b *Build) Source(ctx context.Context) (*Source, error) {
	compiled, err := b.importedArchives(ctx)
	if err != nil {
		return nil, err
	}
	s := &Source{Packages: map[string]Package{}, GOROOT: b.goroot()}
	for path, found := range compiled {
		s.Packages[path], err = found.toPackage()
		if err != nil {
			return nil, err
		}
	}
	for _, each := range b.program.packages {
		s.Packages[each.path] = each.toPackage(b.lang())
	}
	return s, nil
}

func (a archive) toPackage() (Package, error) {
	if a.Standard || a.Dir == "" {
		return Package{Export: a.Export, Imports: a.Imports}, nil
	}
	result := Package{Imports: a.Imports}
	for _, name := range a.GoFiles {
		path := filepath.Join(a.Dir, name)
		data, err := os.ReadFile(path)
		if err != nil {
			return Package{}, err
		}
		result.Files = append(result.Files, File{path, data})
	}
	return result, nil
}

func (p *localPackage) toPackage(lang string) Package {
	result := Package{Relative: p.relative, Lang: lang, Imports: slices.Collect(maps.Values(p.relative))}
	for _, s := range p.sources {
		switch {
		case s.Origin != "":
			result.Files = append(result.Files, File{s.Origin, s.Data})
		case filepath.Base(s.Name) == harnessFile:
			result.Files = append(result.Files, File{harnessFile, s.Data})
		}
		for _, imported := range s.imports {
			if p.relative[imported.path] == "" {
				result.Imports = append(result.Imports, imported.path)
			}
		}
	}
	return result
}
