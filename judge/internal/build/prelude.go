package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/stage"
)

// This file keeps in the cache the precompiled form of a plan's Prelude, and compiles with it.
// That only ever saves time: a build that cannot use it, for whatever reason, goes without.

const (
	preludeFile = "prelude.h"
	// preludeRetry is how long the judge waits before it tries again to precompile a header that it could not.
	preludeRetry = 24 * time.Hour
)

// preludeMemo is what the cache remembers of precompiling a header with one compiler and set of flags.
type preludeMemo struct {
	Dependencies []string // the files that the compiler read
	FailedAt     time.Time
}

func (j *job) preludeKey() string {
	prelude := j.plan.Prelude
	return cache.Key("prelude", revision, j.Compiler.ID, prelude.Name, cache.Key(prelude.Flags...))
}

// preludeEntryKey covers the state of the dependencies, since a compiler does not notice that they have been upgraded.
func (j *job) preludeEntryKey(dependencies []string) string {
	parts := []string{j.preludeKey()}
	for _, path := range dependencies {
		if info, err := os.Stat(path); err == nil {
			parts = append(parts, fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()))
		}
	}
	return cache.Key(parts...)
}

// precompiledPrelude returns the entry that has the job's prelude, if there is one that it may use.
// If there is none yet, it asks for one.
func (j *job) precompiledPrelude(ctx context.Context) (entry cache.Entry, ok bool) {
	if j.plan.Prelude == nil {
		return entry, false
	}
	lookUp := func() (memo preludeMemo, found bool) {
		memo = cache.Recall[preludeMemo](j.Tools.Cache, j.preludeKey())
		entry, found = j.Tools.Cache.Lookup(j.preludeEntryKey(memo.Dependencies))
		return memo, found
	}
	memo, found := lookUp()
	if !found && time.Since(memo.FailedAt).Abs() > preludeRetry {
		j.builder.options.Precompiler.add(ctx, j.preludeKey(), j.plan.Prelude.Name, j.precompilePrelude)
		memo, found = lookUp()
	}
	return entry, found && !j.plan.Prelude.IsShadowed(memo.Dependencies)
}

// precompilePrelude stores the job's prelude in the cache, or else the time at which that failed.
func (j *job) precompilePrelude(ctx context.Context) {
	dependencies, err := j.storePrelude(ctx)
	switch {
	case err == nil:
		cache.Remember(j.Tools.Cache, j.preludeKey(), preludeMemo{Dependencies: dependencies})
	case ctx.Err() == nil:
		cache.Remember(j.Tools.Cache, j.preludeKey(), preludeMemo{FailedAt: time.Now()})
	}
}

func (j *job) storePrelude(ctx context.Context) (dependencies []string, err error) {
	source, err := j.preludeSource()
	if err != nil {
		return nil, err
	}
	err = j.inEmptyStage(func(at stage.Dir) error {
		header, list := filepath.Join(at.Out(), preludeFile), filepath.Join(at.Work(), "dependencies")
		flags := j.plan.Prelude.PrecompileFlags(source, header, list)
		script := &stage.Script{
			Commands: [][]string{append([]string{j.Compiler.Path}, flags...)}, Dir: at.Work(),
			Env: j.Compiler.Env(), Read: append(j.Tools.Needs(j.Compiler, j.plan.Prelude.Flags), source),
		}
		if _, err := j.runScript(ctx, at, script); err != nil {
			return err
		}
		rule, err := os.ReadFile(list)
		if err := cmp.Or(err, os.WriteFile(header, []byte(j.plan.Prelude.Source()), 0o644)); err != nil {
			return err
		}
		dependencies = language.ReadDependencies(string(rule))
		_, err = j.Tools.Cache.Commit(string(at), j.preludeEntryKey(dependencies))
		return err
	})
	return dependencies, err
}

// preludeSource returns the path of the file that is precompiled. It has an entry of its own, because Clang
// refuses a precompiled header whose source has moved, as a file in the stage would.
func (j *job) preludeSource() (string, error) {
	entry, err := storeFiles(j.Tools.Cache, j.plan.Prelude.Source(), preludeFile)
	return filepath.Join(entry.Dir, preludeFile), err
}

// withPrelude returns a copy of script that loads the precompiled header in entry.
func (j *job) withPrelude(script stage.Script, at stage.Dir, entry cache.Entry) (*stage.Script, error) {
	source, err := j.preludeSource()
	prelude, header := j.plan.Prelude, filepath.Join(stage.Dir(entry.Dir).Out(), preludeFile)
	script.Commands = [][]string{slices.Insert(slices.Clone(script.Commands[0]), 1, prelude.LoadFlags(header)...)}
	script.Read = slices.Concat(script.Read, []string{entry.Dir, source})
	// Messages must say that the header was included from the program's own line.
	place := fmt.Sprintf("%s:%d", at.Paths(prelude.File)[0], prelude.Line)
	script.Rewrite = strings.NewReplacer(source+":1", place, header+":1", place)
	return &script, err
}

// mayBePreludesFault reports whether a compiler that was given a precompiled header should be run again without it.
// That is so after any failure but an ordinary error in the program.
func mayBePreludesFault(err error) bool {
	failure, ok := errors.AsType[*compilerFailure](err)
	if !ok {
		return false
	}
	return !failure.pointsAtSource || failure.outcome.Exceeded != "" || failure.outcome.ExitCode != 1 ||
		regexp.MustCompile(`internal compiler error|[Pp]recompiled|PCH|AST file|\.gch`).MatchString(failure.output)
}
