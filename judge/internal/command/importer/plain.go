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
)

// readPlain fills in the plan from a folder that holds only cases, with no package description.
func readPlain(plan *pack.Plan) error {
	files := plan.Files(".")
	for _, file := range files {
		if dir := path.Dir(file); polygon.IsPackage(plan.Tree, dir) || kattis.IsPackage(plan.Tree, dir) {
			return fmt.Errorf("it has a package inside, in %s; import that folder, and each other problem's in turn", dir)
		}
	}
	set, err := casefile.Among(plan.Root, files)
	if err != nil {
		return err
	}
	plan.Format = "a folder of cases"
	inPackage := func(file string) string {
		relative, _ := filepath.Rel(plan.Root, file) // "" for a missing answer
		return filepath.ToSlash(relative)
	}
	common, folder := commonFolders(set.Cases), ""
	if casefile.IsHiddenFolder(filepath.Base(plan.Root)) {
		folder = "hidden/"
	}
	for _, c := range set.Cases {
		plan.AddCase(folder+strings.TrimPrefix(c.Name, common), inPackage(c.Input), inPackage(c.Answer))
	}
	plan.Note("cases alone give no limits or checking rules, so problem.toml has the defaults")
	return checkUseful(plan)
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
