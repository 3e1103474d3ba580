package roster

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/rules/verdict"
)

// Candidates returns the programs to judge on the samples of the problem with this index. A problem that has its file
// gets them too, since a program that passes its samples may be an earlier try at it.
func (s *Student) Candidates(problem int) []*Program {
	programs := slices.Clone(s.Matches[problem].candidates)
	for _, match := range s.Matches {
		programs = append(programs, filter(match.candidates, func(p *Program) bool { return !p.isForOne && !slices.Contains(programs, p) })...)
	}
	return programs
}

// Settle finishes the student's matches. onSamples returns a candidate's verdict on a problem's samples, or "" if the
// problem has none.
func (s *Student) Settle(onSamples func(program *Program, problem int) verdict.Verdict) {
	passing, passed := make([][]*Program, len(s.Matches)), map[*Program]int{}
	for i := range s.Matches {
		for _, p := range s.Candidates(i) {
			if onSamples(p, i) == verdict.AC {
				passing[i] = append(passing[i], p)
				passed[p]++
			}
		}
	}
	// A program is accounted for if it is the only one to pass a problem that needs one, and passes no other.
	accounted := map[*Program]bool{}
	for i, match := range s.Matches {
		passing[i] = filter(passing[i], func(p *Program) bool {
			isReplaced := slices.ContainsFunc(p.replacedBy, func(later *Program) bool { return onSamples(later, i) == verdict.AC })
			return slices.Contains(match.candidates, p) && !isReplaced
		})
		if whole := filter(passing[i], func(p *Program) bool { return !p.isImported }); len(whole) > 0 {
			passing[i] = whole
		}
		if len(passing[i]) == 1 && passed[passing[i][0]] == 1 {
			accounted[passing[i][0]] = true
		}
	}
	for i, match := range s.Matches {
		if len(match.candidates) > 0 {
			verdictOf := func(p *Program) verdict.Verdict { return onSamples(p, i) }
			s.Matches[i] = match.bySamples(verdictOf, passing[i], passed, accounted)
		}
	}
	s.doubtReplaced()
	s.noteUnjudged()
	s.noteLateness()
}

func (m Match) bySamples(verdictOf func(*Program) verdict.Verdict, passing []*Program, passed map[*Program]int, accounted map[*Program]bool) Match {
	const unnamed = "the names do not tell which file is for this problem"
	failed := filter(m.candidates, func(p *Program) bool { return verdictOf(p) == verdict.JE })
	// A spare program may be a failed try at this problem. One that passes another's samples is a try at that one.
	spare := filter(m.candidates, func(p *Program) bool {
		if verdictOf(p) == "" {
			return !accounted[p] && !p.isImported
		}
		return passed[p] == 0 && !slices.Contains(m.unlikely, p) && !p.isEarlierTry(accounted)
	})
	switch {
	case len(failed) > 0:
		return doubt(fmt.Sprintf("%s, and the judge failed to try %s on the samples", unnamed, listPrograms(failed)))
	case len(passing) > 1:
		return doubt(fmt.Sprintf("%s, and several pass the samples: %s", unnamed, listPrograms(passing)))
	case len(passing) == 1 && !accounted[passing[0]]:
		return doubt(fmt.Sprintf("%s, and %s passes the samples of another problem too", unnamed, passing[0].Name))
	case len(passing) == 1:
		if later := filter(passing[0].replacedBy, func(p *Program) bool { return !accounted[p] }); len(later) > 0 {
			return doubt(fmt.Sprintf("%s passes the samples, but may be replaced by %s, which does not", passing[0].Name, listPrograms(later)))
		}
		return Match{Program: passing[0], Note: passing[0].Name + " was chosen because it passes the samples"}
	case len(spare) == 0:
		return Match{InDoubt: m.InDoubt, Note: m.Note}
	case verdictOf(spare[0]) == "":
		return doubt(fmt.Sprintf("%s, and it has no samples on which to try %s", unnamed, listPrograms(spare)))
	}
	return doubt(fmt.Sprintf("%s, and none of these passes the samples: %s", unnamed, listPrograms(spare)))
}

// isEarlierTry reports whether a later upload of p is chosen for some problem. A student may call every program main.py,
// so that counts only if one with another name is chosen too.
func (p *Program) isEarlierTry(accounted map[*Program]bool) bool {
	var hasLater, hasOtherName bool
	for chosen := range accounted {
		isLater := slices.Contains(p.replacedBy, chosen)
		hasLater, hasOtherName = hasLater || isLater, hasOtherName || !isLater && !slices.Contains(chosen.replacedBy, p)
	}
	return hasLater && hasOtherName
}

func listPrograms(programs []*Program) string {
	names := make([]string, len(programs))
	for i, p := range programs {
		names[i] = p.Name
	}
	return list(names)
}

func (s *Student) hasDoubt() bool {
	return slices.ContainsFunc(s.Matches, func(m Match) bool { return m.InDoubt })
}

// unjudged returns those of the files that are in no chosen program.
func (s *Student) unjudged(names []string) []string {
	return filter(names, func(name string) bool {
		return !slices.ContainsFunc(s.Matches, func(m Match) bool {
			return m.Program != nil && (m.Program.Name == name || slices.Contains(m.Program.parts, name))
		})
	})
}

// doubtReplaced takes back the choice of a program that may have been handed in again under another name.
func (s *Student) doubtReplaced() {
	settled := slices.Clone(s.Matches)
	for i, match := range s.Matches {
		if match.Program == nil {
			continue
		}
		if rivals := s.unjudged(match.Program.rivals); len(rivals) > 0 {
			settled[i] = doubt(fmt.Sprintf("%s may be replaced by %s, in a later upload", match.Program.Name, list(rivals)))
		}
	}
	s.Matches = settled
}

// noteUnjudged names the programs that were passed over, such as double_final.py beside double.py.
func (s *Student) noteUnjudged() {
	if unjudged := s.unjudged(s.unclaimed); len(unjudged) > 0 {
		s.Notes = append(s.Notes, "not judged: "+list(unjudged))
	}
}

// noteLateness makes the student late if a program that is judged is. Where it is not known what counts, any file does.
func (s *Student) noteLateness() {
	if len(s.lateFiles) == 0 {
		return
	}
	var judged []*Program
	for _, match := range s.Matches {
		if match.Program != nil {
			judged = append(judged, match.Program)
		}
	}
	late := filter(judged, func(p *Program) bool { return p.isLate })
	s.Late = len(late) > 0 || len(judged) == 0 || s.hasDoubt()
	switch {
	case !s.Late:
		s.Notes = append(s.Notes, "late, but not judged: "+list(s.lateFiles))
	case len(late) < len(judged):
		s.Notes = append(s.Notes, "only these were late: "+list(s.lateFiles))
	}
}
