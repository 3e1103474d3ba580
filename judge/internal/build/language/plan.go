package language

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

// maxStem limits the length of the entry point's name, so that a compiler can still name its own files after it.
const maxStem = 200

// Submission is a source whose language has been chosen.
type Submission struct {
	Snap     *snapshot.Snapshot
	Language *Language
	// The caller sets Compiler and Tools before it calls Plan, unless it only wants Snap to be filled.
	Compiler toolchain.Tool
	Tools    *toolchain.Finder
	// Plan sets Go if the Compiler is the go command.
	Go *golang.Build

	table        *Table
	paths        []string // the sources with the entry point first, or the folder of the main package
	otherEntries []string // sources that are as likely to be the entry point as paths[0] is

	// Plan fills these in for the descriptor's Scanner and Arrange.
	own            []*snapshot.File        // the files at paths
	code           []*snapshot.File        // own, followed by the sources that they refer to
	referred       map[*snapshot.File]bool // the files that another file refers to
	refersToItself bool                    // whether some file refers to itself
}

// Plan is how to build one submission. Only Entry and Batches are required.
type Plan struct {
	// Entry is {source} in the run command.
	Entry *snapshot.File
	// Batches holds {source} for each call of the compile command.
	Batches [][]*snapshot.File
	// Inputs lists whatever decides the result besides the files, the commands and the tools. It is part of the cache key.
	Inputs []string
	// Prepare is called before compiling, with the script that the compile command gives. It may add to the script.
	Prepare func(context.Context, stage.Dir, *stage.Script) error
	// Fallback is used in place of Prepare if Prepare's commands cannot build the empty program.
	Fallback func(context.Context, stage.Dir, *stage.Script) error
	// Explain rewords the output of a compiler that failed.
	Explain func(output string) string
	// Unrunnable is the error to report if the sources compile, for a program that has no place to start.
	Unrunnable error
	// PackFolder replaces {binary} by a single file, if the compiler made it a folder.
	PackFolder func(dir string) error
}

// Plan adds to Snap the sources and all the local files that they refer to, and decides how to compile them.
func (s *Submission) Plan(ctx context.Context) (Plan, error) {
	base := s.Language.Base
	if base.LoadPackage != nil {
		return base.LoadPackage(ctx, s)
	}
	if err := s.gather(); err != nil {
		return Plan{}, err
	}
	s.own[0].Name = s.Language.safeName(s.own[0].Name)
	if len(s.otherEntries) > 0 && !base.FindsMain {
		return Plan{}, s.ambiguous(s.paths[0], s.otherEntries[0])
	}
	if base.Arrange == nil {
		return compileTogether(s.own), nil
	}
	return base.Arrange(s)
}

// compileTogether plans one call of the compiler with all of files, of which the first is the entry point.
func compileTogether(files []*snapshot.File) Plan {
	return Plan{Entry: files[0], Batches: [][]*snapshot.File{files}}
}

// gather reads the submission's own sources, and then follows their references.
func (s *Submission) gather() error {
	for _, path := range s.paths {
		file, err := s.Snap.ReadAndAdd(path)
		if err != nil {
			return err
		}
		file.Clean()
		s.own = append(s.own, file)
	}
	s.code = slices.Clone(s.own)
	if newScanner := s.Language.Base.Scanner; newScanner != nil {
		return s.follow(newScanner(s))
	}
	return nil
}

// safeName returns the name under which the compiler sees the entry point.
// Whatever its author called the file, that must not decide the verdict.
func (l *Language) safeName(name string) string {
	dir, _ := filepath.Split(name)
	base := stem(name)
	// Archives made on Windows unpack to names that are not UTF-8, which several toolchains cannot open.
	name = dir + strings.ToValidUTF8(base[:min(len(base), maxStem)], "_") + filepath.Ext(name)
	// In a command like ["sh", "-c", "cc {source}"], a shell would take punctuation in the name for code.
	embedsSource := func(arg string) bool { return arg != Source && strings.Contains(arg, Source) }
	if slices.ContainsFunc(slices.Concat(l.Compile, l.Run), embedsSource) {
		return regexp.MustCompile(`[^\w./\\-]`).ReplaceAllString(name, "_")
	}
	return name
}
