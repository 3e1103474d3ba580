package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

// revision is part of every cache key. Raise it when the same files and commands should give a different entry.
const revision = "2"

// job is one build: the submission with its files read, its tools, and the plan for compiling it.
type job struct {
	*language.Submission
	builder     *Builder
	runner      toolchain.Tool // the program that the run command starts; zero if it starts what was built
	plan        language.Plan
	useFallback bool // whether to compile with plan.Fallback
}

// newJob chooses the language of src, finds its tools and reads its files.
func (b *Builder) newJob(ctx context.Context, src Source) (*job, error) {
	submission, err := b.choose(src)
	if err != nil {
		return nil, err
	}
	j := &job{Submission: submission, builder: b}
	if err := j.findTools(ctx); err != nil {
		return nil, fmt.Errorf("language %s: %w", j.Language.Name, err)
	}
	j.plan, err = j.Plan(ctx)
	return j, err
}

// choose opens src and decides its language.
func (b *Builder) choose(src Source) (*language.Submission, error) {
	snap, err := snapshot.Open(src, b.options.IsCase)
	if err != nil {
		return nil, err
	}
	return b.options.Languages.Choose(snap)
}

// findTools sets the job's Tools, Compiler and runner.
func (j *job) findTools(ctx context.Context) (err error) {
	j.Tools, err = j.builder.tools()
	if name := cmp.Or(j.Language.Compile.Tool(), j.Language.Base.DefaultCompiler); err == nil && name != "" {
		j.Compiler, err = j.Tools.Find(ctx, name)
	}
	if name := j.Language.Run.Tool(); err == nil && name != "" {
		j.runner, err = j.Tools.Find(ctx, name)
	}
	return err
}

// key hashes everything that decides the result of the build.
func (j *job) key() string {
	lang := j.Language
	parts := []string{
		revision, lang.Name, fmt.Sprint(j.builder.options.Isolate, j.Snap.Alone, lang.TimeFactor), j.plan.Entry.Name,
		j.Compiler.ID, j.Compiler.Version, j.runner.ID, j.runner.Version,
		cache.Key(lang.Compile...), cache.Key(lang.Run...), cache.Key(j.plan.Inputs...),
	}
	for _, dir := range j.Snap.Include {
		parts = append(parts, cache.Key("include", j.Snap.Name(dir)))
	}
	for _, batch := range j.plan.Batches {
		parts = append(parts, cache.Key(stage.Dir("").Paths(batch...)...))
	}
	for _, file := range j.Snap.Files {
		parts = append(parts, cache.Key("file", file.Name, string(file.Data)))
	}
	return cache.Key(parts...)
}

// build compiles the job and stores it in the cache under key. If that fails and the toolchain may be the cause,
// it tries the empty program. If that fails too, it starts again with the plan's fallback, or else reports a broken
// toolchain. Nothing of this is remembered, so the fallback is used only for as long as it is needed.
func (j *job) build(ctx context.Context, key string) (entry cache.Entry, err error) {
	err = j.compileThen(ctx, func(at stage.Dir) error {
		if err := j.finish(at); err != nil {
			return err
		}
		entry, err = j.Tools.Cache.Commit(string(at), key)
		return cacheFailure(err)
	})
	if err == nil || !j.suspectsToolchain(err) {
		return entry, j.describe(err)
	}
	switch trialErr := j.buildEmptyProgram(ctx); {
	case ctx.Err() != nil:
		return entry, ctx.Err()
	case trialErr == nil:
		return entry, j.describe(err)
	case j.canFallBack():
		j.useFallback = true
		return j.build(ctx, key)
	default:
		return entry, fmt.Errorf("language %s: the toolchain fails even on an empty program; mend it, or compile in problems/languages.toml:\n%s",
			j.Language.Name, excerpt(trialErr.Error()))
	}
}

func (j *job) canFallBack() bool { return j.plan.Fallback != nil && !j.useFallback }

// buildEmptyProgram compiles, in the same way as j, a program that cannot be at fault. It keeps nothing of the result.
func (j *job) buildEmptyProgram(ctx context.Context) error {
	source := j.Language.Base.EmptyProgram
	if source == "" {
		return nil
	}
	dir, err := j.Tools.Cache.NewStage()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "Main"+j.Language.Extensions[0])
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		return err
	}
	empty := *j
	empty.Submission, err = j.builder.choose(Source{Path: path, Alone: true})
	if err == nil {
		empty.Tools, empty.Compiler = j.Tools, j.Compiler
		empty.plan, err = empty.Plan(ctx)
	}
	if err != nil {
		return err
	}
	return empty.compileThen(ctx, func(at stage.Dir) error {
		if j.canFallBack() {
			return empty.finishBinary(at) // a linker that silently writes nothing calls for the fallback too
		}
		return nil
	})
}
