package add

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/archive"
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
	hidden  *workspace.HiddenFiles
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
	s.hidden = s.problem.Stored.HiddenFiles()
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
	if err := s.assignNames(candidates); err != nil {
		return nil, err
	}
	s.warnOfSections(candidates)
	return candidates, nil
}

// warnOfSections warns if a case goes to a group that format.txt may have a misspelled section for.
func (s *sourceReader) warnOfSections(candidates []candidate) {
	if s.problem.Format == nil {
		return
	}
	var unchecked bool // some case goes to a group that has no section
	var groups []string
	for _, c := range candidates {
		if group := casefile.GroupOf(c.Name); group != "" {
			groups, unchecked = append(groups, group), unchecked || !slices.Contains(s.problem.Format.Groups(), group)
		}
	}
	if unchecked {
		s.problem.Harness.WarnAll(s.problem.UnboundSections(groups...))
	}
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
			candidates = append(candidates, candidate{Entry: entry, origin: c.Input, hidden: c.Hidden, existing: true})
		}
	}
	return candidates, nil
}

func (s *sourceReader) readOne(source casefile.Data) ([]candidate, error) {
	if source.IsStream() {
		return []candidate{{Entry: casefile.Entry{Input: source}, origin: "stdin", hidden: s.hidden.Has(source.Path)}}, nil
	}
	if info, err := os.Stat(source.Path); err != nil || info.IsDir() || archive.IsZip(source.Path) {
		return s.readFolder(source.Path)
	}
	if archive.IsUnsupported(source.Path) {
		return nil, fmt.Errorf("%s is an archive, but not a zip; unpack it and give the folder", source.Path)
	}
	answer, err := casefile.AnswerBeside(source.Path)
	entry := casefile.Entry{Name: casefile.NameOf(source.Path), Input: source, Answer: casefile.File(answer)}
	return []candidate{{Entry: entry, origin: source.Path, hidden: s.hidden.Has(source.Path) || s.hidden.Has(answer)}}, err
}

func (s *sourceReader) readFolder(source string) ([]candidate, error) {
	folder, err := archive.Open(source)
	if err != nil {
		return nil, err
	}
	s.folders = append(s.folders, folder)
	set, err := s.problem.Stored.FindCases(folder.Dir)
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
	hidden := casefile.IsHiddenFolder(name) || folder.Dir == source && s.hidden.Has(source)
	isGroup := slices.ContainsFunc(s.problem.Groups, func(g verdict.Group) bool { return g.Name == name })
	prefix := ""
	if (hidden || s.request.Hidden) && s.request.Name == "" && isGroup {
		prefix = name
	}
	var candidates []candidate
	for _, c := range set.Cases {
		entry := casefile.Entry{Name: path.Join(prefix, c.Name), Input: casefile.File(c.Input), Answer: casefile.File(c.Answer)}
		candidates = append(candidates, candidate{Entry: entry, origin: origin(c.Input), hidden: hidden || c.Hidden})
	}
	return candidates, nil
}

// withoutAnswerFiles drops the expected files that a pattern such as tests/* names beside their inputs.
func withoutAnswerFiles(sources []casefile.Data) ([]casefile.Data, error) {
	caseOf := func(file string) string { return filepath.Join(filepath.Dir(file), casefile.NameOf(file)) }
	isAnswer := func(source casefile.Data) bool { return casefile.IsAnswer(source.Path) && !source.IsStream() }
	inputs := slices.DeleteFunc(slices.Clone(sources), isAnswer)
	named := map[string]bool{}
	for _, input := range inputs {
		named[caseOf(input.Path)] = true
	}
	for _, source := range sources {
		if isAnswer(source) && !named[caseOf(source.Path)] {
			return nil, fmt.Errorf("%s is named as an expected output; give its input too, or pass it on stdin if it is an input", source.Path)
		}
	}
	return inputs, nil
}
