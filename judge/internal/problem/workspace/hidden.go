package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/problem/casefile"
)

// IsHidden reports whether the files in dir are hidden cases. In a workspace the folders
// below its root decide, so that a workspace may itself lie in a folder named secret.
// Elsewhere, dir's own name and the folders that the user spelled out decide.
func IsHidden(dir string) bool {
	target, err := filepath.EvalSymlinks(dir)
	return spelledHidden(dir) || err == nil && target != filepath.Clean(dir) && spelledHidden(target)
}

func spelledHidden(dir string) bool {
	absolute, _ := filepath.Abs(dir)
	folders := append(strings.Split(filepath.Clean(dir), string(filepath.Separator)), filepath.Base(absolute))
	if w, err := nearest(absolute); err == nil {
		_, folders = locate(w.Root, absolute)
	}
	return slices.ContainsFunc(folders, casefile.IsHiddenFolder)
}
