package build

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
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
	outcome        proc.Outcome
	output         string // what the compiler printed, or else how it ended
	silent         bool   // it exited by itself, and printed nothing
	pointsAtSource bool   // the output is an error in one of the program's own files
	asFault        error  // the error to report if the submission is to blame
}

func (f *compilerFailure) Error() string { return f.output }

// newFailure describes a compiler that ran in the stage at, printed output, and failed.
func (j *job) newFailure(outcome proc.Outcome, output string, at stage.Dir) *compilerFailure {
	pointsAtSource, place := j.pointsAtSource(output), ""
	output = strings.TrimSpace(output)
	if outcome.Exceeded != "" {
		output = fmt.Sprintf("the compiler went over its limit %s\n%s", describeLimit(outcome.Exceeded, j.builder.limits), output)
		place = j.Snap.DisplayPath(j.Snap.Path) + ": "
	}
	silent := output == "" && outcome.Signal == ""
	output = cmp.Or(output, "the compiler ended with no message: "+cmp.Or(outcome.Signal, fmt.Sprint("exit status ", outcome.ExitCode)))
	return &compilerFailure{
		outcome: outcome, silent: silent, pointsAtSource: pointsAtSource,
		output:  strings.ReplaceAll(output, at.Src()+string(filepath.Separator), ""),
		asFault: &snapshot.Fault{Message: place + j.explain(output, at)},
	}
}

// pointsAtSource reports whether a compiler's output is an error in one of the user's files.
func (j *job) pointsAtSource(output string) bool {
	// Warnings name the source too, so skip to the line of the first error.
	if at := strings.Index(output, "error"); at >= 0 {
		output = output[strings.LastIndexByte(output[:at], '\n')+1:]
	}
	// Go reports a library that it cannot read at a line of a source that is correct.
	if strings.Contains(output, "could not import") {
		return false
	}
	return slices.ContainsFunc(j.Snap.Files, func(file *snapshot.File) bool {
		isPlace := func(after string) bool { return strings.Contains(output, filepath.Base(file.Name)+after) }
		return file.Origin != "" && slices.ContainsFunc([]string{":", "(", `", line`, ", line", " line"}, isPlace)
	})
}

// machineCause returns an error if the machine stopped the compiler. A trial cannot show that, since a small program may
// fit where a larger one does not. A source can make its compiler say anything, so words alone are never enough.
func (j *job) machineCause(f *compilerFailure) error {
	if err := j.diskFault(f); err != nil {
		return err
	}
	says := func(pattern string) bool { return regexp.MustCompile("(?i)" + pattern).MatchString(f.output) }
	inProgram := f.pointsAtSource || says("undefined (reference|symbol)|multiple definition")
	ranOut := says("out of memory|memory exhausted|cannot allocate|file too large|too many open|temporarily unavailable|internal compiler error")
	switch {
	case f.outcome.Inherited != nil && (ranOut || !inProgram):
		return fmt.Errorf("the compiler failed, perhaps because %w:\n%s", f.outcome.Inherited, excerpt(f.output))
	case f.outcome.Exceeded == "" && slices.Contains([]string{"SIGKILL", "SIGINT", "SIGTERM"}, f.outcome.Signal):
		return fmt.Errorf("the compiler was stopped from outside, by %s; try again", f.outcome.Signal)
	}
	return nil
}

// explain makes a compiler's output name the user's own files, and puts before it why any file was withheld.
func (j *job) explain(output string, at stage.Dir) string {
	if j.plan.Explain != nil {
		output = j.plan.Explain(output)
	}
	notes := sortedSet(j.Snap.Withheld)
	for i, note := range notes {
		notes[i] = strings.ReplaceAll(note, "; ", "\n") // a report cuts long lines, and must not cut the remedy
	}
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
