package golang

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/build/snapshot"
)

// Source is all the code of a program, for tools that analyse it.
type Source struct {
	// Packages has every package that the program needs, by import path. The program's own is "main".
	Packages map[string]Package
	// GOROOT is the toolchain's folder.
	GOROOT string
	// Lang is the newest language version that the toolchain has, like "go1.26".
	Lang string
	// Godebug has the settings with which the program starts, where they differ from the toolchain's own or are asked for.
	Godebug []Setting
}

// Package is one package of a Source. A standard package has Export instead of Files.
type Package struct {
	Files   []*snapshot.File // named as messages should name them
	Export  string           // the path of the compiled package
	Imports []string
	// Relative maps an import like "./lib" to its package's path.
	Relative map[string]string
	// Lang is the language version, like "go1.22".
	Lang string
	// IsOwn means that the judge compiles the package itself, so that its files can be edited in memory.
	IsOwn bool
}

// Source returns the program's code, including the harness if it has one.
func (b *Build) Source(ctx context.Context) (*Source, error) {
	compiled, err := b.importedArchives(ctx)
	if err != nil {
		return nil, err
	}
	godebug, err := b.godebugSettings(ctx)
	if err != nil {
		return nil, err
	}
	s := &Source{Packages: map[string]Package{}, GOROOT: b.goroot(), Lang: b.lang(""), Godebug: godebug}
	for path, found := range compiled {
		if found.Dir == "" {
			s.Packages[path] = Package{Export: found.Export, Imports: found.Imports}
			continue
		}
		files, err := found.read(found.GoFiles, found.Dir)
		if err != nil {
			return nil, err
		}
		s.Packages[path] = Package{Files: files, Imports: found.Imports, Lang: b.lang(found.module().goVersion)}
	}
	for _, each := range b.Program.packages {
		own := each.toPackage(b.lang(each.module.goVersion))
		own.IsOwn = slices.Contains(b.ownPackages(), each)
		s.Packages[each.path] = own
	}
	return s, nil
}

func (p *localPackage) toPackage(lang string) Package {
	result := Package{Relative: p.relative, Lang: lang}
	for _, s := range p.sources {
		if s.Origin != "" || filepath.Base(s.Name) == harnessFile {
			result.Files = append(result.Files, &snapshot.File{Name: cmp.Or(s.Origin, harnessFile), Origin: s.Origin, Data: s.Data})
		}
		for _, imported := range s.imports {
			result.Imports = append(result.Imports, cmp.Or(p.relative[imported.path], imported.path))
		}
	}
	return result
}
