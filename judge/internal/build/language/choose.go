package language

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
)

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
// the shallowest of all. The paths must be sorted by depth.
func (t *Table) entryCandidates(paths []string) []string {
	if named := filter(paths, t.isNamedMain); len(named) > 0 {
		paths = named
	}
	depth := func(path string) int { return strings.Count(path, string(filepath.Separator)) }
	return filter(paths, func(path string) bool { return depth(path) == depth(paths[0]) })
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
		s.Snap.Show(s.Snap.Path), cause, strings.Join(extensions, " "))
}

func (s *Submission) ambiguous(one, other string) error {
	return snapshot.Faultf("%s: cannot tell whether the program starts in %s or %s; name one file, and only one, main",
		s.Snap.Show(s.Snap.Path), s.Snap.Show(one), s.Snap.Show(other))
}

// stem returns a file's name without its folder and extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}
