package roster

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
)

// The limits on one student's work.
const (
	maxZipDepth  = 3
	maxZips      = 100
	maxFiles     = 20000
	maxSources   = 500
	maxRead      = 32 << 20
	maxPathBytes = 700
)

// A file is one that a student handed in, or a folder or an archive that cannot be opened. Its Name is its path in the download.
type file struct {
	archive.Entry
	shown  string // its path as the student knows it
	zip    string // shown, of the innermost zip that holds it
	upload uint64
	late   bool

	fileName
	folders  []fileName         // those that lead to it, zips included
	language *language.Language // nil if it is no source, or one that the judge cannot build
	data     []byte             // nil until it is read
	isPart   bool               // it is no program, but a part of one
	partSets [][]*file          // nil until work.partSets has found them

	// The words in data, and those on its lines that bring in other files. They are nil until it is skimmed.
	words, references map[string]bool
}

// work is one student's files, sorted by what they are.
type work struct {
	*download
	owner
	hasText bool

	sources []*file // in a language that the judge has, or a well-known one that it lacks
	sealed  []*file // the archives and folders that cannot be opened
	others  []*file
	byWord  map[string][]*file // see mentionedBy

	fault    error          // what keeps all of the work from being graded
	named    map[owner]bool // see noteOwner
	zips     int
	readSize int
}

func (d *download) readWork(h *handIn, zips *archive.InnerZips) *work {
	w := &work{download: d, owner: h.owner, hasText: h.hasText, named: map[owner]bool{}}
	for _, f := range h.files {
		w.add(f, zips, 0)
	}
	for _, f := range w.sources {
		w.read(f)
	}
	return w
}

// add sorts in a file that is inside depth of the student's zips. For a zip, it adds what that holds.
func (w *work) add(f *file, zips *archive.InnerZips, depth int) {
	parts := strings.Split(f.shown, "/")
	isIgnored := func(part string) bool { return part != ".." && (isLitter(part) || w.Languages.IsGenerated(part)) }
	if w.fault != nil || f.IsDir && f.Fault == nil || slices.ContainsFunc(parts, isIgnored) {
		return
	}
	if len(f.shown) > maxPathBytes {
		f.shown, f.Fault = strings.ToValidUTF8("..."+f.shown[len(f.shown)-maxPathBytes/10:], ""), fmt.Errorf("its path is longer than %d bytes", maxPathBytes)
		parts = []string{path.Base(f.shown)}
	}
	f.fileName = w.names.parse(parts[len(parts)-1], f.IsDir)
	for _, part := range parts[:len(parts)-1] {
		f.folders = append(f.folders, w.names.parse(part, !archive.IsZip(part)))
	}
	for _, part := range parts {
		w.noteOwner(part)
	}
	switch {
	case len(w.named) > 1:
		w.fault = errors.New("these files seem to be several students'; if they are a download, give that to the judge by itself")
	case len(w.sources)+len(w.sealed)+len(w.others) == maxFiles:
		w.fault = fmt.Errorf("more than %d files were handed in, which is the limit", maxFiles)
	case f.IsDir || f.shown == "":
		f.shown = cmp.Or(f.shown, "the folder")
		w.sealed = append(w.sealed, f)
	case isArchive(f.shown):
		w.addArchive(f, zips, depth)
	case !w.Languages.LooksLikeSource(f.usable()):
		w.others = append(w.others, f)
	case len(w.sources) == maxSources:
		w.fault = fmt.Errorf("more than %d source files were handed in, which is the limit", maxSources)
	default:
		f.language = w.Languages.Of(f.usable())
		w.sources = append(w.sources, f)
	}
}

// noteOwner counts the students whom a platform has named in the paths of the files.
func (w *work) noteOwner(name string) {
	const leastID = 100 // so that hw_1_2_final.py is not taken for one of Canvas's
	isWork := isArchive(name) || w.Languages.Knows(name)
	if l, ok := parseMoodle(name); ok {
		w.named[l.owner] = true
	} else if readings := canvasReadings(name); isWork && len(readings) > 0 && readings[0].upload >= leastID {
		w.named[readings[0].owner] = true
	}
}

func (w *work) addArchive(f *file, zips *archive.InnerZips, depth int) {
	var entries []archive.Entry
	switch {
	case !archive.IsZip(f.shown):
		f.Fault = errors.New("the judge opens only zip archives")
	case depth == maxZipDepth:
		f.Fault = fmt.Errorf("zips may nest only %d deep", maxZipDepth)
	case w.zips == maxZips:
		f.Fault = fmt.Errorf("the judge opens only %d zips for a student", maxZips)
	default:
		w.zips++
		entries, f.Fault = zips.List(f.Entry)
	}
	if f.Fault != nil {
		w.sealed = append(w.sealed, f)
	}
	for _, entry := range entries {
		shown := f.shown + "/" + entry.Name
		entry.Name = f.Name + "/" + entry.Name
		w.add(&file{Entry: entry, shown: shown, zip: f.shown, upload: f.upload, late: f.late}, zips, depth+1)
	}
}

// read sets the file's data, or else its Fault. Of a file that is too large, it reads enough for the build to say so.
func (w *work) read(f *file) {
	if f.data != nil || f.Fault != nil {
		return
	}
	if w.readSize > maxRead {
		f.Fault = fmt.Errorf("the sources have more than %d MiB in all", maxRead>>20)
		return
	}
	f.data, f.Fault = f.Read(snapshot.MaxFileSize + 1)
	w.readSize += len(f.data)
}

// mayBeCode reports whether a file that is no source by its name might hold a program, or lead to one.
func (w *work) mayBeCode(f *file) bool {
	const sample = 1024
	if f.Fault != nil {
		return f.extension == "" || f.problem != ""
	}
	isNamedAsCode := f.problem != "" || f.isMain() || f.extension == ".ipynb" || w.folderProblem(f) != ""
	isPlainText := (f.extension == ".txt" || f.extension == "") && fold(f.stem) != "readme"
	if isNoCode(f.extension) || !isNamedAsCode && !isPlainText {
		return false
	}
	start, err := f.Read(sample)
	if err != nil {
		return true
	}
	start = text.CleanBytes(start)
	return len(start) > 0 && !bytes.Contains(start, []byte{0}) && (isNamedAsCode || looksLikeCode(start))
}

// looksLikeCode looks for a line that few programs lack, and that prose does not have.
func looksLikeCode(content []byte) bool {
	return regexp.MustCompile(`(?m)^\s*(#include|import |def |print\w*\()|\binput\(|\)\s*(\{|;\s*$)`).Match(content)
}

// isScaffolding reports whether a source that is named for no problem is blank, or only serves a tool.
func (f *file) isScaffolding() bool {
	stems := "tempCodeRunnerFile conftest setup build.gradle settings.gradle"
	if f.language == nil {
		stems += " build compile make run test" // scripts such as run.sh
	}
	return slices.Contains(strings.Fields(stems), f.stem) || f.Fault == nil && len(bytes.TrimSpace(f.data)) == 0
}

// obstacle says why a file cannot be judged, or returns "" if it can.
func (f *file) obstacle() string {
	switch {
	case f.Fault != nil:
		return fmt.Sprintf("%s cannot be read: %v", f.shown, f.Fault)
	case f.language == nil:
		return f.shown + " is in no language that the judge has"
	}
	return ""
}

func shownNames(files []*file) []string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.shown
	}
	return names
}

// list names a few of some files for a note.
func list(names []string) string { return text.ListFew(names, 4) }

// filter returns a new slice with the items that keep picks.
func filter[T comparable](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
