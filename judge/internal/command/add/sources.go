package add

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
	"cpjudge/judge/internal/rules/verdict"
)

// sourceReader turns a request's sources into named candidates.
type sourceReader struct {
	problem *harness.Problem
	request Request
	folders []archive.Folder
}

func (s *sourceReader) close() {
	for _, folder := range s.folders {
		folder.Close()
	}
}

func (s *sourceReader) read() ([]candidate, error) {
	if len(s.request.Sources) == 0 {
		return s.casesToSolve()
	}
	sources, err := withoutAnswerFiles(s.request.Sources)
	if err != nil {
		return nil, err
	}
	var candidates []candidate
	for _, source := range sources {
		found, err := s.readOne(source)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, found...)
	}
	if !s.request.Answer.Missing() {
		if len(candidates) != 1 {
			return nil, fmt.Errorf("--answer goes with one input, not %d; put each answer beside its input, as x.in and x.out", len(candidates))
		}
		candidates[0].Answer = s.request.Answer
	}
	return candidates, assignNames(s.problem, s.request, candidates)
}

// casesToSolve returns the problem's own cases whose answers are to be written.
func (s *sourceReader) casesToSolve() ([]candidate, error) {
	switch {
	case !s.request.Solve || !s.request.Answer.Missing() || s.request.Name != "":
		return nil, errors.New("nothing to add; name an input file, a folder, a zip or - for stdin, or give --solve alone to write missing expected files")
	case len(s.problem.Cases) == 0:
		return nil, s.problem.Stored.NoCases()
	}
	var candidates []candidate
	for _, c := range s.problem.Cases {
		if (c.Answer == "" || s.request.Force) && (c.Hidden || !s.request.Hidden) {
			entry := casefile.Entry{Name: c.Name, Input: casefile.File(c.Input)}
			candidates = append(candidates, candidate{Entry: entry, origin: c.Input, existing: true})
		}
	}
	return candidates, nil
}

func (s *sourceReader) readOne(source casefile.Data) ([]candidate, error) {
	if source.Path == "" {
		return []candidate{{Entry: casefile.Entry{Input: source}, origin: "stdin"}}, nil
	}
	if info, err := os.Stat(source.Path); err != nil || info.IsDir() || archive.IsZip(source.Path) {
		return s.readFolder(source.Path)
	}
	if archive.IsUnsupported(source.Path) {
		return nil, fmt.Errorf("%s is an archive, but not a zip; unpack it and give the folder", source.Path)
	}
	answer, err := casefile.AnswerBeside(source.Path)
	entry := casefile.Entry{Name: casefile.NameOf(source.Path), Input: source, Answer: casefile.File(answer)}
	return []candidate{{Entry: entry, origin: source.Path, hidden: workspace.IsHidden(filepath.Dir(source.Path))}}, err
}

func (s *sourceReader) readFolder(source string) ([]candidate, error) {
	folder, err := archive.Open(source)
	if err != nil {
		return nil, err
	}
	s.folders = append(s.folders, folder)
	set, err := casefile.Find(folder.Dir)
	if err != nil {
		return nil, err
	}
	if len(set.Cases) == 0 {
		return nil, fmt.Errorf("no cases in %s; a case is a pair of files, such as 1.in and 1.out", source)
	}
	origin := func(file string) string {
		relative, _ := filepath.Rel(folder.Dir, file)
		return filepath.Join(source, relative)
	}
	for _, orphan := range set.Orphans {
		s.problem.Harness.Warn(origin(orphan) + " has no input file, so it is not added")
	}
	// A folder named hidden or secret holds hidden cases, and one named after a group holds that group's.
	name := filepath.Base(folder.Dir)
	hidden := casefile.IsHiddenFolder(name) || folder.Dir == source && workspace.IsHidden(source)
	isGroup := slices.ContainsFunc(s.problem.Groups, func(g verdict.Group) bool { return g.Name == name })
	prefix := ""
	if (hidden || s.request.Hidden) && s.request.Name == "" && isGroup {
		prefix = name
	}
	var candidates []candidate
	for _, c := range set.Cases {
		entry := casefile.Entry{Name: path.Join(prefix, c.Name), Input: casefile.File(c.Input), Answer: casefile.File(c.Answer)}
		candidates = append(candidates, candidate{Entry: entry, origin: origin(c.Input), hidden: hidden})
	}
	return candidates, nil
}

// withoutAnswerFiles drops the expected files that a pattern such as tests/* names beside their inputs.
func withoutAnswerFiles(sources []casefile.Data) ([]casefile.Data, error) {
	caseOf := func(file string) string { return filepath.Join(filepath.Dir(file), casefile.NameOf(file)) }
	inputs := slices.DeleteFunc(slices.Clone(sources), func(source casefile.Data) bool { return casefile.IsAnswer(source.Path) })
	named := map[string]bool{}
	for _, input := range inputs {
		named[caseOf(input.Path)] = true
	}
	for _, source := range sources {
		if casefile.IsAnswer(source.Path) && !named[caseOf(source.Path)] {
			return nil, fmt.Errorf("%s is named as an expected output; give its input too, or pass it on stdin if it is an input", source.Path)
		}
	}
	return inputs, nil
}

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
	storedByInput := map[string]casefile.Case{}
	for _, c := range problem.Cases {
		storedByInput[canonical(c.Input)] = c
	}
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

// canonical returns the same path for a file however it was reached.
func canonical(file string) string {
	absolute, _ := filepath.Abs(file)
	return fspath.Resolve(absolute)
}
