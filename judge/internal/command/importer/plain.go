package importer

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/importer/kattis"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/command/importer/polygon"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// readPlain fills in the plan from a folder that holds only cases, with no package description.
// dir is the plan's Root as the user wrote it.
func readPlain(plan *pack.Plan, dir string) error {
	for _, file := range plan.Files(".") {
		if inner := path.Dir(file); polygon.IsPackage(plan.Tree, inner) || kattis.IsPackage(plan.Tree, inner) {
			return fmt.Errorf("it has a package inside, in %s; import that folder, and each other problem's in turn", inner)
		}
	}
	var source workspace.Problem
	set, err := source.FindCases(plan.Root)
	if err != nil {
		return err
	}
	if source.HiddenFiles().Has(dir) {
		set.Hide(func(casefile.Case) bool { return true })
	}
	plan.Format = "a folder of cases"
	inPackage := func(file string) string {
		relative, _ := filepath.Rel(plan.Root, file) // "" for a missing answer
		return filepath.ToSlash(relative)
	}
	set.Cases = slices.DeleteFunc(set.Cases, func(c casefile.Case) bool { return !plan.IsFile(inPackage(c.Input)) }) // as in __pycache__/
	for i, name := range importedNames(set.Cases) {
		plan.AddCase(name, inPackage(set.Cases[i].Input), inPackage(set.Cases[i].Answer))
	}
	plan.Note("cases alone give no limits or checking rules, so problem.toml has the defaults")
	return checkRestOfFolder(plan)
}

// importedNames returns the name of each case in the new problem. A case that is hidden though its name does not
// say so, such as a link into hidden/, moves there, since its copy would be visible anywhere else.
func importedNames(cases []casefile.Case) []string {
	common := commonFolders(cases)
	names, taken := make([]string, len(cases)), map[string]bool{}
	for i, c := range cases {
		names[i] = strings.TrimPrefix(c.Name, common)
		taken[names[i]] = true
	}
	for i, c := range cases {
		if saysHidden, _ := casefile.HiddenGroup(names[i]); c.Hidden && !saysHidden {
			names[i] = pack.UnusedName("hidden/"+names[i], func(name string) bool { return taken[name] })
			taken[names[i]] = true
		}
	}
	return names
}

// commonFolders returns the leading folders that the names of all the cases share, such as "export/tests/".
// It stops before a folder like "hidden" or "samples", whose name has a meaning and must stay.
func commonFolders(cases []casefile.Case) string {
	common := ""
	for len(cases) > 0 {
		folder, _, nested := strings.Cut(strings.TrimPrefix(cases[0].Name, common), "/")
		outside := func(c casefile.Case) bool { return !strings.HasPrefix(c.Name, common+folder+"/") }
		if !nested || casefile.IsHiddenFolder(folder) || strings.HasPrefix(folder, "sample") || slices.ContainsFunc(cases, outside) {
			break
		}
		common += folder + "/"
	}
	return common
}
