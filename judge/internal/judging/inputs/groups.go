package inputs

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
)

// DeclaredGroups lists the groups that are in [groups] or have a section in format.txt.
func DeclaredGroups(p *harness.Problem) []string {
	var names []string
	for _, group := range p.Groups {
		names = append(names, group.Name)
	}
	if p.Format != nil {
		names = append(names, p.Format.Groups()...)
	}
	return sortedSet(names)
}

// KnownGroups is DeclaredGroups, with those that are only a folder of cases.
func KnownGroups(p *harness.Problem) []string {
	return sortedSet(append(DeclaredGroups(p), p.GroupNames()...))
}

// CheckGroup fails unless the name that the user gave is "" or one of the KnownGroups.
func CheckGroup(p *harness.Problem, name string) error {
	known := KnownGroups(p)
	switch {
	case name == "" || slices.Contains(known, name):
		return nil
	case len(known) == 0:
		return fmt.Errorf("%s has no groups; add a [%s] section to its format.txt, or leave --group out", p.Name, name)
	}
	return fmt.Errorf("%s has no group %q; %s", p.Name, name, suggest.Remedy(name, known))
}

func sortedSet(names []string) []string {
	slices.SortFunc(names, casefile.CompareNatural)
	return slices.Compact(names)
}
