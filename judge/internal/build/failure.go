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

// compilerFailure is a run of a compiler that did not succeed.
type compilerFailure struct {
	output     string // what the compiler printed, or else how it ended
	forUser    error  // the error to report if the toolchain works
	suspicious bool   // the toolchain may be the cause
}

func (f *compilerFailure) Error() string { return f.output }

// newFailure describes a compiler that ran in the stage at, printed output, and failed.
func (j *job) newFailure(outcome proc.Outcome, output string, at stage.Dir) *compilerFailure {
	ending := cmp.Or(outcome.Signal, fmt.Sprint("exit status ", outcome.ExitCode))
	if outcome.Exceeded != "" {
		ending = fmt.Sprintf("over its %s limit", outcome.Exceeded)
	}
	f := &compilerFailure{output: cmp.Or(strings.TrimSpace(output), "the compiler ended with no message: "+ending)}
	switch {
	case outcome.Exceeded != "":
		f.forUser = snapshot.Faultf("%s: the compiler went over its limit %s\n%s",
			j.Snap.DisplayPath(j.Snap.Path), describeLimit(outcome.Exceeded, j.builder.limits), j.explain(output, at))
	case slices.Contains([]string{"SIGKILL", "SIGINT", "SIGTERM"}, outcome.Signal):
		f.forUser = fmt.Errorf("the compiler was stopped from outside, by %s; try again", outcome.Signal)
	default:
		f.forUser, f.suspicious = &snapshot.Fault{Message: j.explain(f.output, at)}, !j.pointsAtSource(output)
	}
	return f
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
	// An error such as a missing linker is the judge's own already. For that, a trial helps only to reach the fallback.
	_, isFault := errors.AsType[*snapshot.Fault](err)
	suspicious := err != nil && !isFault && j.canFallBack()
	if failed, ok := errors.AsType[*compilerFailure](err); ok {
		err, suspicious = failed.forUser, failed.suspicious
	}
	if !suspicious {
		return entry, err
	}
	switch trialErr := j.buildTrialProgram(ctx); {
	case ctx.Err() != nil:
		return entry, ctx.Err()
	case trialErr == nil:
		return entry, err
	case j.canFallBack():
		j.useFallback = true
		return j.build(ctx, key)
	default:
		return entry, fmt.Errorf("language %s: the toolchain fails even on an empty program; mend it, or compile in problems/languages.toml:\n%s",
			j.Language.Name, excerpt(trialErr.Error()))
	}
}

func (j *job) canFallBack() bool { return j.plan.Fallback != nil && !j.useFallback }

// buildTrialProgram compiles, in the same way as j, a program that cannot be at fault. It keeps nothing of the result.
func (j *job) buildTrialProgram(ctx context.Context) error {
	source := j.Language.Base.TrialProgram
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
func (j *job) explain(output string, at stage.Dir) string {
	if j.plan.Explain != nil {
		output = j.plan.Explain(output)
	}
	notes := slices.Compact(slices.Sorted(slices.Values(j.Snap.Withheld)))
	return strings.Join(append(notes, j.userPaths(at).Replace(output)), "\n")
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
