package build

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
)

// Received is what a build must know of a source that came from another machine.
type Received = snapshot.Received

// Parts is all that another machine needs to build a source as this one would. Its paths are absolute.
type Parts struct {
	Language string
	Path     string
	// Include has the source's own include folders, and then those of its language.
	Include []string
	// Files and Folders are sorted. Folders has only those that matter even if they hold none of Files.
	Files, Folders []string
	// Withheld has a sentence for each file that the source refers to, but may not have.
	Withheld []string
	// Place returns where a path lies in a folder that holds all the parts. That does not depend on where a temporary copy is.
	Place func(path string) string
	// Display formats a path for a message.
	Display func(path string) string
}

// Parts reads src. It needs no compiler. Its errors are those that Build would give,
// but it leaves to the other machine a fault that depends on the toolchain.
func (b *Builder) Parts(src Source) (Parts, error) {
	snap, lang, err := b.gather(src)
	if fault, ok := errors.AsType[*snapshot.Fault](err); err != nil && (!ok || !fault.Tentative) {
		return Parts{}, faultToCompileError(err)
	}
	parts := Parts{Language: lang.Name, Path: snap.Path, Include: snap.Include, Withheld: sortedSet(snap.Withheld), Display: snap.DisplayPath}
	parts.Withheld = parts.Withheld[:min(len(parts.Withheld), maxErrorLines+1)] // a CompileError has room for no more
	paths := origins(snap)
	for _, path := range slices.Concat(snap.Elsewhere, snap.Consulted) {
		if snap.Refusal(path) != snapshot.CaseRefusal {
			paths = append(paths, path)
		}
	}
	for _, path := range sortedSet(paths) {
		if fspath.IsDir(path) {
			parts.Folders = append(parts.Folders, path)
		} else {
			parts.Files = append(parts.Files, path)
		}
	}
	toRoot, _ := filepath.Rel(fspath.Enclosing(snap.Root, paths), snap.Root)
	parts.Place = func(path string) string { return filepath.Join(toRoot, snap.Name(path)) }
	return parts, nil
}

// Files lists the user's files that the build of src depends on, by absolute path.
// If they cannot all be gathered, it returns those that it got to, and the error.
func (b *Builder) Files(src Source) ([]string, error) {
	snap, _, err := b.gather(src)
	if snap == nil {
		return nil, err
	}
	paths := origins(snap)
	if len(paths) == 0 && !snap.IsDir {
		paths = append(paths, snap.Path)
	}
	return append(paths, snap.Elsewhere...), err
}

// gather reads src without a compiler. After an error the snapshot is partly filled, or nil if src cannot be opened.
func (b *Builder) gather(src Source) (*snapshot.Snapshot, *language.Language, error) {
	snap, err := snapshot.Open(src, b.options.IsCase)
	if err != nil {
		return nil, nil, err
	}
	submission, err := b.options.Languages.Choose(snap)
	if err != nil {
		return snap, nil, err
	}
	_, err = submission.Plan(context.Background())
	return snap, submission.Language, err
}

// origins lists the user's files in a snapshot.
func origins(snap *snapshot.Snapshot) []string {
	var paths []string
	for _, file := range snap.Files {
		if file.Origin != "" {
			paths = append(paths, file.Origin)
		}
	}
	return paths
}

func sortedSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
