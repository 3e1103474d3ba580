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

// Choose decides the language of snap's source, and which files of a folder are its sources. It reads no file.
func (t *Table) Choose(snap *snapshot.Snapshot) (*Submission, error) {
	s := &Submission{Snap: snap, table: t, paths: []string{snap.Path}}
	if !snap.IsDir {
		s.Language = t.Of(snap.Path)
		if s.Language == nil {
			return nil, s.noLanguage("no language has this file's extension")
		}
		return s, nil
	}
	entries, err := snap.List(snap.Path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		isSource := t.Knows(entry.Name()) && !entry.IsDir() && !t.isIgnored(entry.Name())
		if isSource && t.Of(entry.Name()).hasPackages() {
			s.Language = t.Of(entry.Name())
			return s, nil
		}
	}
	return s, s.chooseInTree()
}

// chooseInTree looks at every source under the folder, and takes the language of the likeliest entry point.
func (s *Submission) chooseInTree() error {
	t, root := s.table, s.Snap.Path
	paths, err := s.Snap.Walk(root, func(path string) bool {
		// When a problem's own folder is built, its other solutions and its tools are not part of the program.
		isOtherProgram := path == filepath.Join(root, "solutions") || path == filepath.Join(root, "tools")
		return isOtherProgram && !s.Snap.Alone || t.isIgnored(filepath.Base(path))
	})
	if err != nil {
		return err
	}
	paths = filter(paths, t.Knows)
	if len(paths) == 0 {
		return s.noLanguage("no source file in this folder")
	}
	candidates := t.entryCandidates(paths)
	entry := candidates[0]
	s.Language, s.otherEntries = t.Of(entry), candidates[1:]
	for _, other := range s.otherEntries {
		inOtherPackage := s.Language.hasPackages() && filepath.Dir(other) != filepath.Dir(entry)
		if t.Of(other) != s.Language || inOtherPackage {
			return s.ambiguous(entry, other)
		}
	}
	if s.Language.hasPackages() {
		s.paths = []string{filepath.Dir(entry)}
	} else {
		rest := filter(paths, func(path string) bool { return path != entry && t.Of(path) == s.Language })
		s.paths = append([]string{entry}, rest...)
	}
	return nil
}

// entryCandidates returns the shallowest of the files that are named like an entry point or, if none is so named,
// the shallowest of all. Among those, one that Yields counts only if all do. The paths must be sorted by depth.
func (t *Table) entryCandidates(paths []string) []string {
	if named := filter(paths, t.isNamedMain); len(named) > 0 {
		paths = named
	}
	depth := func(path string) int { return strings.Count(path, string(filepath.Separator)) }
	paths = filter(paths, func(path string) bool { return depth(path) == depth(paths[0]) })
	if firm := slices.DeleteFunc(slices.Clone(paths), t.Yields); len(firm) > 0 {
		return firm
	}
	return paths
}

func (l *Language) hasPackages() bool { return l.Base.LoadPackage != nil }

func (t *Table) isNamedMain(path string) bool { return slices.Contains(t.mainNames, stem(path)) }

// isIgnored reports whether a file or folder of this name is hidden, or was created by some tool.
func (t *Table) isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains(t.generated, name)
}

func (s *Submission) noLanguage(cause string) error {
	var extensions []string
	for _, row := range s.table.Rows {
		extensions = append(extensions, row.Extensions...)
	}
	return snapshot.Faultf("%s: %s; sources end in %s, and problems/languages.toml can add more",
		s.Snap.DisplayPath(s.Snap.Path), cause, strings.Join(extensions, " "))
}

func (s *Submission) ambiguous(one, other string) error {
	return snapshot.Faultf("%s: cannot tell whether the program starts in %s or %s; name one file, and only one, main",
		s.Snap.DisplayPath(s.Snap.Path), s.Snap.DisplayPath(one), s.Snap.DisplayPath(other))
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
	// Fallback is used in place of Prepare if Prepare's commands cannot build the trial program.
	Fallback func(context.Context, stage.Dir, *stage.Script) error
	// Prelude, if set, is a header that the one call of the compiler may load precompiled.
	Prelude *Prelude
	// Explain rewords the output of a compiler that failed.
	Explain func(output string) string
	// Unrunnable is the error to report if the sources compile, for a program that has no place to start.
	Unrunnable error
	// PackFolder replaces {binary} by a single file, if the compiler made it a folder.
	PackFolder func(dir string) error
}

// Plan adds to Snap the sources and all the local files that they refer to, and decides how to compile them.
func (s *Submission) Plan(ctx context.Context) (Plan, error) {
	if err := s.addIncludeFolders(); err != nil {
		return Plan{}, err
	}
	base := s.Language.Base
	if base.LoadPackage != nil {
		return base.LoadPackage(ctx, s)
	}
	for _, path := range s.paths {
		file, err := s.Snap.ReadAndAdd(path)
		if err != nil {
			return Plan{}, err
		}
		file.Clean()
		s.own, s.code = append(s.own, file), append(s.code, file)
	}
	if base.Scanner != nil {
		if err := s.follow(); err != nil {
			return Plan{}, err
		}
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

// stem returns a file's name without its folder and extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}
