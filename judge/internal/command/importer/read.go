package importer

import (
	"cpjudge/judge/internal/base/title"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/command/importer/kattis"
	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/command/importer/polygon"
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
		err = readPlain(plan, dir)
	}
	plan.Title = title.Line(plan.Title)
	return plan, err
}
