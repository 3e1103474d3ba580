package importer

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/command/importer/kattis"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/command/importer/polygon"
	"cpjudge/judge/internal/problem/casefile"
)

// read recognises the format of the package in dir, and makes the plan of the problem from it.
func read(dir string, languages *language.Table) (*pack.Plan, error) {
	tree, err := pack.List(dir)
	if err != nil {
		return nil, err
	}
	plan := pack.NewPlan(tree, languages)
	switch {
	case polygon.IsPackage(tree, "."):
		err = polygon.Read(plan)
	case kattis.IsPackage(tree, "."):
		err = kattis.Read(plan)
	default:
		err = readPlain(plan)
	}
	plan.Title = title.Line(plan.Title)
	return plan, err
}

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
	if len(set.Cases) == 0 {
		return errors.New("it has no problem.yaml, no problem.xml, and no cases such as 1.in and 1.out; give the folder that holds one of these")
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
	return nil
}

// commonFolders returns the leading folders that the names of all the cases share, such as "export/tests/".
// It stops before a folder like "hidden" or "samples", whose name has a meaning and must stay.
func commonFolders(cases []casefile.Case) string {
	common := ""
	for {
		folder, _, nested := strings.Cut(strings.TrimPrefix(cases[0].Name, common), "/")
		outside := func(c casefile.Case) bool { return !strings.HasPrefix(c.Name, common+folder+"/") }
		if !nested || casefile.IsHiddenFolder(folder) || strings.HasPrefix(folder, "sample") || slices.ContainsFunc(cases, outside) {
			return common
		}
		common += folder + "/"
	}
}
