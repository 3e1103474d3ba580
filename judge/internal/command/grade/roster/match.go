package roster

import (
	"fmt"
	"slices"
)

// maxCandidates is how many of a student's programs are tried on a problem's samples.
const maxCandidates = 20

// A matcher matches one student's programs to the problems by their names.
type matcher struct {
	*work
	copier    *copier
	programs  []*file // the sources that are no part of another
	unclaimed []*file // the programs whose paths name no problem
	texts     []*file // those that are no source, but are named for a problem and might hold code
	copied    map[*file]*Program
}

func (w *work) student(c *copier) *Student {
	s := &Student{Name: w.name, ID: w.id}
	if w.hasText {
		s.Notes = append(s.Notes, "text that was typed into the platform is not graded")
	}
	s.lateFiles = shownNames(filter(slices.Concat(w.sources, w.sealed, w.others), func(f *file) bool { return f.late }))
	if w.fault != nil {
		s.Matches = slices.Repeat([]Match{doubt(w.fault.Error())}, len(w.Problems))
		return s
	}
	w.markParts()
	s.Notes = append(s.Notes, w.weighSuffixes()...)
	c.used = 0
	m := &matcher{work: w, copier: c, copied: map[*file]*Program{}}
	m.programs = filter(w.sources, func(f *file) bool { return !f.isPart })
	m.unclaimed = filter(m.programs, func(f *file) bool {
		isCopy := func(g *file) bool { return w.problemOf(g) != "" && w.isCopy(f, g) }
		return w.problemOf(f) == "" && !f.isScaffolding() && !slices.ContainsFunc(m.programs, isCopy)
	})
	m.texts = filter(w.others, func(f *file) bool { return slices.Contains(w.Problems, f.problem) && w.mayBeCode(f) })
	s.unclaimed = shownNames(slices.Concat(m.unclaimed, m.texts))
	// The programs that have names come first, so that candidates cannot use up their share of the disk.
	s.Matches = make([]Match, len(w.Problems))
	for _, byName := range []bool{true, false} {
		for i, problem := range w.Problems {
			if named := m.namedFor(problem); byName == (len(named) > 0) {
				s.Matches[i] = m.match(problem, named)
			}
		}
	}
	return s
}

func doubt(note string) Match { return Match{InDoubt: true, Note: note} }

// weighSuffixes deals with double-1.py on Canvas, where double and double-1 are both problems. Beside a file for double
// it is taken at its word, with a note. Alone it may as well be a second upload for double, so the samples must tell.
func (w *work) weighSuffixes() (notes []string) {
	for _, f := range w.sources {
		var suffix version
		stem, _ := suffix.cutSuffix(f.stem)
		if f.problem == "" || f.upload == 0 || f.zip != "" || suffix.dashed == 0 {
			continue
		}
		switch shorter := w.names.problemNamed(stem); {
		case !slices.Contains(w.Problems, shorter):
		case slices.ContainsFunc(w.sources, func(g *file) bool { return w.problemOf(g) == shorter }):
			notes = append(notes, fmt.Sprintf("%s is taken to be for %s, and not a later upload for %s", f.shown, f.problem, shorter))
		default:
			f.problem = ""
		}
	}
	return notes
}

// folderProblem returns the problem for which the innermost of a file's folders and zips is named, or "".
// A folder that has the student's own name is named for the student.
func (w *work) folderProblem(f *file) string {
	for _, folder := range slices.Backward(f.folders) {
		if slices.Contains(w.Problems, folder.problem) && folder.written != w.name {
			return folder.problem
		}
	}
	return ""
}

// problemOf returns the problem that a file's name or else its folder's names. That may be one that is not being graded.
func (w *work) problemOf(f *file) string {
	if folder := w.folderProblem(f); folder != "" && !slices.Contains(w.Problems, f.problem) {
		return folder
	}
	if i := slices.IndexFunc(f.folders, func(folder fileName) bool { return folder.problem != "" && folder.written != w.name }); i >= 0 && f.problem == "" {
		return f.folders[i].problem
	}
	return f.problem
}

// namedFor returns the programs whose paths name a problem. In the problem's own folder, a file that is named for it
// or is called main stands for the folder.
func (m *matcher) namedFor(problem string) []*file {
	named := filter(m.programs, func(f *file) bool { return m.problemOf(f) == problem })
	return filter(named, func(f *file) bool {
		return f.problem == problem || !slices.ContainsFunc(named, func(g *file) bool {
			isAbove := f.isBeside(g) && m.folderProblem(g) == problem
			return isAbove && (g.problem == problem || g.isMain() && !f.isMain())
		})
	})
}

func (m *matcher) match(problem string, named []*file) Match {
	latest := m.withoutCopies(withoutEarlier(named))
	for _, sealed := range m.sealed {
		mayHold := slices.Contains([]string{"", problem}, m.problemOf(sealed)) || sealed.written == m.name
		isReplaced := len(latest) == 1 && latest[0].isLater(sealed)
		if mayHold && !isReplaced {
			return doubt(fmt.Sprintf("%s, and it may hold the file for this problem", sealed.obstacle()))
		}
	}
	for _, f := range m.texts {
		if f.problem == problem && len(latest) == 1 && f.isLater(latest[0]) {
			return doubt(fmt.Sprintf("%s, and it may replace %s", f.obstacle(), latest[0].shown))
		}
	}
	switch {
	case len(latest) == 0:
		return m.matchUnnamed(problem)
	case len(latest) == 1:
		return m.take(latest[0], replacementNote(latest[0], named))
	case !slices.ContainsFunc(latest, func(f *file) bool { return f.problem == problem || f.isMain() || f.obstacle() != "" }):
		match := m.leaveToSamples(latest, Match{})
		for _, candidate := range match.candidates {
			candidate.isForOne = true
		}
		return match
	}
	return doubt(fmt.Sprintf("cannot tell which of these is meant: %s", list(shownNames(latest))))
}

func replacementNote(chosen *file, rivals []*file) string {
	earlier := filter(rivals, chosen.isLater)
	if len(earlier) == 0 {
		return ""
	}
	return fmt.Sprintf("%s is the latest upload, and replaces %s", chosen.shown, list(shownNames(earlier)))
}

// matchUnnamed is match for a problem that no program is named for.
func (m *matcher) matchUnnamed(problem string) Match {
	programs := m.withoutCopies(m.unclaimed)
	if len(m.Problems) == 1 {
		// With several problems, main.py and main-1.py may be for two of them.
		programs = m.withoutCopies(filter(m.unclaimed, func(f *file) bool { return slices.Contains(withoutEarlier(uploadsOf(f, m.unclaimed)), f) }))
	}
	otherwise := m.noFile(problem)
	if len(m.Problems) == 1 && len(programs) == 1 && !otherwise.InDoubt && !m.hintsAtAnother(programs[0], problem) {
		return m.take(programs[0], replacementNote(programs[0], m.unclaimed))
	}
	programs = filter(programs, func(f *file) bool { return f.obstacle() == "" })
	// q2.py may import q1.py, which is a program all the same.
	imported := filter(m.sources, func(f *file) bool {
		return f.isPart && !f.language.LinksFiles() && m.problemOf(f) == "" && !f.isScaffolding()
	})
	if len(programs)+len(imported) <= maxCandidates {
		programs = append(programs, m.withoutCopies(imported)...)
	}
	match := m.leaveToSamples(programs, otherwise)
	for i, candidate := range match.candidates {
		if programs[i].isPart || m.hintsAtAnother(programs[i], problem) {
			match.unlikely = append(match.unlikely, candidate)
		}
	}
	return match
}

// hintsAtAnother reports whether a file's name has in it that of some problem, but not this one's.
func (m *matcher) hintsAtAnother(f *file, problem string) bool {
	hinted := m.names.problemsIn(f.stem)
	return len(hinted) > 0 && !slices.Contains(hinted, problem)
}

// noFile returns the match for a problem for which no program is found. It is a doubt if something else might be one.
func (m *matcher) noFile(problem string) Match {
	for _, f := range m.sources {
		switch {
		case f.obstacle() != "" && slices.Contains(m.unclaimed, f):
			return doubt(fmt.Sprintf("no file is named for this problem, and %s", f.obstacle()))
		case f.isPart && m.problemOf(f) == problem && (len(m.unclaimed) == 0 || len(m.Problems) > 1):
			return doubt(fmt.Sprintf("%s has no main, and it is not clear which program it belongs to", f.shown))
		case !f.isPart && m.folderProblem(f) == problem:
			return doubt(fmt.Sprintf("%s is in this problem's folder, but is named for %s", f.shown, f.problem))
		}
	}
	for _, f := range m.others {
		if slices.Contains([]string{"", problem}, m.problemOf(f)) && m.mayBeCode(f) {
			return doubt(f.obstacle())
		}
	}
	if len(m.sources) == 0 && len(m.others) > 0 {
		return Match{Note: "no file for this problem: there is no source among " + list(shownNames(m.others))}
	}
	unused := filter(m.sources, func(f *file) bool {
		return f.isPart && !slices.ContainsFunc(m.sources, func(user *file) bool { return user != f && f.isNamedIn(user.words) })
	})
	if len(unused) > 0 {
		return Match{Note: "no file for this problem: there is no main in " + list(shownNames(unused))}
	}
	return Match{Note: "no file for this problem"}
}

func (m *matcher) take(f *file, note string) Match {
	program, err := m.program(f, m.copier)
	if err != nil {
		return doubt(err.Error())
	}
	program.rivals = shownNames(m.rivalsOf(f))
	return Match{Program: program, Note: note}
}

// leaveToSamples adds candidates to a match. A file is copied once, however many problems it is a candidate for.
func (m *matcher) leaveToSamples(files []*file, match Match) Match {
	if len(files) > maxCandidates {
		return doubt(fmt.Sprintf("no file is named for this problem, and %d programs are too many to try on the samples", len(files)))
	}
	for _, f := range files {
		if m.copied[f] == nil {
			taken := m.take(f, "")
			if taken.InDoubt {
				return taken
			}
			m.copied[f] = taken.Program
		}
		match.candidates = append(match.candidates, m.copied[f])
	}
	for _, f := range files {
		m.copied[f].replacedBy = nil
		for _, later := range uploadsOf(f, files) {
			if later.isLater(f) {
				m.copied[f].replacedBy = append(m.copied[f].replacedBy, m.copied[later])
			}
		}
	}
	return match
}
