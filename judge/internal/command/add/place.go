package add

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
)

// place gives each candidate its full name. A case that was hidden where it came from stays hidden.
func place(problem *harness.Problem, request Request, candidates []candidate) error {
	if request.Name != "" {
		if err := casefile.CheckName(strings.TrimSuffix(request.Name, "/")); err != nil {
			return err
		}
	}
	namesFolder := request.Name == "" || len(candidates) > 1 || strings.HasSuffix(request.Name, "/")
	wantsAnswers := request.Name == "" && (request.Solve || !request.Answer.Missing())
	owned := byInput(problem.Cases)
	taken := casefile.Set{Cases: slices.Clone(problem.Cases), Orphans: problem.Orphans}

	for i := range candidates {
		c := &candidates[i]
		own, isOwn := owned[canonical(c.Input.Path)]
		if isOwn && wantsAnswers && (own.Hidden || !request.Hidden) {
			// The user named one of the problem's own inputs, to have its answer written.
			c.Name, c.Answer, c.existing = own.Name, request.Answer, true
			continue
		}
		wasHidden, _ := casefile.Place(c.Name)
		name := strings.TrimSuffix(request.Name, ".in")
		if namesFolder {
			name = strings.TrimSuffix(request.Name, "/") + "/" + strings.TrimPrefix(c.Name, "sample/")
		}
		c.Name = fullName(name, request.Hidden || c.hidden || wasHidden || own.Hidden)
		if strings.HasSuffix(c.Name, "/") { // a stream has no name of its own
			c.Name = taken.FreeName(c.Name)
		}
		taken.Cases = append(taken.Cases, casefile.Case{Name: c.Name})
	}
	return nil
}

// fullName puts name under sample/ or hidden/, in place of any such folder that it has.
func fullName(name string, hidden bool) string {
	dir, base := path.Split(strings.TrimPrefix(name, "sample/"))
	folders := strings.FieldsFunc(dir, func(r rune) bool { return r == '/' })
	top := "sample"
	if hidden || slices.ContainsFunc(folders, casefile.IsHiddenFolder) {
		top = "hidden"
	}
	return path.Join(top, path.Join(slices.DeleteFunc(folders, casefile.IsHiddenFolder)...)) + "/" + base
}

func byInput(cases []casefile.Case) map[string]casefile.Case {
	index := make(map[string]casefile.Case, len(cases))
	for _, c := range cases {
		index[canonical(c.Input)] = c
	}
	return index
}

// canonical is the one spelling of a file's path, whichever links lead to it.
func canonical(file string) string {
	absolute, _ := filepath.Abs(file)
	return fspath.Resolve(absolute)
}
