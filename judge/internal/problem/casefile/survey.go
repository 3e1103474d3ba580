package casefile

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
)

// A surveyor compares a folder with a plan, and collects the change that would make them match.
type surveyor struct {
	Planned
	ledger ledger
	stored map[string]bool     // the files in the folder; one in another letter case is not the same file
	byCase map[string][]string // the same files, by the name of their case in lower case
	needed change
}

// survey returns what Compare does, and the change that Store is to make. The folder must be locked.
func (p Planned) survey() ([]Status, change, error) {
	s, err := newSurveyor(p)
	if err != nil {
		return nil, change{}, err
	}
	gone := maps.Clone(s.ledger)
	for _, entry := range p.Cases {
		delete(gone, entry.Name)
	}
	// The old cases go first, since a new one may take a name that one of them gives up.
	former, err := s.surveyFormer(slices.SortedFunc(maps.Keys(gone), CompareNatural))
	if err != nil {
		return nil, change{}, err
	}
	statuses, next := make([]Status, len(p.Cases)), ledger{}
	for i, entry := range p.Cases {
		wanted, err := s.digestsOf(entry)
		if err == nil {
			statuses[i], err = s.surveyPlanned(entry, wanted)
		}
		if err != nil {
			return nil, change{}, err
		}
		next[entry.Name] = []digests{wanted}
	}
	if !maps.EqualFunc(s.ledger, next, slices.Equal) {
		s.needed.write[ledgerFile] = Bytes(next.encode())
	}
	return append(statuses, former...), s.needed, nil
}

func newSurveyor(p Planned) (*surveyor, error) {
	s := &surveyor{Planned: p, stored: map[string]bool{}, byCase: map[string][]string{}, needed: change{write: map[string]Data{}}}
	if !exists(p.Dir) {
		return s, nil
	}
	files, err := listFiles(p.Dir)
	if err != nil {
		return nil, err
	}
	namer := newNamer(files)
	for _, file := range files {
		name, _ := namer.classify(file)
		s.stored[file], s.byCase[strings.ToLower(name)] = true, append(s.byCase[strings.ToLower(name)], file)
	}
	s.ledger, err = readLedger(p.Dir)
	return s, err
}

// surveyFormer looks at the cases that are in the ledger, but not in the plan.
func (s *surveyor) surveyFormer(names []string) ([]Status, error) {
	var statuses []Status
	for _, name := range names {
		stored, err := s.storedDigests(name)
		switch {
		case err != nil:
			return nil, err
		case stored == digests{noFile, noFile}:
		case !s.ledger.made(name, stored) || s.hasOtherFiles(name) || s.isBehindLink(name):
			statuses = append(statuses, Status{Name: name, State: Disowned})
		default:
			statuses = append(statuses, Status{Name: name, State: Leftover})
			for _, file := range caseFiles(name) {
				s.remove(file)
			}
		}
	}
	return statuses, nil
}

func (s *surveyor) surveyPlanned(entry Entry, wanted digests) (Status, error) {
	status, files := Status{Name: entry.Name}, caseFiles(entry.Name)
	if err := checkPlannedName(entry.Name); err != nil {
		return status, err
	}
	stored, err := s.storedDigests(entry.Name)
	switch {
	case err != nil:
		return status, err
	case s.hasOtherFiles(entry.Name):
		status.State = Foreign
	case stored == wanted:
		status.State = Current
	case stored.within(wanted):
		status.State = Missing
	case s.ledger[entry.Name] == nil:
		status.State = Foreign
	case !s.ledger.made(entry.Name, stored):
		status.State = Edited
	case stored[0] == wanted[0]:
		status.State, status.StoredAnswer = Outdated, s.file(files[1])
	default:
		status.State = Outdated
	}
	for i, data := range []Data{entry.Input, entry.Answer} {
		if data.Missing() {
			s.remove(files[i])
		} else if stored[i] != wanted[i] {
			s.needed.write[files[i]] = data
		}
	}
	return status, nil
}

// caseFiles returns the input and the answer that a plan writes for a case.
func caseFiles(name string) [2]string { return [2]string{name + ".in", name + ".out"} }

// file returns a file of the folder, which is missing if there is none or it is to be removed.
func (s *surveyor) file(file string) Data {
	if !s.stored[file] {
		return Data{}
	}
	return File(filepath.Join(s.Dir, filepath.FromSlash(file)))
}

func (s *surveyor) remove(file string) {
	if s.stored[file] {
		s.needed.remove = append(s.needed.remove, filepath.FromSlash(file))
		delete(s.stored, file)
	}
}

func (s *surveyor) storedDigests(name string) (digests, error) {
	files := caseFiles(name)
	return s.digestsOf(Entry{Input: s.file(files[0]), Answer: s.file(files[1])})
}

func (s *surveyor) digestsOf(entry Entry) (d digests, err error) {
	d = digests{noFile, noFile}
	for i, data := range []Data{entry.Input, entry.Answer} {
		if err == nil && !data.Missing() {
			d[i], err = data.Digest(s.Verbatim)
		}
	}
	return d, err
}

// hasOtherFiles reports whether a case has a file that no plan would write, as a.ans or A.in is for the case a.
func (s *surveyor) hasOtherFiles(name string) bool {
	own := caseFiles(name)
	return slices.ContainsFunc(s.byCase[strings.ToLower(name)], func(file string) bool {
		return s.stored[file] && !slices.Contains(own[:], file)
	})
}

// isBehindLink reports whether a link leads a case's folder out of PlanFolder, which may itself be a link.
func (s *surveyor) isBehindLink(name string) bool {
	folder := filepath.Join(s.Dir, filepath.FromSlash(path.Dir(name)))
	return !fspath.Within(fspath.Resolve(folder), fspath.Resolve(filepath.Join(s.Dir, PlanFolder)))
}
