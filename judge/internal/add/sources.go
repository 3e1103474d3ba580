package add

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/archive"
	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/harness"
	"cpjudge/judge/internal/verdict"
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
		return s.unanswered()
	}
	var candidates []candidate
	for _, source := range s.request.Sources {
		found, err := s.readOne(source)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, found...)
	}
	candidates = withoutAnswerFiles(candidates)
	if !s.request.Answer.Missing() {
		if len(candidates) != 1 {
			return nil, fmt.Errorf("--answer goes with one input, not %d; put each answer beside its input, as x.in and x.out", len(candidates))
		}
		candidates[0].Answer = s.request.Answer
	}
	for i := range candidates {
		if err := s.place(&candidates[i], len(candidates) == 1); err != nil {
			return nil, err
		}
	}
	return candidates, nil
}

// unanswered returns the problem's own cases whose answers are to be written.
func (s *sourceReader) unanswered() ([]candidate, error) {
	switch {
	case !s.request.Solve || !s.request.Answer.Missing() || s.request.Name != "":
		return nil, errors.New("nothing to add; name an input file, a folder, a zip or - for stdin, or give --solve alone to write missing expected files")
	case len(s.problem.Cases) == 0:
		return nil, s.problem.NoCases()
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
	answer, err := casefile.AnswerBeside(source.Path)
	entry := casefile.Entry{Name: casefile.NameOf(source.Path), Input: source, Answer: casefile.File(answer)}
	return []candidate{{Entry: entry, origin: source.Path}}, err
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
		s.problem.Warn(origin(orphan) + " has no input file, so it is not added")
	}
	// The folder's own name counts when it says where its cases belong.
	prefix := filepath.Base(folder.Dir)
	isGroup := s.request.Hidden && slices.ContainsFunc(s.problem.Groups, func(g verdict.Group) bool { return g.Name == prefix })
	if !casefile.IsHiddenFolder(prefix) && (!isGroup || s.request.Name != "") {
		prefix = ""
	}
	var candidates []candidate
	for _, c := range set.Cases {
		entry := casefile.Entry{Name: path.Join(prefix, c.Name), Input: casefile.File(c.Input), Answer: casefile.File(c.Answer)}
		candidates = append(candidates, candidate{Entry: entry, origin: origin(c.Input)})
	}
	return candidates, nil
}

// withoutAnswerFiles drops the expected files that a pattern such as tests/* names beside their inputs.
func withoutAnswerFiles(candidates []candidate) []candidate {
	answers := map[string]bool{}
	for _, c := range candidates {
		answers[c.Answer.Path] = true
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		return c.Input.Path != "" && answers[filepath.Clean(c.Input.Path)]
	})
}

// place gives c its full name. A case that was hidden where it came from stays hidden.
func (s *sourceReader) place(c *candidate, only bool) error {
	hidden := s.request.Hidden
	given := strings.TrimSuffix(s.request.Name, ".in")
	if given != "" {
		if err := casefile.CheckName(given); err != nil {
			return err
		}
	}
	var parts []string
	for _, name := range []string{given, c.Name} {
		for i, part := range strings.Split(name, "/") {
			switch {
			case casefile.IsHiddenFolder(part) && !strings.HasSuffix("/"+name, "/"+part):
				hidden = true
			case i == 0 && part == "sample" && name != part:
			case name == given || given == "" || !only:
				parts = append(parts, part)
			}
		}
	}
	own, isOwn := s.problem.CaseOf(c.Input.Path)
	folder := "sample/"
	if hidden || own.Hidden {
		folder = "hidden/"
	}
	c.Name = folder + path.Join(parts...)
	switch {
	case c.Input.Path == "" && (given == "" || !only):
		c.Name = casefile.Set{Cases: s.problem.Cases, Orphans: s.problem.Orphans}.FreeName(strings.TrimSuffix(c.Name, "/") + "/")
	case isOwn && given == "" && (own.Hidden || !hidden) && (s.request.Solve || !s.request.Answer.Missing()):
		// The user named one of the problem's own inputs, to have its answer written.
		c.Name, c.Answer, c.existing = own.Name, s.request.Answer, true
	}
	return nil
}
