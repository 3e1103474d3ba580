package snapshot

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
)

// Scope says which files besides the source a build may have.
type Scope struct {
	// Alone confines the build to the source itself.
	Alone bool
	// Include lists more folders, by absolute path.
	Include []string
	// IsCase picks files that no build may have; it may be nil.
	IsCase func(absPath string) bool
}

func (s *Snapshot) setBounds() error {
	bounds := append([]string{s.Path}, s.Include...)
	s.Root = s.Dir()
	if !s.Alone {
		s.Root = projectRoot(s.Dir())
		bounds = append(bounds, s.Dir(), s.Root)
	}
	for _, dir := range s.Include {
		for !fspath.Within(dir, s.Root) && s.Root != filepath.Dir(s.Root) {
			s.Root = filepath.Dir(s.Root)
		}
	}
	for _, bound := range slices.Compact(bounds) {
		if resolved, err := filepath.EvalSymlinks(bound); err == nil {
			s.bounds = append(s.bounds, resolved)
		} else if bound == s.Path {
			return s.unreadable(bound, err)
		}
	}
	return nil
}

// projectRoot returns the outermost of the nearest module, workspace and repository around dir.
func projectRoot(dir string) string {
	home, _ := os.UserHomeDir()
	root, markers := dir, []string{"go.mod", "problems", ".git"}
	for ; len(markers) > 0 && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		markers = slices.DeleteFunc(markers, func(marker string) bool {
			// A home folder kept in git is no project.
			if _, err := os.Lstat(filepath.Join(dir, marker)); err != nil || dir == home && marker == ".git" {
				return false
			}
			root = dir
			return true
		})
	}
	return root
}

// Refusal says why the build may not have the file or folder at path, or is empty if it may.
func (s *Snapshot) Refusal(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		if _, err := os.Lstat(path); err == nil {
			return "a symbolic link that leads nowhere"
		}
		return "" // reading it gives the better message
	}
	if s.IsCase != nil && (s.IsCase(path) || resolved != path && s.IsCase(resolved)) {
		return "a case file, which no build may read"
	}
	reason := "outside the source's folder, module, workspace and repository, which are all that a build may read"
	if s.Alone {
		reason = "outside the submission, which is all that its build may read"
	}
	for _, bound := range s.bounds {
		if !fspath.Within(path, s.Root) || !fspath.Within(resolved, bound) {
			continue
		}
		if s.Alone || !strings.Contains(resolved[len(bound):], string(filepath.Separator)+".") {
			return ""
		}
		reason = "a dotfile or inside a dot folder, which no build may read"
	}
	return reason
}
