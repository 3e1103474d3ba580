package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

// build compiles the job and stores it in the cache. If that fails, it finds out who is at fault: the machine, the
// toolchain or the submission. If it is the toolchain, it starts again with the plan's fallback, if there is one.
func (j *job) build(ctx context.Context) (cache.Entry, error) {
	defer j.Tools.Cache.Tidy(time.Now())
	entry, err := j.compileAndStore(ctx)
	if err == nil && j.Language.TrialProgram().Source == "" {
		cache.Remember(j.Tools.Cache, j.hasCompiledKey(), true)
	}
	failure, compilerFailed := errors.AsType[*compilerFailure](err)
	_, isFault := errors.AsType[*snapshot.Fault](err)
	switch {
	case compilerFailed:
		if cause := j.machineCause(failure); cause != nil {
			return entry, cause
		}
		err = failure.asFault
	case err == nil || isFault || !j.canFallBack():
		// An error such as a missing linker is the judge's own already. For that, a trial helps only to reach the fallback.
		return entry, err
	}
	// An error in the source is nearly always what it seems, so a trial that the cache holds is enough to confirm it.
	trial := j.choice().tryCompiler(ctx, compilerFailed && failure.pointsAtSource)
	switch {
	case ctx.Err() != nil:
		return entry, ctx.Err()
	case trial.err != nil && j.canFallBack():
		j.useFallback = true
		return j.build(ctx)
	case trial.err != nil && trial.explains(failure):
		return entry, trial.err
	}
	return entry, err
}

// hasCompiledKey is where the cache remembers that the job's compile command has once succeeded. Without a trial program,
// nothing else can tell a compiler that never gives a message from a broken one.
func (j *job) hasCompiledKey() string {
	return cache.Key("has compiled", j.Compiler.ID, cache.Key(j.Language.Compile...), fmt.Sprint(j.builder.options.Isolate))
}

func (j *job) canFallBack() bool { return j.plan.Fallback != nil && !j.useFallback }

// toolchainChoice is all that a trial takes over from the job that it is for.
type toolchainChoice struct {
	builder     *Builder
	language    *language.Language
	compiler    toolchain.Tool
	useFallback bool
	debug       bool
}

func (j *job) choice() toolchainChoice {
	return toolchainChoice{j.builder, j.Language, j.Compiler, j.useFallback, j.Snap != nil && j.Snap.Debug}
}

// compilerTrial is what came of compiling a trial program.
type compilerTrial struct {
	err     error            // why the toolchain seems broken; nil if it does not
	failure *compilerFailure // nil if err is no failure of the compiler
	guessed bool             // the program may be invalid
}

// explains reports whether a trial that failed shows the toolchain to be the cause of a submission's failure.
func (t compilerTrial) explains(submission *compilerFailure) bool {
	switch {
	case t.failure == nil:
		return true
	case t.guessed:
		return Alike(t.failure.output, submission.output)
	}
	// A compile command may suit the submissions and not the trial program, as when it links in a main function.
	return !submission.pointsAtSource || t.failure.pointsAtSource
}

// compilerTrialKey is all that decides a compilerTrial within one Builder.
type compilerTrialKey struct {
	language, compilerID         string
	useFallback, debug, useCache bool
}

// tryCompiler compiles the trial program, once for each Builder. With useCache, an earlier build of it will do.
func (c toolchainChoice) tryCompiler(ctx context.Context, useCache bool) compilerTrial {
	key := compilerTrialKey{c.language.Name, c.compiler.ID, c.useFallback, c.debug, useCache}
	trial, err := c.builder.trials.Get(ctx, key, func() compilerTrial {
		j, err := c.newTrialJob(ctx)
		if err != nil {
			return compilerTrial{err: err}
		}
		if useCache {
			_, err = j.cachedOr(ctx, j.compileAndStore)
		} else {
			_, err = j.compileAndStore(ctx)
		}
		return j.judgeTrial(ctx, err)
	})
	trial.err = cmp.Or(err, trial.err)
	return trial
}

// judgeTrial decides what the error from building a trial program, which may be nil, says of the toolchain.
func (j *job) judgeTrial(ctx context.Context, err error) compilerTrial {
	program := j.Language.TrialProgram()
	failure, compilerFailed := errors.AsType[*compilerFailure](err)
	fault, isFault := errors.AsType[*snapshot.Fault](err)
	switch {
	case isFault:
		return compilerTrial{err: brokenToolchain(j.Language, j.compileKey(), fault.Message)}
	case !compilerFailed && program.Source == "" && errors.Is(err, errNoBinary):
		return compilerTrial{} // a compiler may well make nothing of an empty file
	case !compilerFailed:
		return compilerTrial{err: err}
	}
	if cause := j.machineCause(failure); cause != nil {
		return compilerTrial{err: cause}
	}
	if program.Guessed && failure.pointsAtSource || program.Source == "" && !j.ignoresSource(ctx, failure) {
		return compilerTrial{} // the compiler works, and finds the program invalid
	}
	return compilerTrial{brokenToolchain(j.Language, j.compileKey(), failure.output), failure, program.Guessed}
}

// ignoresSource reports whether the compiler fails in the same way when its source is missing, and so never read it.
func (j *job) ignoresSource(ctx context.Context, failure *compilerFailure) bool {
	if failure.outcome.Exceeded != "" {
		return true
	}
	if failure.silent && cache.Recall[bool](j.Tools.Cache, j.hasCompiledKey()) {
		return false
	}
	err := j.inNewStage(func(at stage.Dir) error {
		if err := os.Remove(at.Paths(j.plan.Entry)[0]); err != nil {
			return err
		}
		_, err := j.compile(ctx, at)
		return err
	})
	other, ok := errors.AsType[*compilerFailure](err)
	return ok && other.outcome.ExitCode == failure.outcome.ExitCode && Alike(other.output, failure.output)
}
