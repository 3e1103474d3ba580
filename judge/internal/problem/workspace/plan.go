package workspace

import (
	"fmt"
	"strconv"

	"cpjudge/judge/internal/problem/casefile"
)

// SeedPlaceholder stands for a case's seed in the arguments of PlanEntry.Run.
const SeedPlaceholder = "{seed}"

const maxPlannedCases = 1000

// PlanEntry is one [[plan]] of problem.toml.
type PlanEntry struct {
	Name  string // under casefile.PlanFolder, with slashes
	Count int
	Where string
	Max   bool
	// Run is a generator, by its path from the problem's folder, and then its arguments.
	Run []string
	// Default asks for the cases that a problem with no plan gets, in the folder Name.
	Default bool
}

// planEntryFile is a PlanEntry as written.
type planEntryFile struct {
	Name    string    `toml:"name"`
	Count   *int      `toml:"count"`
	Where   string    `toml:"where"`
	Max     bool      `toml:"max"`
	Run     *[]string `toml:"run"`
	Default bool      `toml:"default"`
}

// CaseNames returns the names of the cases of an entry that is not Default, such as hidden/small/random-1.
func (e PlanEntry) CaseNames() []string {
	stem := casefile.PlanFolder + "/" + e.Name
	if e.Count == 1 {
		return []string{stem}
	}
	names := make([]string, e.Count)
	for i := range names {
		names[i] = stem + "-" + strconv.Itoa(i+1)
	}
	return names
}

// PlanPlace returns the file and line of a key of the entry p.Plan[index], as in problem.toml:7.
func (p *Problem) PlanPlace(index int, key string) string {
	return fmt.Sprintf("%s:%d", p.Path(SettingsFile), p.lines.Of(planKey(index, key)...))
}

func planKey(index int, key string) []string { return []string{"plan", strconv.Itoa(index), key} }

// plan reads the [[plan]] entries.
func (r *settingsReader) plan(written []planEntryFile) []PlanEntry {
	var entries []PlanEntry
	cases := 0
	for i, file := range written {
		entry := PlanEntry{Name: file.Name, Count: 1, Where: file.Where, Max: file.Max, Default: file.Default}
		if file.Count != nil {
			entry.Count = *file.Count
		}
		if file.Run != nil {
			entry.Run = *file.Run
		}
		switch {
		case entry.Name == "":
			r.fail(planKey(i, "name"), `this entry of the plan needs a name, as in name = "small/random"`)
		case entry.Count < 1 || entry.Count > maxPlannedCases-cases:
			r.fail(planKey(i, "count"), "count must be at least 1, and a plan may have at most %d cases in all", maxPlannedCases)
		case casefile.CheckName(entry.Name) != nil || casefile.CheckName(entry.CaseNames()[entry.Count-1]) != nil:
			r.fail(planKey(i, "name"), "%.80q cannot name a case; use a short name like edge or small/random, with no part that starts with a dot", entry.Name)
		case file.Run != nil && (len(entry.Run) == 0 || entry.Run[0] == ""):
			r.fail(planKey(i, "run"), `run needs a generator and its arguments, as in run = ["tools/gen.cpp", "%s"]`, SeedPlaceholder)
		case entry.Run != nil && entry.Max:
			r.fail(planKey(i, "max"), "max asks format.txt for an input, and run asks a generator; remove one")
		case entry.Default && (entry.Run != nil || entry.Max || file.Count != nil):
			r.fail(planKey(i, "default"), "default chooses its own cases; put count, max and run in another entry")
		}
		if r.err != nil {
			return nil
		}
		cases += entry.Count
		entries = append(entries, entry)
	}
	return entries
}
