// Package build turns a source file or folder into a Program that can be run.
//
// A build reads the source and its local dependencies once, into a snapshot.
// The snapshot is hashed for the cache, and on a miss written to a private
// stage: the only place, besides the toolchain, that the compiler sees.
package build

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/toolchain"
	"cpjudge/judge/internal/proc"
)

// Options configure a Builder.
type Options struct {
	CacheDir string
	// Languages defaults to the built-in table.
	Languages *Languages
	// Isolate runs compilers in a sandbox.
	Isolate bool
	// Hide lists folders that the sandbox hides even if they lie in a system folder.
	Hide []string
	// IsCase picks files that no build is given, also through a link. It may be nil.
	IsCase func(absPath string) bool
}

// Source is what to build.
type Source struct {
	// Path is a file or a folder.
	Path string
	// Alone lets the build see only Path and the toolchain; no link may lead out of it.
	Alone bool
	// Include lists more folders of C and C++ headers.
	Include []string
}

// CompileError is a build that failed by the submission's own fault.
type CompileError struct {
	// Output is bounded in size, names the user's own files, and is safe to print.
	Output string
}

func (e *CompileError) Error() string { return e.Output }

// Builder builds programs. It is safe for concurrent use.
type Builder struct {
	options Options
	table   *language.Table
	limits  proc.Limits // on compiling one source
	tools   func() (*toolchain.Finder, error)
}

// New returns a Builder. It touches nothing until it is used.
func New(options Options) *Builder {
	b := &Builder{
		options: options,
		table:   cmp.Or(options.Languages, &Languages{language.Builtin()}).table,
		limits:  proc.Limits{CPU: time.Minute, Wall: 3 * time.Minute, Memory: 2 << 30, Output: 16 << 20},
	}
	b.tools = sync.OnceValues(func() (*toolchain.Finder, error) {
		store, err := cache.Open(options.CacheDir)
		if err != nil {
			return nil, cacheFailure(err)
		}
		return &toolchain.Finder{Cache: store, Dir: b.table.Dir, Private: options.Hide}, nil
	})
	return b
}

// Build returns the program for src, from the cache if it can. The error is a
// *CompileError if the fault is the submission's; any other is the judge's.
func (b *Builder) Build(ctx context.Context, src Source) (*Program, error) {
	j, err := b.plan(ctx, src)
	if err != nil {
		return nil, blameSource(err)
	}
	key := j.key(b.options.Isolate)
	entry, cached := j.tools.Cache.Lookup(key)
	if !cached {
		if entry, err = b.make(ctx, j, key); err != nil {
			return nil, blameSource(err)
		}
	}
	return j.program(key, entry), nil
}

// Files lists the user's files that the build of src depends on, by absolute
// path. If the source is broken, it lists those that it got to.
func (b *Builder) Files(src Source) ([]string, error) {
	snap, err := b.open(src)
	if err != nil {
		return nil, err
	}
	if j, err := b.choose(snap); err == nil {
		_ = j.gather("") // Build reports it
	}
	var paths []string
	for _, file := range snap.Files {
		if file.Origin != "" {
			paths = append(paths, file.Origin)
		}
	}
	if len(paths) == 0 && !snap.IsDir {
		paths = append(paths, snap.Path)
	}
	return paths, nil
}

func (b *Builder) open(src Source) (*snapshot.Snapshot, error) {
	scope := snapshot.Scope{Alone: src.Alone, IsCase: b.options.IsCase}
	for _, dir := range src.Include {
		abs, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		scope.Include = append(scope.Include, abs)
	}
	return snapshot.Open(src.Path, scope)
}

func cacheFailure(err error) error {
	return fmt.Errorf("cannot use the build cache: %w; set JUDGE_CACHE to a writable folder with free space", err)
}
