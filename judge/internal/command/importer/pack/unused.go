package pack

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Unused lists the files that were not used. To keep the list short, "dir/" stands for a folder in which
// nothing was used, and "dir/*.txt" for many files of one kind, none of which was used.
func (t *Tree) Unused() []string {
	unused, _ := t.unusedIn(".")
	return unused
}

func (t *Tree) unusedIn(folder string) (unused []string, anyUsed bool) {
	const maxNamed = 3 // more files than this are replaced by their pattern
	byPattern := map[string][]string{}
	usedPatterns := map[string]bool{}
	for _, child := range t.children[folder] {
		pattern := path.Join(folder, "*"+path.Ext(child))
		switch {
		case t.IsFolder(child):
			inside, used := t.unusedIn(child)
			if !used && len(inside) > 1 {
				inside = []string{child + "/"}
			}
			unused, anyUsed = append(unused, inside...), anyUsed || used
		case t.used[child]:
			anyUsed, usedPatterns[pattern] = true, true
		default:
			byPattern[pattern] = append(byPattern[pattern], child)
		}
	}
	for _, pattern := range slices.Sorted(maps.Keys(byPattern)) {
		files := byPattern[pattern]
		if len(files) > maxNamed && !usedPatterns[pattern] && !strings.HasSuffix(pattern, "*") {
			files = []string{pattern}
		}
		unused = append(unused, files...)
	}
	return unused, anyUsed
}
