package importer

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/command/importer/pack"
	"cpjudge/judge/internal/problem/casefile"
)

// libraryChecker describes a problem whose cases are generated, and always need its checker.
const libraryChecker = "info.toml"

// foreignFormat says whose package a file describes, if the judge does not read that format. Otherwise it returns "".
func foreignFormat(file string) string {
	const unknown = "another judge's problem"
	return map[string]string{
		libraryChecker: "a Library Checker problem",
		"task.yaml":    "a CMS task",
		"init.yml":     "a DMOJ problem",
		"problem.conf": "a UOJ problem",
		"PROBLEM":      "a Rime problem",
		"config.yaml":  unknown, "config.yml": unknown, "problem.json": unknown, "problem.cfg": unknown,
	}[path.Base(file)]
}

// checkUseful refuses a folder that was read for its cases alone, if they would not make the problem that it holds.
// Where they may, it notes what else in the folder bears on the verdicts.
func checkUseful(plan *pack.Plan) error {
	rest := slices.DeleteFunc(plan.Files("."), func(file string) bool { return plan.IsUsed(file) || isDocument(file) })
	descriptor := firstOf(rest, func(file string) bool { return foreignFormat(file) != "" })
	checker := firstOf(rest, regexp.MustCompile(`(?i)(^|/)(check|checker|\w*chk|spj|interactor|grader|manager)(\.\w+)?$`).MatchString)
	unanswered := slices.DeleteFunc(slices.Clone(plan.Cases), func(c casefile.Entry) bool { return !c.Answer.Missing() })
	complete := len(plan.Cases) > 0 && len(unanswered) == 0 && checker == ""
	switch {
	case descriptor != "" && (!complete || path.Base(descriptor) == libraryChecker):
		return fmt.Errorf("%s marks it as %s, and the judge reads only Kattis and Polygon packages; "+
			"make the cases with its own tools, import a folder that holds only those, and set the limits and any checker in problem.toml",
			descriptor, foreignFormat(descriptor))
	case len(plan.Cases) == 0:
		return errors.New("it has no problem.yaml, no problem.xml, and no cases such as 1.in and 1.out; give the folder that holds one of these")
	case len(unanswered) == len(plan.Cases) && len(rest) > 0:
		return fmt.Errorf("it has no problem.yaml or problem.xml, and is no folder of cases either: no input has an answer, and %s belongs to no case; "+
			"name the answers as in 1.in and 1.out, or give a folder that holds only the inputs", rest[0])
	case descriptor != "":
		plan.Note("%s marks it as %s, but is not read; set its limits, checking rules and groups in problem.toml", descriptor, foreignFormat(descriptor))
	case checker != "":
		plan.Note("%s is not used, so a right output that differs from the answer gets WA; to use it, name it in problem.toml", checker)
	}
	return nil
}

// isDocument reports whether a file is only for people to read.
func isDocument(file string) bool {
	name := strings.ToLower(path.Base(file))
	return slices.Contains([]string{".md", ".pdf"}, path.Ext(name)) || strings.HasPrefix(name, "readme") || strings.HasPrefix(name, "license")
}

// firstOf returns the first file that passes the test, or "".
func firstOf(files []string, test func(string) bool) string {
	if i := slices.IndexFunc(files, test); i >= 0 {
		return files[i]
	}
	return ""
}
