package workspace

import (
	"fmt"

	"cpjudge/judge/internal/rules/verdict"
)

// CheckGroups returns an error for groups that came from elsewhere, and that no problem.toml could have.
func CheckGroups(groups []verdict.Group) error {
	if len(groups) > maxGroups {
		return fmt.Errorf("more than %d groups", maxGroups)
	}
	var names []string
	seen := map[string]bool{}
	for _, group := range groups {
		if seen[group.Name] || !(group.Points >= 0 && group.Points <= 1e9) {
			return fmt.Errorf("the group %q must be listed once, with from 0 to 1e9 points", group.Name)
		}
		names, seen[group.Name] = append(names, group.Name), true
	}
	r := settingsReader{path: "problem.toml"}
	r.checkRequirements(groups, names)
	return r.err
}
