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

// assignNames gives each candidate its full name. A case that was hidden where it came from stays hidden.
func assignNames(problem *harness.Problem, request Request, candidates []candidate) error {
	if request.Name != "" {
		if err := casefile.CheckName(strings.TrimSuffix(request.Name, "/")); err != nil {
			return err
		}
	}
	// --name is the name of a single case, or else of the folder that the cases go in.
	namesFolder := request.Name == "" || len(candidates) > 1 || strings.HasSuffix(request.Name, "/")
	wantsAnswers := request.Name == "" && (request.Solve || !request.Answer.Missing())
	storedByInput := byInput(problem.Cases)
	taken := casefile.Set{Cases: slices.Clone(problem.Cases), Orphans: problem.Orphans}

	for i := range candidates {
		c := &candidates[i]
		stored, isStored := storedByInput[canonical(c.Input.Path)]
		if isStored && wantsAnswers && (stored.Hidden || !request.Hidden) {
			// The user named one of the problem's own inputs, to have its answer written.
			c.Name, c.Answer, c.existing = stored.Name, request.Answer, true
			continue
		}
		wasHidden, _ := casefile.HiddenGroup(c.Name)
		name := strings.TrimSuffix(request.Name, ".in")
		if namesFolder {
			name = strings.TrimSuffix(request.Name, "/") + "/" + strings.TrimPrefix(c.Name, "sample/")
		}
		c.Name = fullName(name, request.Hidden || c.hidden || wasHidden || stored.Hidden)
		if strings.HasSuffix(c.Name, "/") { // a stream has no name of its own
			c.Name = taken.FreeName(c.Name)
		}
		taken.Cases = append(taken.Cases, casefile.Case{Name: c.Name})
	}
	return nil
}

// fullName puts name under sample/ or hidden/, and drops any such folder that it had: secret/big/1 becomes hidden/big/1.
func fullName(name string, hidden bool) string {
	dir, base := path.Split(strings.TrimPrefix(name, "sample/"))
	folders := strings.FieldsFunc(dir, func(r rune) bool { return r == '/' })
	top := "sample"
	if hidden || slices.ContainsFunc(folders, casefile.IsHiddenFolder) {
		top = "hidden"
	}
	return path.Join(top, path.Join(slices.DeleteFunc(folders, casefile.IsHiddenFolder)...)) + "/" + base
}

// byInput indexes cases by the canonical path of their input file.
func byInput(cases []casefile.Case) map[string]casefile.Case {
	index := make(map[string]casefile.Case, len(cases))
	for _, c := range cases {
		index[canonical(c.Input)] = c
	}
	return index
}

// canonical returns the same path for a file however it was reached.
func canonical(file string) string {
	absolute, _ := filepath.Abs(file)
	return fspath.Resolve(absolute)
}
