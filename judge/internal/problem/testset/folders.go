package testset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/title"
)

// Folder is a folder under hidden/, which holds the tests of one scoring group.
type Folder struct {
	Name  string
	Group Group // its Name is the tests' ScoringGroup
	Tests []Test
}

// Folders returns the folders of s, in the order of their first tests.
// A group of samples gets none, unless it has points or another group depends on it.
func (s Set) Folders() []Folder {
	required := map[string]bool{}
	for _, g := range s.Groups {
		for _, dependency := range g.Dependencies {
			required[dependency.Group] = true
		}
	}
	folders := slices.DeleteFunc(s.byScoringGroup(), func(f Folder) bool {
		onlySamples := !slices.ContainsFunc(f.Tests, func(t Test) bool { return !t.Sample })
		return onlySamples && f.Points() <= 0 && !required[f.Group.Name]
	})
	taken := map[string]bool{} // in lower case, since some file systems ignore case
	for i, f := range folders {
		base := cmp.Or(title.Portable(f.Group.Name), "group")
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		folders[i].Name, taken[strings.ToLower(name)] = name, true
	}
	return folders
}

// byScoringGroup returns a Folder, with no name yet, for each scoring group that has tests.
func (s Set) byScoringGroup() []Folder {
	described := map[string]Group{}
	for _, g := range s.Groups {
		described[g.Name] = g
	}
	var folders []Folder
	index := map[string]int{}
	for _, t := range s.Tests {
		name := t.ScoringGroup()
		if name == "" {
			continue
		}
		if _, seen := index[name]; !seen {
			group := described[name]
			group.Name, index[name] = name, len(folders)
			folders = append(folders, Folder{Group: group})
		}
		f := &folders[index[name]]
		f.Tests = append(f.Tests, t)
	}
	return folders
}

// AllOrNothing reports whether the folder's points need all of its tests to pass.
func (f Folder) AllOrNothing() bool { return f.Group.Policy == "complete-group" }

// Points returns what the folder's tests are worth together.
func (f Folder) Points() float64 {
	sum := 0.0
	for _, t := range f.Tests {
		sum += t.Points
	}
	sum = math.Round(sum*1e6) / 1e6 // 0.1 + 0.2 should read 0.3
	if f.AllOrNothing() {
		return cmp.Or(f.Group.Points, sum)
	}
	return cmp.Or(sum, f.Group.Points)
}
