package importer

import (
	"errors"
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

// readPlain plans a problem that is only cases.
func readPlain(plan *pack.Problem) error {
	files := plan.Files(".")
	for _, file := range files {
		if dir := path.Dir(file); polygon.Holds(plan.Tree, dir) || kattis.Holds(plan.Tree, dir) {
			return fmt.Errorf("it has a package inside, in %s; import that folder, and each other problem's in turn", dir)
		}
	}
	set, err := casefile.Among(plan.Root(), files)
	if err != nil {
		return err
	}
	if len(set.Cases) == 0 {
		return errors.New("it has no problem.yaml, no problem.xml, and no cases such as 1.in and 1.out; give the folder that holds one of these")
	}
	plan.Format = "a folder of cases"
	inPackage := func(file string) string {
		relative, _ := filepath.Rel(plan.Root(), file) // "" for a missing answer
		return filepath.ToSlash(relative)
	}
	wrapper, folder := wrapperOf(set.Cases), ""
	if casefile.IsHiddenFolder(filepath.Base(plan.Root())) {
		folder = "hidden/"
	}
	for _, c := range set.Cases {
		plan.AddCase(folder+strings.TrimPrefix(c.Name, wrapper), inPackage(c.Input), inPackage(c.Answer))
	}
	plan.Note("cases alone give no limits or checking rules, so problem.toml has the defaults")
	return nil
}

// wrapperOf returns the folders that all the cases are in, up to one that says what kind they are.
func wrapperOf(cases []casefile.Case) string {
	wrapper := ""
	for {
		folder, _, nested := strings.Cut(strings.TrimPrefix(cases[0].Name, wrapper), "/")
		outside := func(c casefile.Case) bool { return !strings.HasPrefix(c.Name, wrapper+folder+"/") }
		if !nested || casefile.IsHiddenFolder(folder) || strings.HasPrefix(folder, "sample") || slices.ContainsFunc(cases, outside) {
			return wrapper
		}
		wrapper += folder + "/"
	}
}
