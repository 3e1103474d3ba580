package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
)

// trialLifetime is how long the result of a trial is believed. If some temporary trouble was taken for a broken
// toolchain, builds are slower for no longer than this.
const trialLifetime = 24 * time.Hour

// trial is the remembered result of building the empty program, for a toolchain that has a fallback.
type trial struct {
	NeedsFallback bool
	At            time.Time
}

// build compiles the job and stores it in the cache under key. If that fails and the toolchain may be the cause,
// it tries the empty program. If that fails too, it switches to the plan's fallback or reports a broken toolchain.
func (j *job) build(ctx context.Context, key string) (cache.Entry, error) {
	last, isKnown := j.lastTrial()
	j.useFallback = isKnown && last.NeedsFallback
	entry, err := j.attempt(ctx, key)
	if err == nil || !j.suspectsToolchain(err, isKnown) {
		return entry, j.describe(err)
	}
	switched, trialErr := j.runTrial(ctx)
	_, compilerFailed := errors.AsType[*compilerFailure](err)
	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case switched:
		entry, err = j.attempt(ctx, key)
	case trialErr != nil && compilerFailed:
		err = fmt.Errorf("language %s: the toolchain fails even on an empty program; mend it, or compile in problems/languages.toml:\n%s",
			j.Language.Name, excerpt(trialErr.Error()))
	}
	return entry, j.describe(err)
}

// runTrial builds the empty program in the way that j is compiled, and returns the error. If that way fails and the
// fallback works, it switches j to the fallback. Whichever of the two ways worked is remembered for later builds.
func (j *job) runTrial(ctx context.Context) (switched bool, err error) {
	err = j.buildEmptyProgram(ctx, j.useFallback)
	if !j.canFallBack() || isTemporary(err) {
		return false, err
	}
	j.useFallback = err != nil && j.buildEmptyProgram(ctx, true) == nil
	if err == nil || j.useFallback {
		cache.Remember(j.Tools.Cache, j.trialKey(), trial{NeedsFallback: j.useFallback, At: time.Now()})
	}
	return j.useFallback, err
}

func (j *job) canFallBack() bool { return j.plan.Fallback != nil && !j.useFallback }

// suspectsToolchain reports whether a build that failed with err calls for a trial of the empty program.
func (j *job) suspectsToolchain(err error, hasBeenTried bool) bool {
	if failed, ok := errors.AsType[*compilerFailure](err); ok {
		// A compiler that no longer understands the judge may well blame the source, as in "a.go:3: cannot import fmt".
		return !failed.wasStopped() && (!j.pointsAtSource(failed.output) || j.canFallBack() && !hasBeenTried)
	}
	// Any other error, such as a missing linker, is the judge's own already. A trial helps only to reach the fallback.
	_, isFault := errors.AsType[*snapshot.Fault](err)
	return !isFault && j.canFallBack()
}

// isTemporary reports whether err says nothing about the toolchain, because its cause may be gone in a moment.
func isTemporary(err error) bool {
	failed, ok := errors.AsType[*compilerFailure](err)
	return err != nil && (ok && failed.wasStopped() || mentionsFullDisk(err.Error()))
}

// buildEmptyProgram tries j's toolchain on a program that cannot be at fault. It keeps nothing of the result.
func (j *job) buildEmptyProgram(ctx context.Context, useFallback bool) error {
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
	empty, err := j.builder.newJob(ctx, Source{Path: path, Alone: true})
	if err != nil {
		return err
	}
	if j.plan.Fallback != nil {
		empty.Compiler, empty.useFallback = j.plan.Fallback.Compiler, useFallback
	}
	empty.plan, err = empty.Plan(ctx)
	if err != nil {
		return err
	}
	return empty.compileThen(ctx, func(at stage.Dir) error {
		if j.plan.Fallback == nil {
			return nil
		}
		return empty.finishBinary(at) // a linker that silently writes nothing calls for the fallback too
	})
}

// lastTrial returns the remembered trial of j's toolchain, and whether there is one that is still believed.
func (j *job) lastTrial() (trial, bool) {
	if j.plan.Fallback == nil {
		return trial{}, false
	}
	last, ok := cache.Recall[trial](j.Tools.Cache, j.trialKey())
	return last, ok && time.Since(last.At).Abs() < trialLifetime
}

func (j *job) trialKey() string {
	return cache.Key("trial", j.plan.Fallback.Key(), fmt.Sprint(j.builder.options.Isolate))
}
