package golang

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/toolchain"
)

// archive is a package that the go command compiled, as `go list` describes it.
type archive struct {
	ImportPath string
	Export     string                // the path of the compiled file
	Size       int64                 // the size of that file, which the judge adds so as to notice damage
	Imports    []string              `json:",omitempty"`
	Error      *struct{ Err string } `json:",omitempty"`

	// Only moduleArchives asks for the rest.
	Standard                            bool                             `json:",omitempty"`
	Dir                                 string                           `json:",omitempty"`
	GoFiles, EmbedFiles, SFiles, HFiles []string                         `json:",omitempty"`
	Module                              struct{ Path, GoVersion string } `json:",omitzero"`
}

// files returns the names of the files in Dir that the package is compiled from.
func (a archive) files() []string { return slices.Concat(a.GoFiles, a.EmbedFiles, a.SFiles, a.HFiles) }

// read returns the files in Dir that have these names. It names each result as a file in the folder newDir.
func (a archive) read(names []string, newDir string) (files []*snapshot.File, err error) {
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(a.Dir, name))
		if err != nil {
			return nil, err
		}
		files = append(files, &snapshot.File{Name: filepath.Join(newDir, name), Data: data})
	}
	return files, nil
}

// archives are packages by import path.
type archives map[string]archive

// classifyImports checks each external import. It notes the standard ones in b, and returns the paths of the others.
func (b *Build) classifyImports() (others []string, err error) {
	p := b.program
	b.standard = []string{"runtime"}
	for _, imported := range p.external {
		parts := strings.Split(imported.path, "/")
		// The go command would take these for a whole set of packages.
		isPattern := strings.Contains(imported.path, "...") || slices.Contains([]string{"all", "std", "cmd", "tool", "work", "vendor"}, parts[0])
		switch {
		case isPattern || gomodule.CheckImportPath(imported.path) != nil:
			return nil, cannotImport(imported.at, imported.path, "that is no package's path")
		case fspath.IsDir(filepath.Join(b.goroot(), "src", imported.path)):
			if slices.Contains(parts, "internal") {
				return nil, cannotImport(imported.at, imported.path, "it is internal to the standard library")
			}
			b.standard = append(b.standard, imported.path)
		case p.snap.Alone:
			return nil, cannotImport(imported.at, imported.path, "it is not in the standard library or the submission")
		case p.module.dir == "":
			return nil, cannotImport(imported.at, imported.path, "it is not in the standard library, and there is no go.mod")
		default:
			others = append(others, imported.path)
		}
	}
	return others, nil
}

// importedArchives returns every package that the program needs besides its own. The archives of the standard library
// stay in the user's GOCACHE. The judge remembers where, and asks the go command only when one is new or gone.
func (b *Build) importedArchives(ctx context.Context) (archives, error) {
	key := cache.Key(append([]string{"go archives", b.Tool.ID}, b.env()...)...)
	remembered := cache.Recall[archives](b.tools.Cache, key)
	needed := archives{}
	if !needed.copyIntact(remembered, b.standard) {
		listed, err := b.standardArchives(ctx)
		if err != nil {
			return nil, err
		}
		merged := archives{}
		maps.Copy(merged, remembered)
		maps.Copy(merged, listed)
		cache.Remember(b.tools.Cache, key, merged)
		needed = listed
	}
	maps.Copy(needed, b.modules)
	return needed, nil
}

// copyIntact copies into a the packages at paths and all that they import.
// It reports whether from has them all, each with its compiled file intact.
func (a archives) copyIntact(from archives, paths []string) bool {
	for _, path := range paths {
		if _, done := a[path]; done || path == "unsafe" { // unsafe has no compiled file
			continue
		}
		found := from[path]
		a[path] = found
		if info, err := os.Stat(found.Export); err != nil || info.Size() != found.Size || !a.copyIntact(from, found.Imports) {
			return false
		}
	}
	return true
}

// standardArchives has the go command compile the standard packages that the program imports.
func (b *Build) standardArchives(ctx context.Context) (archives, error) {
	listed, err := b.list(ctx, b.goroot(), append(b.env(), "GO111MODULE=off"), "", b.standard)
	if err != nil {
		return nil, err
	}
	for _, imported := range b.program.external {
		// This catches a folder of the library that is not a package, like "container".
		if found := listed[imported.path]; found.Error != nil && len(found.Imports) == 0 {
			return nil, cannotImport(imported.at, imported.path, found.Error.Err)
		}
	}
	return listed, listed.firstError()
}

// moduleArchives has the go command compile the packages that the program imports from other modules.
func (b *Build) moduleArchives(ctx context.Context, paths []string) (archives, error) {
	module, snap := b.program.module, b.program.snap
	listed, err := b.list(ctx, module.dir, b.env(), ",Standard,Dir,GoFiles,EmbedFiles,SFiles,HFiles,Module", paths)
	if err != nil {
		return nil, err
	}
	for _, imported := range b.program.external {
		found := listed[imported.path]
		if found.Error == nil || !slices.Contains(paths, imported.path) {
			continue
		}
		// If go.mod requires the module but it could not be downloaded, the submission is not at fault.
		required := slices.ContainsFunc(module.requires, func(path string) bool { return provides(path, imported.path) })
		notDownloaded := required && found.Dir == "" && !strings.Contains(found.Error.Err, "no required module")
		if !notDownloaded {
			return nil, cannotImport(imported.at, imported.path, found.Error.Err)
		}
	}
	for _, found := range listed {
		if found.Standard || snap.IsCase == nil {
			continue
		}
		for _, name := range found.files() {
			if path, _ := filepath.EvalSymlinks(filepath.Join(found.Dir, name)); snap.IsCase(path) {
				return nil, snapshot.Faultf("%s: a case file, which no build may read", snap.DisplayPath(path))
			}
		}
	}
	return listed, listed.firstError()
}

func (a archives) firstError() error {
	for _, path := range slices.Sorted(maps.Keys(a)) {
		if a[path].Error != nil {
			return fmt.Errorf("the go command cannot build %s: %s", path, a[path].Error.Err)
		}
	}
	return nil
}

// list runs `go list` in dir, outside the sandbox, to compile and describe the packages at paths and their imports.
func (b *Build) list(ctx context.Context, dir string, env []string, moreFields string, paths []string) (archives, error) {
	args := append([]string{"list", "-e", "-export", "-deps", "-json=ImportPath,Export,Imports,Error" + moreFields, "--"}, paths...)
	stdout, _, err := toolchain.Output(ctx, dir, env, b.Tool.Path, args...)
	if err != nil && strings.Contains(err.Error(), "build cache") { // GOCACHE is off, missing or read-only
		stdout, _, err = toolchain.Output(ctx, dir, append(env, "GOCACHE="+b.judgesGoCache()), b.Tool.Path, args...)
	}
	if err != nil {
		return nil, fmt.Errorf("go list failed: %w", cmp.Or(ctx.Err(), err))
	}
	listed := archives{}
	for decoder := json.NewDecoder(strings.NewReader(stdout)); decoder.More(); {
		var found archive
		if err := decoder.Decode(&found); err != nil {
			return nil, fmt.Errorf("cannot read what go list printed: %w", err)
		}
		if info, err := os.Stat(found.Export); err == nil {
			found.Size = info.Size()
		}
		listed[found.ImportPath] = found
	}
	return listed, nil
}
