package roster

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/language"
)

// markParts tells the sources that are parts of a program from those in which a program starts.
func (w *work) markParts() {
	sources := filter(w.sources, func(f *file) bool { return f.language != nil && f.Fault == nil })
	if len(sources) < 2 {
		return
	}
	hasMain := map[*file]bool{}
	for _, f := range sources {
		w.skim(f)
		hasMain[f] = f.language.LinksFiles() && w.skimmer.DeclaresMain(f.data)
	}
	for _, f := range sources {
		users := filter(sources, func(g *file) bool {
			if g == f || g.language != f.language || g.zip != f.zip {
				return false
			}
			if f.language.LinksFiles() {
				return hasMain[g] && !hasMain[f]
			}
			return f.isNamedIn(g.references) && !g.isNamedIn(f.references)
		})
		// A file that is named for a problem gives way only to a program that has no such name, as double.cpp does to main.cpp.
		startsElsewhere := slices.ContainsFunc(users, func(g *file) bool { return g.problem == "" && (hasMain[g] || g.isMain()) })
		switch {
		case f.problem == "":
			f.isPart = len(users) > 0 && !f.isMain()
		case startsElsewhere && f.language.LinksFiles():
			f.isPart = true
		case startsElsewhere:
			f.problem = "" // main.py may be the program, or may only try it out, so the samples must tell
		}
	}
}

// partSets returns the sets of other files with which to build a program, each to be tried if those before it do not compile.
// The compiler of a language that links files is first given all that have no main. One of those may be a broken
// leftover, so next it gets only those that the program names, and at last those with a main of their own too.
func (w *work) partSets(entry *file) [][]*file {
	if entry.partSets == nil {
		entry.partSets = w.findPartSets(entry)
	}
	return entry.partSets
}

func (w *work) findPartSets(entry *file) [][]*file {
	lang := entry.language
	isPart := func(f *file) bool { return f.isPart && w.folderProblem(f) == w.folderProblem(entry) }
	switch {
	case lang == nil:
		return [][]*file{nil}
	case !lang.LinksFiles() && lang.FollowsImports():
		return [][]*file{w.mentionedBy(entry, nil, func(*file) bool { return true })}
	case !lang.LinksFiles():
		// Nothing is known of the language, so only a problem's own folder with a file called main makes one program.
		isInFolder := func(f *file) bool {
			return entry.isMain() && w.folderProblem(entry) != "" && f.isBeside(entry)
		}
		return [][]*file{w.neighbours(entry, filter(w.sources, isInFolder))}
	}
	hasNoMain := func(f *file) bool { return f.isPart }
	sets := [][]*file{w.mentionedBy(entry, w.neighbours(entry, filter(w.sources, isPart)), hasNoMain), w.mentionedBy(entry, nil, hasNoMain)}
	if lang.AllowsSeveralMains() {
		sets = append(sets, w.mentionedBy(entry, nil, func(*file) bool { return true }))
	}
	return slices.CompactFunc(sets, func(a, b []*file) bool { return slices.Equal(a, b) })
}

// mentionedBy returns parts, and the files whose names come up in entry or in them, and so on. It takes the sources that
// accept picks, and any other file. One too many does no harm, since a build follows the real references.
func (w *work) mentionedBy(entry *file, parts []*file, accept func(*file) bool) []*file {
	if len(w.sources)+len(w.others) == 1 { // the usual case needs no skimming
		return nil
	}
	w.indexByWord()
	seen := map[*file]bool{}
	queue := append([]*file{entry}, parts...)
	for _, f := range queue {
		seen[f] = true
	}
	for _, f := range w.sources {
		// The parts have been chosen already, so their earlier uploads and their namesakes stay out.
		seen[f] = seen[f] || slices.ContainsFunc(parts, func(part *file) bool {
			return part.plain() == f.plain() && (!entry.language.BuildsOneFolder() || part.plainPath() == f.plainPath())
		})
	}
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		w.skim(from)
		isNamed := func(f *file) bool {
			if seen[f] {
				return false
			}
			if f.language == nil {
				return f.isNamedIn(from.references) // a file that the program opens as it runs is of no use to the build
			}
			return accept(f) && f.isNamedIn(from.words)
		}
		var named []*file
		for word := range from.words {
			named = append(named, filter(w.byWord[word], isNamed)...)
		}
		for _, f := range named {
			seen[f] = true
		}
		queue = append(queue, w.neighbours(entry, named)...)
	}
	found := queue[1:]
	if len(found) > 0 && entry.language.BuildsOneFolder() {
		for _, f := range w.neighbours(entry, filter(w.others, func(f *file) bool { return language.IsProjectFile(f.plain()) && !seen[f] })) {
			w.read(f)
			found = append(found, f)
		}
	}
	slices.SortFunc(found, func(a, b *file) int { return strings.Compare(a.Name, b.Name) })
	return found
}

// neighbours returns those of files that may be built with entry: they are in the same zip, in no other language, and
// not replaced by a later upload. Where all sources are compiled together, those in another problem's folder are left
// out too, and so is the namesake of one that is beside the entry.
func (w *work) neighbours(entry *file, files []*file) []*file {
	files = filter(files, func(f *file) bool {
		return f.zip == entry.zip && (f.language == nil || f.language == entry.language) && !slices.Contains(uploadsOf(entry, []*file{entry, f}), f)
	})
	return filter(files, func(f *file) bool {
		isNearer := func(g *file) bool {
			return g.plain() == f.plain() && path.Dir(g.shown) == path.Dir(entry.shown) && path.Dir(f.shown) != path.Dir(entry.shown)
		}
		isLinked := f.language != nil && f.language.LinksFiles() && !f.language.BuildsOneFolder()
		if isLinked && (slices.ContainsFunc(files, isNearer) || !slices.Contains([]string{"", w.folderProblem(entry)}, w.folderProblem(f))) {
			return false
		}
		return !slices.ContainsFunc(uploadsOf(f, files), func(g *file) bool { return g.isLater(f) })
	})
}

// skim reads a file, and finds its words and references.
func (w *work) skim(f *file) {
	w.read(f)
	if f.words == nil {
		f.words, f.references = wordsIn(text.CleanBytes(f.data)), wordsIn(w.skimmer.References(f.data))
	}
}

// indexByWord files each file under one word that must come up where it is named.
func (w *work) indexByWord() {
	if w.byWord != nil {
		return
	}
	const maxNamesakes = 100 // more files than this that begin with one word are data, such as test-1.in
	w.byWord = map[string][]*file{}
	for _, f := range slices.Concat(w.sources, w.others) {
		if words := f.nameWords(); len(words) > 0 && f.extension != "" && len(w.byWord[words[0]]) < maxNamesakes {
			w.byWord[words[0]] = append(w.byWord[words[0]], f)
		}
	}
}

// nameWords returns the words by which code refers to the file. A source goes by its stem, or by its folder if that
// is what gets imported, as with __init__.py. Any other file needs its extension too.
func (f *file) nameWords() []string {
	name := f.plain()
	if f.language != nil {
		name = f.stem
		goesByFolder := f.language.BuildsOneFolder() || slices.Contains([]string{"__init__", "index", "mod"}, name)
		if goesByFolder && len(f.folders) > 0 && f.folders[len(f.folders)-1].extension == "" {
			name = f.folders[len(f.folders)-1].written
		}
	}
	return strings.FieldsFunc(name, isNotInWord)
}

func (f *file) isNamedIn(words map[string]bool) bool {
	if len(words) == 0 {
		return false
	}
	own := f.nameWords()
	return len(own) > 0 && !slices.ContainsFunc(own, func(word string) bool { return !words[word] })
}

func wordsIn(code []byte) map[string]bool {
	words := map[string]bool{}
	for word := range bytes.FieldsFuncSeq(code, isNotInWord) {
		words[string(word)] = true
	}
	return words
}

func isNotInWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
