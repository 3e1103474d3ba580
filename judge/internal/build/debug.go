package build

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
)

// A debug build is far slower than an ordinary one, and its sanitizers need memory of their own.
const (
	debugTimeFactor   = 20
	debugMemoryFactor = 3
	debugExtraMemory  = 512 << 20
)

// ErrNoDebugBuild is wrapped by the error for a Source with Debug whose language has no debug command.
var ErrNoDebugBuild = errors.New("has no debug build")

// HasDebugBuild reports whether src is in a language that has a debug command.
func (b *Builder) HasDebugBuild(src Source) bool {
	snap, err := snapshot.Open(src, b.options.IsCase)
	if err != nil {
		return false
	}
	submission, err := b.options.Languages.Choose(snap)
	return err == nil && submission.Language.ForDebugging() != nil
}

// useDebugCommand makes the job compile with its language's debug command.
func (j *job) useDebugCommand() error {
	debugging := j.Language.ForDebugging()
	if debugging == nil {
		return fmt.Errorf("language %s %w", j.Language.Name, ErrNoDebugBuild)
	}
	debugging.TimeFactor *= debugTimeFactor
	j.Language = debugging
	return nil
}

// compileKey is the key in languages.toml of the command that the job compiles with.
func (j *job) compileKey() string {
	if j.Snap.Debug {
		return "debug"
	}
	return "compile"
}

// warningsFile is where a debug build keeps what its compiler said, so that it can be shown again from the cache.
func warningsFile(at stage.Dir) string { return filepath.Join(string(at), "warnings.txt") }

// debugBuild is what a Program knows only if it is a debug build.
type debugBuild struct {
	source   string   // the Path of the Source
	warnings string   // as the compiler printed them
	entry    string   // the file in which the program starts, as Localize names it
	ownFiles []string // all its files, likewise
}

func (j *job) newDebugBuild(built stage.Dir) *debugBuild {
	warnings, _ := os.ReadFile(warningsFile(built)) // the cache has checked that it is there
	d := &debugBuild{source: j.Snap.Path, warnings: string(warnings), entry: j.Snap.DisplayPath(j.plan.Entry.Origin)}
	for _, file := range j.Snap.Files {
		d.ownFiles = append(d.ownFiles, j.Snap.DisplayPath(file.Origin))
	}
	return d
}

// IsDebug reports whether p is a debug build.
func (p *Program) IsDebug() bool { return p.debug != nil }

// IsDebugBuildOf reports whether p is the debug build of src.
func (p *Program) IsDebugBuildOf(src Source) bool {
	path, err := filepath.Abs(src.Path)
	return p.IsDebug() && err == nil && path == p.debug.source
}

// MemoryLimit returns the limit in bytes for p, where that of the problem is limit.
func (p *Program) MemoryLimit(limit int64) int64 {
	if p.IsDebug() {
		return limit*debugMemoryFactor + debugExtraMemory
	}
	return limit
}

// Warnings returns what the compiler said of a debug build, in the manner of a CompileError.
func (p *Program) Warnings() string {
	if !p.IsDebug() {
		return ""
	}
	return excerpt(strings.TrimSpace(p.userPaths.Replace(p.debug.warnings)))
}

// Diagnosis says in one line what a debug build reports in its localized stderr, as in
// "a.cpp:8: signed integer overflow: ...". It returns "" if there is no such report, or p is no debug build.
func (p *Program) Diagnosis(stderr string) string {
	if !p.IsDebug() {
		return ""
	}
	isOwn := func(path string) bool { return slices.Contains(p.debug.ownFiles, filepath.Clean(path)) }
	crash, caller := language.ReadSanitizerReport(stderr, p.debug.entry, isOwn)
	if crash == nil {
		crash = language.FindCrash(stderr)
	}
	if crash == nil {
		return ""
	}
	diagnosis := text.Excerpt(strings.TrimSpace(crash.Message), 1, maxCrashWidth)
	if crash.Place != "" {
		diagnosis = text.Escape(crash.Place) + ": " + diagnosis
	}
	if caller != "" {
		diagnosis += "; called from " + text.Escape(caller)
	}
	return diagnosis
}
