package snapshot

import (
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/fspath"
)

// DisplayPath formats path for a message. The result is relative if the user named the source by a relative path.
func (s *Snapshot) DisplayPath(path string) string {
	if s.copyRoot != "" && !fspath.Within(path, s.copyRoot) {
		return path
	}
	from, shownAs := s.Path, s.ShownAs
	// An include folder does not move with a copy of the source unless it holds it, so it has a name of its own.
	i := slices.IndexFunc(s.Include, func(dir string) bool { return fspath.Within(path, dir) && !fspath.Within(s.Path, dir) })
	if i >= 0 && !fspath.Within(path, s.Path) {
		from, shownAs = s.Include[i], ""
		if s.Received != nil {
			shownAs = s.Received.IncludeShownAs[i]
		}
	}
	if relative, err := filepath.Rel(from, path); shownAs != "" && err == nil {
		return filepath.Join(shownAs, relative)
	}
	if relative, err := filepath.Rel(s.workingDir, path); s.workingDir != "" && err == nil {
		return relative
	}
	return path
}

// TraceRoot is what a compiler should write into a program in place of Root, for its stack traces. For a copy it is
// always the same, so that the build does not depend on where the copy happens to lie.
func (s *Snapshot) TraceRoot() string {
	if s.ShownAs != "" {
		return string(filepath.Separator) + GeneratedPrefix + "root"
	}
	return s.Root
}
