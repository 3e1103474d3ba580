package language

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/fspath"
)

// addIncludeFolders lets the build see the language's include folders. A source that is not Alone is the user's own,
// so it also gets those that the user's environment names.
func (s *Submission) addIncludeFolders() error {
	dirs := s.Language.Include
	if !s.Snap.Alone {
		dirs = slices.Concat(dirs, foldersInEnvironment(s.Language.Base.IncludeVariables))
	}
	if err := s.Snap.AddInclude(dirs); err != nil {
		return fmt.Errorf("language %s: %w; mend include in problems/languages.toml", s.Language.Name, err)
	}
	return nil
}

// foldersInEnvironment reads variables such as CPATH as a compiler does: an empty entry is the current folder, and
// a missing folder is passed over. So are the system's own, which the compiler searches anyway.
func foldersInEnvironment(variables []string) []string {
	var dirs []string
	for _, variable := range variables {
		for _, entry := range filepath.SplitList(os.Getenv(variable)) {
			dir, err := filepath.Abs(entry)
			isSystem := fspath.Within(dir, "/usr/include") || dir == "/usr/local/include"
			if err == nil && !isSystem && fspath.IsDir(dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}
