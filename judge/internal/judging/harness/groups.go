package harness

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// Groups are named in three places: [groups] in problem.toml, the folders under hidden/, and the sections of
// format.txt. This file finds where they disagree, for verify and for each command that would be misled.

// maxGroupsNamed is how many mistakes of one kind a command other than verify lists.
const maxGroupsNamed = 10

// CheckGroups is for a command whose result is a score. It fails if a correct program could not earn
// every point, and warns of the lesser mistakes.
func (p *Problem) CheckGroups() error {
	counted := p.CountedGroups()
	if costly := p.emptyGroups(func(name string) bool { return counted[name] }); len(costly) > 0 {
		return errors.New(strings.Join(firstFew(costly), "\n"))
	}
	p.WarnOfGroups()
	return nil
}

// WarnOfGroups is for a command that shows a score beside its verdict.
func (p *Problem) WarnOfGroups() {
	if p.Stored.HasOtherCases() && len(p.groupFolders()) == 0 {
		return // the cases that -d names were never meant to be scored
	}
	p.Harness.WarnAll(firstFew(p.EmptyGroups()))
	p.Harness.WarnAll(firstFew(p.UnscoredFolders()))
}

// CountedGroups returns the groups that bear on the score: those with points, and all that they require.
func (p *Problem) CountedGroups() map[string]bool {
	var withPoints []string
	for _, group := range p.Groups {
		if group.Points > 0 {
			withPoints = append(withPoints, group.Name)
		}
	}
	return p.WithRequired(withPoints...)
}

// WithRequired returns some groups, and all that they require.
func (p *Problem) WithRequired(groups ...string) map[string]bool {
	requires, found := map[string][]string{}, map[string]bool{}
	for _, group := range p.Groups {
		requires[group.Name] = group.Requires
	}
	for pending := slices.Clone(groups); len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !found[name] {
			found[name], pending = true, append(pending, requires[name]...)
		}
	}
	return found
}

// EmptyGroups has a sentence for each group in [groups] that has no cases.
func (p *Problem) EmptyGroups() []string { return p.emptyGroups(func(string) bool { return true }) }

func (p *Problem) emptyGroups(matters func(name string) bool) []string {
	scored, folders := p.scoredGroups(), p.groupFolders()
	unscored := without(folders, scored)
	var sentences []string
	for _, name := range without(scored, folders) {
		if !matters(name) {
			continue
		}
		remedy := fmt.Sprintf("put some in hidden/%s/", name)
		if p.plansGroup(name) {
			remedy = fmt.Sprintf("run `%s` to make them", p.Stored.Command("cases"))
		}
		if len(unscored) > 0 {
			remedy += ", or give it the name of a folder in hidden/; " + suggest.Remedy(name, unscored)
		}
		err := p.Stored.SettingError("groups."+name, "group %s has no cases, so no one can earn its points; %s", name, remedy)
		sentences = append(sentences, err.Error())
	}
	return sentences
}

// plansGroup reports whether `judge cases` makes cases for a group: by an entry of the plan, or by the default plan.
func (p *Problem) plansGroup(name string) bool {
	if p.Stored.HasOtherCases() {
		return false
	}
	if len(p.Stored.Plan) == 0 {
		return p.Format != nil
	}
	return slices.ContainsFunc(p.Stored.Plan, func(entry workspace.PlanEntry) bool {
		return strings.HasPrefix(entry.Name, name+"/") || entry.Default && entry.Name == name
	})
}

// UnscoredFolders has a sentence for each folder under hidden/ that [groups] leaves out, if there is such a table.
func (p *Problem) UnscoredFolders() []string {
	if len(p.Groups) == 0 {
		return nil
	}
	scored, folders := p.scoredGroups(), p.groupFolders()
	empty := without(scored, folders)
	var sentences []string
	for _, folder := range without(folders, scored) {
		remedy := "add it there, with 0 points if that is meant"
		if len(empty) > 0 {
			remedy = suggest.Remedy(folder, empty)
		}
		sentences = append(sentences, fmt.Sprintf("the case folder %s is not in [groups], so it earns no points; %s", folder, remedy))
	}
	return sentences
}

// UnboundSections has a sentence for each section of format.txt that is named after no group.
// added lists the groups that are about to get cases.
func (p *Problem) UnboundSections(added ...string) []string {
	if p.Format == nil {
		return nil
	}
	groups := slices.Concat(p.groupFolders(), added, p.scoredGroups())
	slices.Sort(groups)
	groups = slices.Compact(groups)
	var sentences []string
	for _, section := range without(p.Format.Groups(), groups) {
		sentences = append(sentences, fmt.Sprintf("[%s] in format.txt binds no case, as there is none in hidden/%[1]s/; %s", section, suggest.Remedy(section, groups)))
	}
	return sentences
}

// GroupsWithoutBounds lists the groups in [groups] that no section of format.txt narrows. It is empty if the validator
// is known to ask for the group, since that may narrow any of them.
func (p *Problem) GroupsWithoutBounds() []string {
	switch {
	case p.usageOf("validator", p.Own.Validator).AsksGroup:
		return nil
	case p.Format == nil:
		return p.scoredGroups()
	}
	return without(p.scoredGroups(), p.Format.Groups())
}

// GroupNames lists the groups in [groups], and then the other folders under hidden/.
func (p *Problem) GroupNames() []string {
	scored := p.scoredGroups()
	return append(scored, without(p.groupFolders(), scored)...)
}

func (p *Problem) scoredGroups() []string {
	names := make([]string, len(p.Groups))
	for i, group := range p.Groups {
		names[i] = group.Name
	}
	return names
}

func (p *Problem) groupFolders() []string {
	folders := map[string]bool{}
	for _, c := range p.Cases {
		folders[c.Group] = true
	}
	delete(folders, "")
	return slices.SortedFunc(maps.Keys(folders), casefile.CompareNatural)
}

// without returns the names that are not among others, in their order.
func without(names, others []string) []string {
	isOther := make(map[string]bool, len(others))
	for _, other := range others {
		isOther[other] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return isOther[name] })
}

func firstFew(sentences []string) []string {
	if len(sentences) <= maxGroupsNamed {
		return sentences
	}
	return append(sentences[:maxGroupsNamed], fmt.Sprintf("and %d more like that; `judge verify --json` lists them all", len(sentences)-maxGroupsNamed))
}
