package grade

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/queue"
)

const (
	// maxSpeedRatio is how much slower than the fastest a worker may be. Two runs of the probe on one machine differ by less.
	maxSpeedRatio = 1.25
	maxNamed      = 8
)

// A machineSet has what is known of some workers, each fact once.
type machineSet map[machineFact]struct{}

// A machineFact is a worker, and one of its languages or none.
type machineFact struct {
	name, judge, isolation string
	probe                  time.Duration
	language               string
	toolchain              harness.Toolchain
}

func (s machineSet) add(m queue.Machine) {
	fact := machineFact{name: m.Name, judge: m.Judge, isolation: m.Isolation, probe: m.Probe}
	for fact.language, fact.toolchain = range m.Toolchains {
		s[fact] = struct{}{}
	}
}

// differences returns a warning for each way in which the workers differ from each other, or from the grader's own table.
func (s machineSet) differences(own *language.Table) []string {
	facts := slices.Collect(maps.Keys(s))
	warnings := []string{
		differenceIn("the judge's version", facts, func(f machineFact) string { return f.judge }),
		differenceIn("isolation", facts, func(f machineFact) string { return f.isolation }),
		differenceInSpeed(facts),
	}
	byLanguage := groupBy(facts, func(f machineFact) string { return f.language })
	for _, name := range slices.Sorted(maps.Keys(byLanguage)) {
		warnings = append(warnings,
			differenceIn("the toolchain for "+name, byLanguage[name], func(f machineFact) string { return f.toolchain.Version }),
			differenceFromTable(name, own.Settings(name), byLanguage[name]))
	}
	return slices.DeleteFunc(warnings, func(warning string) bool { return warning == "" })
}

func differenceIn(what string, facts []machineFact, value func(machineFact) string) string {
	groups := groupBy(facts, value)
	if len(groups) < 2 {
		return ""
	}
	return "workers differ in " + what + ", so marks may depend on who judged:" + listGroups(groups)
}

func differenceFromTable(name, own string, facts []machineFact) string {
	groups := groupBy(facts, func(f machineFact) string { return f.toolchain.Settings })
	delete(groups, own)
	if len(groups) == 0 {
		return ""
	}
	return fmt.Sprintf("some workers judge %s by other settings than this workspace, so marks may depend on who judged; "+
		"give them its languages.toml with --languages:%s\n  this workspace: %s", name, listGroups(groups), own)
}

func differenceInSpeed(facts []machineFact) string {
	if len(facts) == 0 {
		return ""
	}
	fastest := slices.MinFunc(facts, func(a, b machineFact) int { return cmp.Or(cmp.Compare(a.probe, b.probe), cmp.Compare(a.name, b.name)) })
	ratio := func(f machineFact) float64 { return float64(f.probe) / float64(fastest.probe) }
	slow := slices.DeleteFunc(slices.Clone(facts), func(f machineFact) bool { return !(ratio(f) > maxSpeedRatio) })
	if len(slow) == 0 {
		return ""
	}
	return "workers differ in speed, so marks may depend on who judged:" +
		listGroups(groupBy(slow, func(f machineFact) string {
			return fmt.Sprintf("takes %.1f times as long as %s", ratio(f), fastest.name)
		}))
}

func groupBy(facts []machineFact, key func(machineFact) string) map[string][]machineFact {
	groups := map[string][]machineFact{}
	for _, fact := range facts {
		groups[key(fact)] = append(groups[key(fact)], fact)
	}
	return groups
}

// listGroups gives each group a line, which names its workers.
func listGroups(groups map[string][]machineFact) string {
	var lines []string
	for key, facts := range groups {
		var names []string
		for _, fact := range facts {
			names = append(names, fact.name)
		}
		slices.Sort(names)
		lines = append(lines, "\n  "+text.Escape(text.ListFew(slices.Compact(names), maxNamed)+": "+key))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}
