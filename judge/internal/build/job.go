package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

const (
	// revision is part of every cache key. Raise it when the same files and commands should give a different entry.
	revision      = "2"
	maxBinarySize = 256 << 20
)

// job is one build: the submission with its files read, its tools, and the plan for compiling it.
type job struct {
	*language.Submission
	builder     *Builder
	runner      toolchain.Tool // the program that the run command starts; zero if it starts what was built
	plan        language.Plan
	useFallback bool // whether to compile with plan.Fallback
}

// newJob chooses the language of src and finds its tools. The caller must then set the job's plan.
func (b *Builder) newJob(ctx context.Context, src Source) (*job, error) {
	snap, err := b.open(src)
	if err != nil {
		return nil, err
	}
	submission, err := b.options.Languages.Choose(snap)
	if err != nil {
		return nil, err
	}
	runner, err := b.findTools(ctx, submission)
	if err != nil {
		return nil, fmt.Errorf("language %s: %w", submission.Language.Name, err)
	}
	return &job{Submission: submission, builder: b, runner: runner}, nil
}

// findTools sets s.Tools and s.Compiler, and returns the program that the run command starts.
func (b *Builder) findTools(ctx context.Context, s *language.Submission) (runner toolchain.Tool, err error) {
	s.Tools, err = b.tools()
	if name := cmp.Or(s.Language.Compile.Tool(), s.Language.Base.DefaultCompiler); err == nil && name != "" {
		s.Compiler, err = s.Tools.Find(ctx, name)
	}
	if name := s.Language.Run.Tool(); err == nil && name != "" {
		runner, err = s.Tools.Find(ctx, name)
	}
	return runner, err
}

// key hashes everything that decides the result of the build.
func (j *job) key() string {
	lang, digest := j.Language, cache.NewDigest()
	digest.Strings(revision, lang.Name, fmt.Sprint(j.builder.options.Isolate, j.Snap.Alone, lang.TimeFactor), j.plan.Entry.Name)
	digest.Strings(j.Compiler.ID, j.Compiler.Version, j.runner.ID, j.runner.Version)
	digest.Strings(lang.Compile...)
	digest.Strings(lang.Run...)
	digest.Strings(j.plan.Inputs...)
	for _, dir := range j.Snap.Include {
		digest.Strings(j.Snap.Name(dir))
	}
	for _, batch := range j.plan.Batches {
		digest.Strings(stage.Dir("").Paths(batch...)...)
	}
	for _, file := range j.Snap.Files {
		digest.Strings(file.Name)
		digest.Bytes(file.Data)
	}
	return digest.Key()
}

// attempt compiles the job once, and stores the result in the cache under key.
func (j *job) attempt(ctx context.Context, key string) (entry cache.Entry, err error) {
	err = j.compileThen(ctx, func(at stage.Dir) error {
		if err := j.finish(at); err != nil {
			return err
		}
		entry, err = j.Tools.Cache.Commit(string(at), key)
		return cacheFailure(err)
	})
	return entry, err
}

// compileThen compiles the job in a new stage, calls use if that worked, and removes what is left of the stage.
func (j *job) compileThen(ctx context.Context, use func(stage.Dir) error) error {
	dir, err := j.Tools.Cache.NewStage()
	if err != nil {
		return cacheFailure(err)
	}
	defer os.RemoveAll(dir)
	at := stage.Dir(dir)
	if err := errors.Join(os.Mkdir(at.Out(), 0o755), os.Mkdir(at.Work(), 0o755), stage.WriteFiles(at.Src(), j.Snap.Files)); err != nil {
		return cacheFailure(err)
	}
	if err := j.compile(ctx, at); err != nil {
		return err
	}
	return use(at)
}

// finish leaves in a compiled stage just what is needed to run the program.
func (j *job) finish(at stage.Dir) error {
	if j.plan.Unrunnable != nil {
		return j.plan.Unrunnable
	}
	if j.Language.Run.Mentions(language.Binary) {
		if err := j.finishBinary(at); err != nil {
			return err
		}
	}
	errs := []error{os.RemoveAll(at.Work())}
	if !j.Language.Run.Mentions(language.Source) {
		errs = append(errs, os.RemoveAll(at.Src()))
	}
	if setup := j.runtime().Setup; setup != nil {
		errs = append(errs, setup(at))
	}
	return cacheFailure(errors.Join(errs...))
}

// finishBinary checks what the compiler wrote to {binary}, and makes it ready to run.
func (j *job) finishBinary(at stage.Dir) error {
	info, err := os.Lstat(at.Binary())
	switch {
	case err != nil:
		// Any other file in the folder will do, because a compiler may add an extension that the run command adds too.
		if written, _ := os.ReadDir(at.Out()); len(written) == 0 {
			return fmt.Errorf("language %s: the compiler succeeded but wrote no {binary}; check compile in problems/languages.toml", j.Language.Name)
		}
	case info.IsDir() && j.plan.PackFolder != nil:
		return cacheFailure(j.plan.PackFolder(at.Binary()))
	case info.Size() > maxBinarySize:
		return snapshot.Faultf("%s: compiles to more than %d MiB, the limit", j.Snap.Show(j.Snap.Path), maxBinarySize>>20)
	case info.Mode().IsRegular():
		// The sandbox may have kept the compiler from making the file executable.
		return cacheFailure(os.Chmod(at.Binary(), 0o755))
	}
	return nil
}

// runtime describes what the built program will run on.
func (j *job) runtime() language.Runtime {
	return j.builder.options.Languages.RuntimeFor(j.Language, j.runner)
}
