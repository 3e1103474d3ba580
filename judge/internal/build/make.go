package build

import (
	"context"
	"errors"
	"os"
	"time"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/toolchain"
)

const maxBinarySize = 256 << 20

// make builds j and puts it in the cache.
func (b *Builder) make(ctx context.Context, j *job, key string) (entry cache.Entry, err error) {
	err = j.staged(func(stage layout) error {
		if err := b.compile(ctx, j, stage); err != nil {
			return b.blame(ctx, j, stage, err)
		}
		if err := j.finish(stage); err != nil {
			return err
		}
		if entry, err = j.tools.Cache.Commit(string(stage), key); err != nil {
			return cacheFailure(err)
		}
		return nil
	})
	j.tools.Cache.Tidy(time.Now())
	return entry, err
}

// staged calls use with a stage that holds the snapshot, and removes what is left of it.
func (j *job) staged(use func(layout) error) error {
	dir, err := j.tools.Cache.NewStage()
	if err != nil {
		return cacheFailure(err)
	}
	defer os.RemoveAll(dir)
	stage := layout(dir)
	if err := errors.Join(os.Mkdir(stage.out(), 0o755), os.Mkdir(stage.work(), 0o755), j.snap.Stage(stage.src())); err != nil {
		return cacheFailure(err)
	}
	return use(stage)
}

// finish leaves in a compiled stage just what running needs.
func (j *job) finish(stage layout) error {
	if j.lang.Family == language.Java && j.sources.MainClass == "" {
		return snapshot.Faultf("%s: nothing to run; declare public static void main(String[] args)", j.snap.Show(j.snap.Path))
	}
	if language.Mentions(j.lang.Run, language.Binary) {
		if err := j.finishBinary(stage); err != nil {
			return err
		}
	}
	errs := []error{os.RemoveAll(stage.work())}
	if !language.Mentions(j.lang.Run, language.Source) {
		errs = append(errs, os.RemoveAll(stage.src()))
	}
	if j.runner.Kind == toolchain.Python {
		errs = append(errs, writePythonStartup(stage))
	}
	if err := errors.Join(errs...); err != nil {
		return cacheFailure(err)
	}
	return nil
}

func (j *job) finishBinary(stage layout) error {
	info, err := os.Lstat(stage.binary())
	switch {
	case err != nil:
		// A compiler may add an extension, which run then adds too.
		if written, _ := os.ReadDir(stage.out()); len(written) == 0 {
			return errors.New("language " + j.lang.Name + ": the compiler succeeded but wrote no {binary}; check compile in problems/languages.toml")
		}
		return nil
	case info.IsDir() && j.lang.Family == language.Java:
		err = packJar(stage.binary(), j.sources.MainClass)
	case info.Size() > maxBinarySize:
		return snapshot.Faultf("%s: compiles to more than %d MiB, the limit", j.snap.Show(j.snap.Path), maxBinarySize>>20)
	case info.Mode().IsRegular():
		// A sandbox may have kept the compiler from doing it.
		err = os.Chmod(stage.binary(), 0o755)
	}
	if err != nil {
		return cacheFailure(err)
	}
	return nil
}
