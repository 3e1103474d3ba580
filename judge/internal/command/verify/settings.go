package verify

import (
	"maps"
	"slices"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/workspace"
)

// checkSettings looks for names in problem.toml and format.txt that refer to nothing.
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
	}
	if p.Own.Reference == nil {
		c.warn("there is no reference solution; write solve.go, or name an entry of solutions/ as reference in problem.toml")
	}
	checkGroups(c, p)
}

// checkGroups compares the three places that name groups: [groups], the case folders and format.txt.
func checkGroups(c *Check, p *harness.Problem) {
	var scored, folders []string
	for _, k := range p.Cases {
		if k.Group != "" && !slices.Contains(folders, k.Group) {
			folders = append(folders, k.Group)
		}
	}
	for _, group := range p.Groups {
		scored = append(scored, group.Name)
		if !slices.Contains(folders, group.Name) {
			c.fault("%v", p.Stored.SettingError("groups."+group.Name,
				"group %s has no cases, so no one can earn its points; put some in hidden/%[1]s/", group.Name))
		}
	}
	for _, folder := range folders {
		if len(scored) > 0 && !slices.Contains(scored, folder) {
			c.warn("the case folder %s is not in [groups], so it earns no points; %s", folder, suggest.Remedy(folder, scored))
		}
	}
	if p.Format == nil {
		return
	}
	for _, section := range p.Format.Groups() {
		if !slices.Contains(folders, section) && !slices.Contains(scored, section) {
			c.warn("[%s] in format.txt binds no case, as there is none in hidden/%[1]s/; %s", section, suggest.Remedy(section, folders))
		}
	}
}
