package roster

import (
	"bytes"
	"maps"
	"slices"
)

// rivalsOf returns the new, unnamed programs in a later upload of f's zip. It has none if f is in that upload too.
func (m *matcher) rivalsOf(f *file) []*file {
	if slices.ContainsFunc(m.programs, func(g *file) bool { return g.mayBeInLaterZip(f) && m.isCopy(g, f) }) {
		return nil
	}
	problem := m.problemOf(f)
	return filter(m.unclaimed, func(g *file) bool {
		if !g.mayBeInLaterZip(f) || problem != "" && m.hintsAtAnother(g, problem) {
			return false
		}
		return !slices.ContainsFunc(m.programs, func(old *file) bool { return g.mayBeInLaterZip(old) && m.isCopy(g, old) })
	})
}

// strayPart returns a helper that a program names but does not get, because only one of the two is in a zip. It leaves
// out a helper of which the program has a namesake, unless that may have been handed in to replace it.
func (w *work) strayPart(entry *file) *file {
	helpers := filter(slices.Concat(w.sources, w.others), func(f *file) bool {
		isHelper := isHeader(f.extension) || f.language == entry.language && f.problem == "" && !f.isMain()
		return isHelper && (f.zip == "") != (entry.zip == "") && slices.Contains([]string{"", w.problemOf(entry)}, w.folderProblem(f))
	})
	if len(helpers) == 0 {
		return nil
	}
	words, references, own := map[string]bool{}, map[string]bool{}, map[string]*file{}
	for _, f := range append(slices.Concat(w.partSets(entry)...), entry) {
		w.skim(f)
		maps.Copy(words, f.words)
		maps.Copy(references, f.references)
		own[f.plain()] = f
	}
	for _, f := range helpers {
		isUsed := f.isNamedIn(references)
		if f.language != nil && f.language.LinksFiles() {
			isUsed = f.isNamedIn(words) && !w.skimmer.DeclaresMain(f.data)
		}
		if !isUsed {
			continue
		}
		w.read(f)
		namesake := own[f.plain()]
		if namesake == nil || f.zip == "" && !f.isPart && !namesake.isLater(f) && !bytes.Equal(namesake.data, f.data) {
			return f
		}
	}
	return nil
}
