package golang

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Source is a program laid open, for tools that analyse it.
type Source struct {
	// Packages has every package that the program needs, by import path. The program's own is "main".
	Packages map[string]Package
	// GOROOT is the toolchain's folder.
	GOROOT string
}

// Package has Files, or else is in the standard library.
type Package struct {
	Files   []File
	Export  string // a standard package's archive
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

// Source returns the program with its generated main, if it has one.
func (b *Build) Source(ctx context.Context) (*Source, error) {
	compiled, err := b.standardArchives(ctx)
	if err != nil {
		return nil, err
	}
	maps.Copy(compiled, b.modules)
	s := &Source{Packages: map[string]Package{}, GOROOT: b.tool.Homes[0]}
	for path, found := range compiled {
		if s.Packages[path], err = found.open(); err != nil {
			return nil, err
		}
	}
	for _, each := range b.program.packages {
		s.Packages[each.path] = each.open(b.lang())
	}
	return s, nil
}

func (a archive) open() (Package, error) {
	if a.Standard || a.Dir == "" {
		return Package{Export: a.Export, Imports: a.Imports}, nil
	}
	opened := Package{Imports: a.Imports}
	for _, name := range a.GoFiles {
		path := filepath.Join(a.Dir, name)
		data, err := os.ReadFile(path)
		if err != nil {
			return Package{}, err
		}
		opened.Files = append(opened.Files, File{path, data})
	}
	return opened, nil
}

func (p *pkg) open(lang string) Package {
	opened := Package{Relative: p.relative, Lang: lang, Imports: slices.Collect(maps.Values(p.relative))}
	for _, s := range p.sources {
		switch {
		case s.Origin != "":
			opened.Files = append(opened.Files, File{s.Origin, s.Data})
		case filepath.Base(s.Name) == harnessFile:
			opened.Files = append(opened.Files, File{harnessFile, s.Data})
		}
		for _, imported := range s.imports {
			if p.relative[imported.text] == "" {
				opened.Imports = append(opened.Imports, imported.text)
			}
		}
	}
	return opened
}
