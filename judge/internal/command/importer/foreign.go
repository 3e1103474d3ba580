package importer

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/casefile"
)

// libraryCheckerFile describes a problem whose cases are generated, and always need its checker.
const libraryCheckerFile = "info.toml"

// foreignFormats returns the formats that the judge does not read, by the name of a file that marks each.
func foreignFormats() map[string]string {
	return map[string]string{
		libraryCheckerFile: "a Library Checker problem",
		"task.yaml":        "a CMS task",
		"init.yml":         "a DMOJ problem",
		"problem.conf":     "a UOJ problem",
		"TESTSET":          "a Rime problem",
	}
}

// checkRestOfFolder looks at the files of a plain folder that belong to no case. It refuses another judge's package
// whose cases are of no use on their own, and a folder with no cases. Otherwise it notes what bears on the verdicts.
func checkRestOfFolder(plan *pack.Plan) error {
	rest := slices.DeleteFunc(plan.Files("."), plan.IsUsed)
	formats := foreignFormats()
	if i := slices.IndexFunc(rest, func(file string) bool { return formats[path.Base(file)] != "" }); i >= 0 {
		marker, format := rest[i], formats[path.Base(rest[i])]
		hasAnswers := slices.ContainsFunc(plan.Cases, func(c casefile.Entry) bool { return !c.Answer.Missing() })
		if !hasAnswers || path.Base(marker) == libraryCheckerFile {
			return fmt.Errorf("%s marks it as %s, and the judge reads only Kattis and Polygon packages; "+
				"make the cases with its own tools, import a folder that holds only those, and set the limits and any checker in problem.toml",
				marker, format)
		}
		plan.Note("%s marks it as %s, but is not read; set its limits, checking rules and groups in problem.toml", marker, format)
	}
	if len(plan.Cases) == 0 {
		return errors.New("it has no problem.yaml, no problem.xml, and no cases such as 1.in and 1.out; give the folder that holds one of these")
	}
	checker := regexp.MustCompile(`(?i)(^|/)(check|checker|\w*chk|spj|interactor|grader|manager)(\.\w+)?$`)
	if i := slices.IndexFunc(rest, checker.MatchString); i >= 0 {
		plan.Note("%s is not used, so a right output that differs from the answer gets WA; to use it, name it in problem.toml", rest[i])
	}
	return nil
}
