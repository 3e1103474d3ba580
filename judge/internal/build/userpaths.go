package build

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/stage"
)

// userPaths returns a Replacer that turns the path of a copy in any of stages into the path of the user's own file.
func (j *job) userPaths(stages ...stage.Dir) *strings.Replacer {
	snap := j.Snap
	var roots []string
	for _, at := range stages {
		roots = append(roots, at.Src())
	}
	if snap.ShownAs != "" {
		roots = append(roots, snap.TraceRoot())
	}
	var pairs [][]string
	for _, file := range snap.Files {
		if file.Origin == "" {
			continue
		}
		shown := snap.DisplayPath(file.Origin)
		if j.Go != nil { // in any other language, this path can only be a quotation of the source
			pairs = append(pairs, []string{file.Origin, shown})
		}
		for _, root := range roots {
			pairs = append(pairs, []string{filepath.Join(root, file.Name), shown})
		}
		// Some stack traces have only the file's name, as in "(name:12)", and the copy may have been renamed.
		if staged, own := filepath.Base(file.Name), filepath.Base(shown); staged != own {
			pairs = append(pairs, []string{"(" + staged + ":", "(" + own + ":"})
		}
	}
	for _, root := range roots {
		pairs = append(pairs, []string{root, snap.DisplayPath(snap.Root)})
	}
	// Where two paths match, a Replacer uses the one that is listed first, so the longer must come first.
	slices.SortStableFunc(pairs, func(a, b []string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	return strings.NewReplacer(slices.Concat(pairs...)...)
}
