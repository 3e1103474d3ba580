package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/problem/casefile"
)

// IsHidden reports whether the files in dir are hidden cases: whether the path,
// as written or with its links resolved, goes through a folder named hidden or secret.
func IsHidden(dir string) bool {
	target, err := filepath.EvalSymlinks(dir)
	return hasHiddenFolder(dir) || err == nil && target != filepath.Clean(dir) && hasHiddenFolder(target)
}

// In a workspace only the folders below its root count, so that a workspace may itself lie in a
// folder named secret. Elsewhere, dir's own name counts, and the folders that are written in the path.
func hasHiddenFolder(dir string) bool {
	absolute, _ := filepath.Abs(dir)
	folders := append(strings.Split(filepath.Clean(dir), string(filepath.Separator)), filepath.Base(absolute))
	if w, err := nearest(absolute); err == nil {
		_, folders = locate(w.Root, absolute)
	}
	return slices.ContainsFunc(folders, casefile.IsHiddenFolder)
}
