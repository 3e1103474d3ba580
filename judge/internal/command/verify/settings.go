package verify

import (
	"maps"
	"slices"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// checkSettings looks for names in problem.toml and format.txt that refer to nothing, and for doubtful values.
func checkSettings(c *Check, p *harness.Problem, entries []workspace.Solution) {
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	for _, setting := range []struct{ key, name string }{{"reference", p.Stored.Reference}, {"oracle", p.Stored.Oracle}} {
		if _, err := p.Harness.LocateSetting(p.Stored, setting.key, setting.name); err != nil && setting.name != "" {
			c.fault("%v", err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Stored.Expect)) {
		if !slices.Contains(names, name) {
			c.fault("%v", p.Stored.SettingError("expect."+name, "%s in [expect] is not an entry of solutions/; %s", name, suggest.Remedy(name, names)))
		}
		checkExpectedGroups(c, p, name)
	}
	switch {
	case p.Own.Stub != nil:
		c.warn("%v", p.Own.Stub)
	case p.Own.Undecided != nil:
		c.warn("%v", p.Own.Undecided)
	case p.Own.Reference == nil:
		c.warn("there is no reference solution; write solve.go (or solve.cpp, solve.py and so on), or name an entry of solutions/ as reference in problem.toml")
	}
	for _, k := range p.Cases {
		if named, _ := casefile.HiddenGroup(k.Name); k.Hidden && !named {
			c.warn("%s is hidden, since a link makes one of its files that of a hidden case; to show it, make that file a copy", k.Name)
		}
	}
	c.Faults = append(c.Faults, p.EmptyGroups()...)
	c.Warnings = slices.Concat(c.Warnings, p.Harness.IgnoredWarnings(p.Stored), p.ToleranceWarnings(), p.UnscoredFolders(), p.UnboundSections())
}

// checkExpectedGroups looks for groups in a solution's table in [expect] that the problem does not have.
func checkExpectedGroups(c *Check, p *harness.Problem, solution string) {
	named := p.Stored.Expect[solution].Groups
	if named == nil {
		return
	}
	groups := p.GroupNames()
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if slices.Contains(groups, name) {
			continue
		}
		remedy := "the problem has no groups, so give one verdict for the whole run"
		if len(groups) > 0 {
			remedy = suggest.Remedy(name, groups)
		}
		c.fault("%v", p.Stored.ExpectError(solution, name, "%s in [expect] names the unknown group %q; %s", solution, name, remedy))
	}
}
