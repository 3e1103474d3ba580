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
	revision = "4"

	onlineJudge   = "ONLINE_JUDGE=1"
	maxBinarySize = 256 << 20
)

var errNoBinary = errors.New("the compiler succeeded but wrote no {binary}")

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
	j, err := b.choose(ctx, src)
	if err == nil {
		j.plan, err = j.Plan(ctx)
	}
	if err == nil {
		err = j.checkEdits()
	}
	return j, err
}

// choose returns a job that has a language and tools, but no plan yet.
func (b *Builder) choose(ctx context.Context, src Source) (*job, error) {
	submission, err := b.submission(src)
	if err != nil {
		return nil, err
	}
	j := &job{Submission: submission, builder: b}
	if src.Debug {
		if err := j.useDebugCommand(); err != nil {
			return nil, err
		}
	}
	if err := j.findTools(ctx); err != nil {
		return nil, fmt.Errorf("language %s: %w", j.Language.Name, err)
	}
	return j, nil
}

// submission chooses the language of src. It reads no file.
func (b *Builder) submission(src Source) (*language.Submission, error) {
	snap, err := snapshot.Open(src, b.options.IsCase)
	if err != nil {
		return nil, err
	}
	submission, err := b.options.Languages.Choose(snap)
	// That two tables of languages differ is no fault of the source's.
	if src.Received != nil && (err != nil || submission.Language.Name != src.Received.Language) {
		return nil, fmt.Errorf("%s is in the language %s, but not by this machine's languages; give both machines the same languages.toml",
			snap.DisplayPath(snap.Path), src.Received.Language)
	}
	return submission, err
}

// checkEdits refuses an edit that the compiler would not see, since the program would pass for the edited one.
func (j *job) checkEdits() error {
	for path := range j.Snap.Edited {
		if !j.Snap.Has(path) || j.Go != nil && j.Go.IsCompiledFromDisk(path) {
			return fmt.Errorf("cannot build with an edited copy of %s: the judge does not compile that file itself", path)
		}
	}
	return nil
}

// findTools sets the job's Tools, Compiler and runner.
func (j *job) findTools(ctx context.Context) (err error) {
	j.Tools, err = j.builder.tools()
	if err != nil {
		return err
	}
	found, err := j.Language.Equip(ctx, j.Tools)
	j.Language, j.Compiler, j.runner = cmp.Or(found.Language, j.Language), found.Compiler, found.Runner
	return err
}

// key hashes everything that decides the result of the build.
func (j *job) key() string {
	lang := j.Language
	parts := []string{
		revision, lang.Name, fmt.Sprint(j.builder.options.Isolate, j.Snap.Alone, j.Snap.Debug, lang.TimeFactor), j.plan.Entry.Name,
		j.Compiler.ID, j.Compiler.Version, j.runner.ID, j.runner.Version,
		cache.Key(lang.Compile...), cache.Key(lang.Run...), cache.Key(j.plan.Inputs...),
	}
	if j.Snap.Received != nil {
		parts = append(parts, "received") // its entry is expendable, so no other build may rely on it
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

// cachedOr returns the job's entry from the cache, or else from build.
func (j *job) cachedOr(ctx context.Context, build func(context.Context) (cache.Entry, error)) (cache.Entry, error) {
	if entry, ok := j.Tools.Cache.Lookup(j.key()); ok {
		return entry, nil
	}
	return build(ctx)
}

// compileAndStore compiles the job, and makes the result its entry in the cache.
func (j *job) compileAndStore(ctx context.Context) (entry cache.Entry, err error) {
	key := j.key()
	err = j.inNewStage(func(at stage.Dir) error {
		output, err := j.compile(ctx, at)
		if err == nil && j.Snap.Debug {
			err = cacheFailure(os.WriteFile(warningsFile(at), []byte(output), 0o644))
		}
		if err == nil {
			err = j.finish(at)
		}
		if err != nil {
			return err
		}
		entry, err = j.Tools.Cache.Commit(string(at), key)
		return cacheFailure(err)
	})
	return entry, err
}

// inNewStage is inEmptyStage with the job's files in the stage.
func (j *job) inNewStage(use func(stage.Dir) error) error {
	return j.inEmptyStage(func(at stage.Dir) error {
		if err := stage.WriteFiles(at.Src(), j.Snap.Files); err != nil {
			return cacheFailure(err)
		}
		return use(at)
	})
}

// inEmptyStage makes a stage, calls use, and removes what is left of the stage.
func (j *job) inEmptyStage(use func(stage.Dir) error) error {
	dir, err := j.Tools.Cache.NewStage()
	if err != nil {
		return cacheFailure(err)
	}
	defer os.RemoveAll(dir)
	at := stage.Dir(dir)
	if err := cmp.Or(os.Mkdir(at.Out(), 0o755), os.Mkdir(at.Work(), 0o755), os.Mkdir(at.Src(), 0o755)); err != nil {
		return cacheFailure(err)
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
	if setup := j.builder.options.Languages.RuntimeFor(j.Language, j.runner).Setup; setup != nil {
		errs = append(errs, setup(at))
	}
	if j.Snap.Received != nil {
		errs = append(errs, cache.MarkExpendable(string(at)))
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
			return fmt.Errorf("language %s: %w; check compile in problems/languages.toml", j.Language.Name, errNoBinary)
		}
	case info.IsDir() && j.plan.PackFolder != nil:
		return cacheFailure(j.plan.PackFolder(at.Binary()))
	case info.Size() > maxBinarySize:
		return snapshot.Faultf("%s: compiles to more than %d MiB, the limit", j.Snap.DisplayPath(j.Snap.Path), maxBinarySize>>20)
	case info.Mode().IsRegular():
		// The sandbox may have kept the compiler from making the file executable.
		return cacheFailure(os.Chmod(at.Binary(), 0o755))
	}
	return nil
}
