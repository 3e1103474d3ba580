package golang

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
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
	ImportPath, Export string
	Imports            []string `json:",omitempty"`
	Size               int64

	Standard            bool                  `json:",omitempty"`
	Dir                 string                `json:",omitempty"`
	GoFiles, EmbedFiles []string              `json:",omitempty"`
	Error               *struct{ Err string } `json:",omitempty"`
}

// archives are packages by import path.
type archives map[string]archive

// sortImports checks each external import, and splits them into standard and other.
func (p *Program) sortImports(goroot string) (standard []string, others []external, err error) {
	standard = []string{"runtime"}
	for _, imported := range p.external {
		first, _, _ := strings.Cut(imported.path, "/")
		switch {
		case gomodule.CheckImportPath(imported.path) != nil || strings.Contains(imported.path, "...") ||
			slices.Contains([]string{"all", "std", "cmd", "tool", "work", "vendor"}, first):
			return nil, nil, snapshot.Faultf("%s: cannot import %q: that is no package's path", imported.at, imported.path)
		case fspath.IsDir(filepath.Join(goroot, "src", imported.path)):
			if slices.Contains(strings.Split(imported.path, "/"), "internal") {
				return nil, nil, snapshot.Faultf("%s: cannot import %q: it is internal to the standard library", imported.at, imported.path)
			}
			standard = append(standard, imported.path)
		case p.snap.Alone:
			return nil, nil, snapshot.Faultf("%s: cannot import %q: it is not in the standard library or the submission", imported.at, imported.path)
		case p.module.dir == "":
			return nil, nil, snapshot.Faultf("%s: cannot import %q: it is not in the standard library, and there is no go.mod", imported.at, imported.path)
		default:
			others = append(others, imported)
		}
	}
	return standard, others, nil
}

// standardArchives returns the packages at paths and all that they import. They
// stay in the user's GOCACHE; the go command is asked only when one is new or gone.
func (b *Build) standardArchives(ctx context.Context) (archives, error) {
	key := cache.Key(slices.Concat([]string{"go archives", b.tool.ID}, b.env)...)
	known, _ := cache.Recall[archives](b.cache, key)
	if needed := (archives{}); needed.collect(known, b.standard) {
		return needed, nil
	}
	listed, err := b.list(ctx, b.tool.Homes[0], []string{"GO111MODULE=off"}, "", b.standard)
	if err != nil {
		return nil, err
	}
	for _, imported := range b.program.external {
		if found := listed[imported.path]; found.Error != nil && len(found.Imports) == 0 {
			return nil, snapshot.Faultf("%s: cannot import %q: %s", imported.at, imported.path, found.Error.Err)
		}
	}
	if err := listed.failure(); err != nil {
		return nil, err
	}
	merged := archives{}
	maps.Copy(merged, known)
	maps.Copy(merged, listed)
	cache.Remember(b.cache, key, merged)
	return listed, nil
}

// collect copies paths and their imports from known, and reports whether all are intact.
func (a archives) collect(known archives, paths []string) bool {
	for _, path := range paths {
		if _, done := a[path]; done || path == "unsafe" {
			continue
		}
		found := known[path]
		if info, err := os.Stat(found.Export); err != nil || info.Size() != found.Size {
			return false
		}
		if a[path] = found; !a.collect(known, found.Imports) {
			return false
		}
	}
	return true
}

// moduleArchives has the go command compile the packages of other modules.
func (b *Build) moduleArchives(ctx context.Context, imports []external) (archives, error) {
	var paths []string
	for _, imported := range imports {
		paths = append(paths, imported.path)
	}
	module, snap := b.program.module, b.program.snap
	listed, err := b.list(ctx, module.dir, nil, ",Standard,Dir,GoFiles,EmbedFiles", paths)
	if err != nil {
		return nil, err
	}
	for _, imported := range imports {
		required := slices.ContainsFunc(module.requires, func(path string) bool { return provides(path, imported.path) })
		if found := listed[imported.path]; found.Error != nil && (!required || found.Dir != "" || strings.Contains(found.Error.Err, "no required module")) {
			return nil, snapshot.Faultf("%s: cannot import %q: %s", imported.at, imported.path, found.Error.Err)
		}
	}
	for _, found := range listed {
		if found.Standard || snap.IsCase == nil {
			continue
		}
		for _, name := range slices.Concat(found.GoFiles, found.EmbedFiles) {
			if path, _ := filepath.EvalSymlinks(filepath.Join(found.Dir, name)); snap.IsCase(path) {
				return nil, snapshot.Faultf("%s: a case file, which no build may read", snap.Show(path))
			}
		}
	}
	return listed, listed.failure()
}

func (a archives) failure() error {
	for _, path := range slices.Sorted(maps.Keys(a)) {
		if a[path].Error != nil {
			return fmt.Errorf("the go command cannot build %s: %s", path, a[path].Error.Err)
		}
	}
	return nil
}

func (b *Build) list(ctx context.Context, dir string, env []string, moreFields string, paths []string) (archives, error) {
	args := append([]string{"list", "-e", "-export", "-deps", "-json=ImportPath,Export,Imports,Error" + moreFields, "--"}, paths...)
	stdout, _, err := toolchain.Output(ctx, dir, slices.Concat(b.env, env), b.tool.Path, args...)
	if err != nil && strings.Contains(err.Error(), "build cache") { // the user's is off, missing or read-only
		env = slices.Concat(b.env, env, []string{"GOCACHE=" + b.ownGoCache()})
		stdout, _, err = toolchain.Output(ctx, dir, env, b.tool.Path, args...)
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

// pinnedEnv overrides the settings that would make the go command's archives
// unfit for our compiler. An empty value would not override `go env -w`.
func pinnedEnv(tool toolchain.Tool) []string {
	level := "GO" + strings.ToUpper(runtime.GOARCH)
	return []string{
		"GOROOT=" + tool.Homes[0], "GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, level + "=" + tool.Settings[level],
		"CGO_ENABLED=0", "GOEXPERIMENT=,", "GOFIPS140=off", "GOFLAGS=-buildvcs=false", "GOTOOLCHAIN=local", "GO111MODULE=on",
	}
}
