package language

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/stage"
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

// passIncludeFolders tells the compiler of the stage's copies of the include folders. CPATH reaches a compiler that the
// command starts indirectly, but cannot hold a folder such as "Round 1: Div 2", so flags are used where they can be.
func (s *Submission) passIncludeFolders(at stage.Dir, script *stage.Script) {
	var dirs []string
	for _, dir := range s.Snap.Include {
		dirs = append(dirs, filepath.Join(at.Src(), s.Snap.Name(dir)))
	}
	if isGNUStyle(s.Language.Compile) {
		for _, dir := range dirs {
			script.Commands[0] = append(script.Commands[0], "-I"+dir)
		}
	} else if len(dirs) > 0 {
		script.Env = append(script.Env, "CPATH="+strings.Join(dirs, string(filepath.ListSeparator)))
	}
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
