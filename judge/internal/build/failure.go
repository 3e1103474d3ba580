package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/proc"
)

// The limits on the size of a CompileError.
const (
	maxErrorLines = 60
	maxErrorWidth = 300
)

// CompileError is a build that failed by the submission's own fault.
type CompileError struct {
	// Output is limited in size, names the user's own files, and is safe to print.
	Output string
}

func (e *CompileError) Error() string { return e.Output }

func excerpt(output string) string { return text.Excerpt(output, maxErrorLines, maxErrorWidth) }

// faultToCompileError turns a snapshot.Fault into a CompileError, and leaves any other error as it is.
func faultToCompileError(err error) error {
	if fault, ok := errors.AsType[*snapshot.Fault](err); ok {
		return &CompileError{excerpt(fault.Message)}
	}
	return err
}

// compilerFailure is a run of a compiler that did not succeed. Who is at fault has not been decided yet.
type compilerFailure struct {
	proc.Outcome
	output string
	stage  stage.Dir // the folder in which it ran, which the output may mention
}

func (f *compilerFailure) Error() string {
	ending := cmp.Or(f.Signal, fmt.Sprint("exit status ", f.ExitCode))
	if f.Exceeded != "" {
		ending = fmt.Sprintf("over its %s limit", f.Exceeded)
	}
	return cmp.Or(strings.TrimSpace(f.output), "the compiler ended with no message: "+ending)
}

// wasStopped reports whether the compiler was ended by one of its limits or by another process.
func (f *compilerFailure) wasStopped() bool {
	return f.Exceeded != "" || slices.Contains([]string{"SIGKILL", "SIGINT", "SIGTERM"}, f.Signal)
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
	empty, err := j.builder.newJob(ctx, Source{Path: path, Alone: true}, j)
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

// suspectsToolchain reports whether a build that failed with err calls for a trial of the empty program.
func (j *job) suspectsToolchain(err error) bool {
	if failed, ok := errors.AsType[*compilerFailure](err); ok {
		return !failed.wasStopped() && !j.pointsAtSource(failed.output)
	}
	// Any other error, such as a missing linker, is the judge's own already. A trial helps only to reach the fallback.
	_, isFault := errors.AsType[*snapshot.Fault](err)
	return !isFault && j.canFallBack()
}

// describe turns a *compilerFailure on a working toolchain into the error for the user. Any other error stays as it is.
func (j *job) describe(err error) error {
	failed, ok := errors.AsType[*compilerFailure](err)
	switch {
	case !ok:
		return err
	case failed.Exceeded != "":
		return snapshot.Faultf("%s: the compiler went over its limit %s\n%s",
			j.Snap.Show(j.Snap.Path), describeLimit(failed.Exceeded, j.builder.limits), j.explain(failed, failed.output))
	case failed.wasStopped():
		return fmt.Errorf("the compiler was stopped from outside, by %s; try again", failed.Signal)
	}
	return &snapshot.Fault{Message: j.explain(failed, failed.Error())}
}

// pointsAtSource reports whether a compiler's output is an error in one of the user's files.
func (j *job) pointsAtSource(output string) bool {
	// Warnings name the source too, so skip to the line of the first error.
	if at := strings.Index(output, "error"); at >= 0 {
		output = output[strings.LastIndexByte(output[:at], '\n')+1:]
	}
	// A compiler may report a full disk, or a library that it cannot read, at a line of a source that is correct.
	if strings.Contains(strings.ToLower(output), "no space left") || strings.Contains(output, "could not import") {
		return false
	}
	return slices.ContainsFunc(j.Snap.Files, func(file *snapshot.File) bool {
		name := filepath.Base(file.Name)
		return file.Origin != "" && (strings.Contains(output, name+":") || strings.Contains(output, name+`", line`))
	})
}

// explain makes a compiler's output name the user's own files, and puts before it why any file was withheld.
func (j *job) explain(failed *compilerFailure, output string) string {
	if j.plan.Explain != nil {
		output = j.plan.Explain(output)
	}
	notes := slices.Compact(slices.Sorted(slices.Values(j.Snap.Withheld)))
	return strings.Join(append(notes, j.userPaths(failed.stage).Replace(output)), "\n")
}

func describeLimit(limit proc.Limit, limits proc.Limits) string {
	switch limit {
	case proc.CPULimit:
		return fmt.Sprintf("of %g s of CPU time", limits.CPU.Seconds())
	case proc.WallLimit:
		return fmt.Sprintf("of %g s", limits.Wall.Seconds())
	case proc.MemoryLimit:
		return fmt.Sprintf("of %d MiB of memory", limits.Memory>>20)
	}
	return "on " + string(limit)
}
