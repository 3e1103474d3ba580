package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/proc"
)

// The bounds on a CompileError.
const (
	maxErrorLines = 60
	maxErrorWidth = 300
)

func newCompileError(output string) *CompileError {
	return &CompileError{Output: text.Excerpt(output, maxErrorLines, maxErrorWidth)}
}

// blameSource turns a snapshot.Fault into a CompileError, and leaves any other error as it is.
func blameSource(err error) error {
	if fault, ok := errors.AsType[*snapshot.Fault](err); ok {
		return newCompileError(fault.Message)
	}
	return err
}

// blame decides whose fault it is that compiling failed with err.
func (b *Builder) blame(ctx context.Context, j *job, stage layout, err error) error {
	failed, ok := errors.AsType[*failure](err)
	if !ok {
		return err
	}
	if failed.Exceeded != "" {
		return newCompileError(fmt.Sprintf("%s: the compiler went over its limit %s\n%s",
			j.snap.Show(j.snap.Path), b.describe(failed.Exceeded), j.explain(stage, failed.output)))
	}
	if failed.Signal == "SIGKILL" || failed.Signal == "SIGINT" || failed.Signal == "SIGTERM" {
		return fmt.Errorf("the compiler was stopped from outside, by %s; try again", failed.Signal)
	}
	if j.inDoubt(failed.output) {
		if err := b.compileSmallest(ctx, j); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return fmt.Errorf("language %s: the toolchain fails even on an empty program; mend it, or compile in problems/languages.toml:\n%s",
				j.lang.Name, newCompileError(err.Error()).Output)
		}
	}
	return newCompileError(j.explain(stage, failed.Error()))
}

// inDoubt reports whether a compiler's output might be about something other than the source.
func (j *job) inDoubt(output string) bool {
	// Warnings name the source too, so start at the first error's line.
	if at := strings.Index(output, "error"); at >= 0 {
		output = output[strings.LastIndexByte(output[:at], '\n')+1:]
	}
	for _, file := range j.snap.Files {
		if name := filepath.Base(file.Name); file.Origin != "" && (strings.Contains(output, name+":") || strings.Contains(output, name+`", line`)) {
			return strings.Contains(strings.ToLower(output), "no space left")
		}
	}
	return true
}

// compileSmallest tries j's toolchain on a program that cannot be at fault.
func (b *Builder) compileSmallest(ctx context.Context, j *job) error {
	source := j.lang.Family.Smallest()
	if source == "" {
		return nil
	}
	dir, err := j.tools.Cache.NewStage()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "Main"+j.lang.Extensions[0])
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		return err
	}
	trial, err := b.plan(ctx, Source{Path: path, Alone: true})
	if err != nil {
		return err
	}
	return trial.staged(func(stage layout) error { return b.compile(ctx, trial, stage) })
}

func (j *job) explain(stage layout, output string) string {
	if j.goProgram != nil {
		output = j.goProgram.Explain(output)
	}
	var notes strings.Builder
	for _, note := range slices.Compact(slices.Sorted(slices.Values(j.snap.Withheld))) {
		notes.WriteString(note + "\n")
	}
	return notes.String() + j.localizer(stage).Replace(output)
}

func (b *Builder) describe(limit proc.Limit) string {
	switch limit {
	case proc.CPULimit:
		return fmt.Sprintf("of %g s of CPU time", b.limits.CPU.Seconds())
	case proc.WallLimit:
		return fmt.Sprintf("of %g s", b.limits.Wall.Seconds())
	case proc.MemoryLimit:
		return fmt.Sprintf("of %d MiB of memory", b.limits.Memory>>20)
	}
	return "on " + string(limit)
}
