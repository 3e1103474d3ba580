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
	"sync"
	"time"

	"cpjudge/judge/internal/base/memo"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/toolchain"
	"cpjudge/judge/internal/proc"
)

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
	tools   func() (*toolchain.Finder, error)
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
		tools: sync.OnceValues(func() (*toolchain.Finder, error) {
			store, err := cache.Open(options.CacheDir)
			if err != nil {
				return nil, cacheFailure(err)
			}
			return &toolchain.Finder{Specs: options.Languages.Tools, Cache: store, Dir: options.Languages.Dir, Private: options.Hide}, nil
		}),
	}
}

// Build returns the program for src, from the cache if it can.
// The error is a *CompileError if the submission is at fault. Any other error is the judge's own.
func (b *Builder) Build(ctx context.Context, src Source) (*Program, error) {
	j, err := b.newJob(ctx, src)
	if err != nil {
		return nil, faultToCompileError(err)
	}
	entry, err := j.cachedOr(ctx, j.build)
	if err != nil {
		return nil, faultToCompileError(err)
	}
	return j.program(entry), nil
}

// Files lists the user's files that the build of src depends on, by absolute path.
// If they cannot all be gathered, it returns those that it got to, and the error.
func (b *Builder) Files(src Source) ([]string, error) {
	snap, err := snapshot.Open(src, b.options.IsCase)
	if err != nil {
		return nil, err
	}
	submission, err := b.options.Languages.Choose(snap)
	if err == nil {
		_, err = submission.Plan(context.Background())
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
	return append(paths, snap.Elsewhere...), err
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

// Toolchain is the state of one language's tools on this machine.
type Toolchain struct {
	Language, Version string
	// Missing says which tool cannot be found, and what to install.
	Missing error
	// Broken says why the tools cannot build the trial program.
	Broken error
	// Trial is what is left to run. It is nil after an error, and for a language that has lost all its extensions.
	Trial *Trial
}

// Toolchains reports on every language, in the table's order. It compiles the trial program of each.
func (b *Builder) Toolchains(ctx context.Context) []Toolchain {
	var all []Toolchain
	for _, lang := range b.options.Languages.Rows {
		all = append(all, b.toolchainOf(ctx, &lang))
	}
	return all
}

func (b *Builder) toolchainOf(ctx context.Context, lang *language.Language) Toolchain {
	j := &job{Submission: &language.Submission{Language: lang}, builder: b}
	state := Toolchain{Language: lang.Name, Missing: j.findTools(ctx)}
	if state.Missing != nil {
		return state
	}
	if j.Compiler.Path != "" {
		state.Version = j.Compiler.Describe(ctx)
	} else if j.runner.Path != "" {
		state.Version = j.runner.Describe(ctx)
	}
	if len(lang.Extensions) == 0 {
		return state
	}
	state.Broken = j.choice().tryCompiler(ctx, false).err
	if state.Broken != nil && lang.Base.DefaultCompiler != "" && len(lang.Compile) == 0 {
		j.useFallback = true // only the judge's own way of compiling has a fallback
		state.Broken = j.choice().tryCompiler(ctx, false).err
	}
	if state.Broken == nil {
		state.Trial, state.Broken = j.choice().trial(ctx)
	}
	return state
}

// cacheFailure adds advice to an error from writing to the cache. It returns nil if err is nil.
func cacheFailure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot use the build cache: %w; set JUDGE_CACHE to a writable folder with free space", err)
}
