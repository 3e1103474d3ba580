package add

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/problem/casefile"
)

// assignNames gives each candidate its full name. A case stays hidden if its input or its answer was.
func (s *sourceReader) assignNames(candidates []candidate) error {
	problem, request := s.problem, s.request
	if request.Name != "" {
		if err := casefile.CheckName(strings.TrimSuffix(request.Name, "/")); err != nil {
			return err
		}
	}
	// --name is the name of a single case, or else of the folder that the cases go in.
	namesFolder := request.Name == "" || len(candidates) > 1 || strings.HasSuffix(request.Name, "/")
	wantsAnswers := request.Name == "" && (request.Solve || !request.Answer.Missing())
	storedByInput := map[string]casefile.Case{}
	for _, c := range problem.Cases {
		storedByInput[canonical(c.Input)] = c
	}
	taken := casefile.Set{Cases: slices.Clone(problem.Cases), Orphans: problem.Orphans}
	mustHide := request.Hidden || s.hidden.Has(request.Answer.Path)

	for i := range candidates {
		c := &candidates[i]
		stored, isStored := storedByInput[canonical(c.Input.Path)]
		if isStored && wantsAnswers && (!mustHide || s.hidden.Has(stored.Input)) {
			// The user named one of the problem's own inputs, to have its answer written.
			c.Name, c.Answer, c.hidden, c.existing = stored.Name, request.Answer, stored.Hidden, true
			continue
		}
		name := strings.TrimSuffix(request.Name, ".in")
		if namesFolder {
			name = strings.TrimSuffix(request.Name, "/") + "/" + strings.TrimPrefix(c.Name, "sample/")
		}
		c.Name = fullName(name, mustHide || c.hidden || stored.Hidden)
		c.hidden, _ = casefile.HiddenGroup(c.Name)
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

// canonical returns the same path for a file however it was reached.
func canonical(file string) string {
	absolute, _ := filepath.Abs(file)
	return fspath.Resolve(absolute)
}
