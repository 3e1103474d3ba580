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

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/snapshot"
)

// archive is a package that the go command compiled, as `go list` describes it.
type archive struct {
	ImportPath string
	Export     string                     // the path of the compiled file
	Size       int64                      // the size of that file, which the judge adds so as to notice damage
	Imports    []string                   `json:",omitempty"`
	Error      *struct{ Pos, Err string } `json:",omitempty"`

	Name           string `json:",omitempty"`
	Standard       bool   `json:",omitempty"`
	DefaultGODEBUG string `json:",omitempty"`
	origin
}

// origin is where the sources of an archive are. The judge drops it for the standard library, to have less to remember.
type origin struct {
	Dir                                 string                           `json:",omitempty"`
	GoFiles, EmbedFiles, SFiles, HFiles []string                         `json:",omitempty"`
	Module                              struct{ Path, GoVersion string } `json:",omitzero"`
}

// module returns the path and the go line of the module that the package is in.
func (a archive) module() module {
	if a.Module.GoVersion == "" {
		return module{path: a.Module.Path, goVersion: defaultModuleVersion}
	}
	return module{path: a.Module.Path, goVersion: "go" + a.Module.GoVersion}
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
	listed, err := b.compile(ctx, b.goroot(), b.standardEnv(), b.standard)
	if err != nil {
		return nil, err
	}
	// A program may import a package that has no files for this machine, like "syscall/js".
	return listed, cmp.Or(b.Program.checkImports(listed), listed.firstError())
}

func (a archives) firstError() error {
	for _, path := range slices.Sorted(maps.Keys(a)) {
		if a[path].Error != nil {
			return fmt.Errorf("the go command cannot build %s: %s", path, a[path].Error.Err)
		}
	}
	return nil
}

// compile has the go command compile and describe the packages at paths, and all that they import.
func (b *Build) compile(ctx context.Context, dir string, env, paths []string) (archives, error) {
	return b.list(ctx, dir, env, append([]string{"-export", "-deps", "--"}, paths...)...)
}

// list runs `go list` in dir, outside the sandbox.
func (b *Build) list(ctx context.Context, dir string, env []string, args ...string) (archives, error) {
	stdout, err := b.runGo(ctx, dir, env, append([]string{"list", "-e", "-json"}, args...)...)
	if err != nil {
		return nil, err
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
		if found.Standard {
			found.origin = origin{}
		}
		listed[found.ImportPath] = found
	}
	return listed, nil
}
