// Package build turns a source file or folder into a Program that can be run.
//
// Building a file that refers to one other local file takes these steps:
//
//   - Package language picks the language from the file's extension, and package toolchain finds its programs.
//   - The language's scanner finds the reference, and both files are read once, into a snapshot.
//   - The snapshot, the commands and the tools are hashed. If the cache has an entry with that key, the build is done.
//   - Otherwise the snapshot is written to a private folder, the stage, and the compiler runs there in a sandbox.
//     It sees nothing else but its toolchain. The stage then becomes the entry in the cache.
//
// If the program begins with a header that the cache has precompiled, the compiler loads that; see Precompiler.
//
// When compiling fails, the verdict depends on who is at fault, so the judge builds the language's trial program, which
// only prints a word. If that works the error is a CompileError. If not, the judge compiles again in the language's
// second way, its fallback, if it has one. Otherwise the error is the judge's own. When a program fails as it runs,
// Program.Trial gives the caller the same trial program to run.
//
// All knowledge of particular languages is in the descriptors of package language. The one exception
// is GoSource, which gives the bundler a Go program's code.
package build

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"cpjudge/judge/internal/base/memo"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/toolchain"
	"cpjudge/judge/internal/proc"
)

// maxReceivedBytes bounds the idle builds of received sources in the cache.
const maxReceivedBytes = 2 << 30

// Options configure a Builder.
type Options struct {
	CacheDir string
	// Languages defaults to the built-in table.
	Languages *language.Table
	// Isolate runs compilers in a sandbox.
	Isolate bool
	// Hide lists folders that the sandbox hides even if they lie in a system folder.
	Hide []string
	// IsCase reports whether a file is a test case. No build is given one, even through a link. It may be nil.
	IsCase func(absPath string) bool
	// Precompiler is told of the headers that would speed up later builds. It may be nil.
	Precompiler *Precompiler
}

// Source is what to build.
type Source = snapshot.Source

// Builder builds programs. It is safe for concurrent use.
type Builder struct {
	options Options
	limits  proc.Limits // on compiling one source
	finder  atomic.Pointer[toolchain.Finder]
	trials  memo.Map[compilerTrialKey, compilerTrial]
}

// New returns a Builder. It reads and writes no file until it is used.
func New(options Options) *Builder {
	if options.Languages == nil {
		options.Languages = language.Builtin()
	}
	return &Builder{
		options: options,
		limits:  proc.Limits{CPU: time.Minute, Wall: 3 * time.Minute, Memory: 2 << 30, Output: 16 << 20, Coarse: true},
	}
}

// tools returns the Finder, and opens the cache if that has not succeeded yet.
func (b *Builder) tools() (*toolchain.Finder, error) {
	if finder := b.finder.Load(); finder != nil {
		return finder, nil
	}
	store, err := cache.Open(b.options.CacheDir)
	if err != nil {
		return nil, cacheFailure(err)
	}
	table := b.options.Languages
	b.finder.CompareAndSwap(nil, &toolchain.Finder{Specs: table.Tools, Cache: store, Dir: table.Dir, Private: b.options.Hide})
	return b.finder.Load(), nil
}

// Build returns the program for src, from the cache if it can.
// The error is a *CompileError if the submission is at fault. Any other error is the judge's own.
// The program of a source that was received is sure to stay in the cache only until ctx ends.
func (b *Builder) Build(ctx context.Context, src Source) (*Program, error) {
	j, err := b.newJob(ctx, src)
	if err != nil {
		return nil, faultToCompileError(err)
	}
	entry, err := j.cachedOr(ctx, j.build)
	if err != nil {
		return nil, faultToCompileError(err)
	}
	if src.Received != nil {
		go entry.KeepInUse(ctx)
	}
	return j.program(entry), nil
}

// Refresh is for a process that runs for weeks. It forgets the trials of compilers, which may since have been broken
// or mended, and bounds the room that the builds of received sources take.
func (b *Builder) Refresh() {
	b.trials.Clear()
	b.options.Precompiler.forgetBegun()
	if tools, err := b.tools(); err == nil { // a build reports the same error
		tools.Cache.Shrink(maxReceivedBytes, time.Now())
	}
}

// ErrNotGo is GoSource's error for a source that is not in Go.
var ErrNotGo = errors.New("not a Go program")

// GoSource returns all the code that a Go program is built from, without compiling the program.
func (b *Builder) GoSource(ctx context.Context, src Source) (*golang.Source, error) {
	snap, err := snapshot.Open(src, b.options.IsCase)
	if err != nil {
		return nil, err
	}
	if submission, err := b.options.Languages.Choose(snap); err != nil || submission.Language.Base.Name != golang.Name {
		return nil, ErrNotGo
	}
	j, err := b.newJob(ctx, src)
	if err != nil {
		return nil, faultToCompileError(err)
	}
	if j.Go == nil {
		return nil, errors.New("problems/languages.toml compiles Go without the go command; remove that compile line")
	}
	return j.Go.Source(ctx)
}

// cacheFailure adds advice to an error from writing to the cache. It returns nil if err is nil.
func cacheFailure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot use the build cache: %w; set JUDGE_CACHE to a writable folder with free space", err)
}
