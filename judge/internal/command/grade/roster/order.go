package roster

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// isLater reports whether it is certain that f was handed in to replace g, given that both serve one purpose.
func (f *file) isLater(g *file) bool {
	own, other := f.versionsAgainst(g)
	switch {
	case f.upload == g.upload:
		// Nothing adds a suffix to tell double.cpp from double.py, but a zip's suffix holds for all that is in it.
		return own.isAfter(other) && (f.language == g.language || f.zip != g.zip)
	case f.upload < g.upload || own.dashed < other.dashed || g.late && !f.late:
		return false
	}
	// Files that are uploaded together have an order too, so one in another language needs a second sign.
	return f.language == g.language || g.Fault != nil || own.isAfter(other) || f.late != g.late
}

// mayBeInLaterZip reports whether f is in another upload of a zip that holds g, and not certainly in an earlier one.
func (f *file) mayBeInLaterZip(g *file) bool {
	own, other := f.versionsAgainst(g)
	return f.zip != g.zip && own != other && !g.isLater(f)
}

// versionsAgainst returns the versions of the two files, or of their zips, if their paths first differ in those.
func (f *file) versionsAgainst(g *file) (own, other version) {
	ours, theirs := f.path(), g.path()
	for i := range min(len(ours), len(theirs)) {
		a, b := ours[i], theirs[i]
		if a == b {
			continue
		}
		areFiles := a.extension != "" && b.extension != ""
		if areFiles && isArchive(a.extension) == isArchive(b.extension) && (a.problem != "" && a.problem == b.problem || strings.EqualFold(a.stem, b.stem)) {
			return a.version, b.version
		}
		break
	}
	return version{}, version{}
}

func (f *file) path() []fileName { return append(slices.Clip(f.folders), f.fileName) }

// plainPath is the same for all uploads of one file, even if they are in different uploads of one zip.
func (f *file) plainPath() string {
	var parts []string
	for _, part := range f.path() {
		if part.extension == "" {
			part.stem = part.written // the folders task-1 and task-2 are not two uploads
		}
		parts = append(parts, fold(part.plain()))
	}
	return path.Join(parts...)
}

// withoutEarlier drops the files that another of them replaces.
func withoutEarlier(files []*file) []*file {
	return filter(files, func(f *file) bool { return !slices.ContainsFunc(files, func(g *file) bool { return g.isLater(f) }) })
}

// uploadsOf returns those of files that are uploads of f under its own name, f included. Such a series starts with
// a name that has no number: task-1.py and task-2.py alone are two files.
func uploadsOf(f *file, files []*file) []*file {
	uploads := filter(files, func(g *file) bool { return strings.EqualFold(g.stem, f.stem) && g.plainPath() == f.plainPath() })
	hasNoNumber := func(g *file) bool {
		return !slices.ContainsFunc(g.path(), func(part fileName) bool { return part.extension != "" && part.dashed > 0 })
	}
	if !slices.ContainsFunc(uploads, hasNoNumber) {
		return []*file{f}
	}
	return uploads
}

// withoutCopies keeps the first of several programs that are the same in every file.
func (w *work) withoutCopies(programs []*file) []*file {
	var kept []*file
	for _, f := range programs {
		if !slices.ContainsFunc(kept, func(g *file) bool { return w.isCopy(f, g) }) {
			kept = append(kept, f)
		}
	}
	return kept
}

func (w *work) isCopy(f, g *file) bool {
	sameData := func(a, b *file) bool { return a.Fault == nil && b.Fault == nil && bytes.Equal(a.data, b.data) }
	// A program's parts are found by name, so they may include the namesakes in the other's folder.
	ownParts := func(own, other *file) []*file {
		return filter(w.partSets(own)[0], func(part *file) bool { return !part.isBeside(other) || own.isBeside(other) })
	}
	return f.language == g.language && sameData(f, g) && slices.EqualFunc(ownParts(f, g), ownParts(g, f), sameData)
}

// isBeside reports whether f is in the folder of g, or further down.
func (f *file) isBeside(g *file) bool {
	folder, _ := path.Split(g.shown)
	return strings.HasPrefix(f.shown, folder)
}
