package roster

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build"
)

// Each student has an equal share of the disk, so that one cannot use up another's.
const (
	classDisk          = 4 << 30
	minShare, maxShare = 1 << 20, 64 << 20
	diskBlock          = 4096
)

// Program is a student's file, ready to be built.
type Program struct {
	Path string // in the download, with a zip as a folder
	Name string // as the student handed it in
	// Builds are copies with different sets of the student's other files. The first that compiles is the program.
	Builds []build.Source

	isLate     bool
	isImported bool       // it may be only a part of another program
	parts      []string   // the names of the other files in the builds
	replacedBy []*Program // the candidates that may be later uploads of it
	rivals     []string   // the names of the new programs in a later upload of its zip
	isForOne   bool       // it is in a problem's folder, so it is a candidate for no other
}

// A copier writes programs into folders of their own.
type copier struct {
	dir         string
	folders     int
	share, used int // bytes, for the current student
}

func newCopier(dir string, students int) *copier {
	return &copier{dir: dir, share: int(min(maxShare, max(minShare, classDisk/int64(max(1, students)))))}
}

// program copies the program that starts in entry. Its error is a note for the student's mark.
func (w *work) program(entry *file, c *copier) (*Program, error) {
	if obstacle := entry.obstacle(); obstacle != "" {
		return nil, errors.New(obstacle)
	}
	if stray := w.strayPart(entry); stray != nil {
		return nil, fmt.Errorf("%s may need %s, but they are not in the same zip", entry.shown, stray.shown)
	}
	p := &Program{Path: entry.Name, Name: entry.shown, isLate: entry.late, isImported: entry.isPart}
	for _, parts := range w.partSets(entry) {
		for _, part := range parts {
			if part.Fault != nil {
				return nil, fmt.Errorf("%s may need another file, but %s", entry.shown, part.obstacle())
			}
			p.isLate = p.isLate || part.late && (part.isPart || isHeader(part.extension))
		}
		source, err := c.write(entry, parts)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be copied to be judged: %w", entry.shown, fspath.Cause(err))
		}
		p.Builds, p.parts = append(p.Builds, source), append(p.parts, shownNames(parts)...)
	}
	return p, nil
}

// write lays out entry and parts as the student had them, under names that the compiler understands.
func (c *copier) write(entry *file, parts []*file) (build.Source, error) {
	c.folders++
	home := filepath.Join(c.dir, strconv.Itoa(c.folders))
	source := build.Source{ShownAs: filepath.FromSlash(entry.shown), Alone: true}
	if len(parts) == 0 {
		source.Path = filepath.Join(home, diskName(entry.usable()))
		return source, c.writeFile(source.Path, entry.data)
	}

	// Include lets the build read all the copies. They lie one folder further down, or math.h would hide the system's.
	source.Include = []string{home}
	folderOf := func(f *file) string { return filepath.Join(home, "files", diskName(path.Dir(f.shown))) }
	units := filter(parts, func(f *file) bool { return f.language != nil })
	asFolder := len(units) > 0 && (entry.language.LinksFiles() || !entry.language.FollowsImports())
	hasOtherMain := asFolder && entry.language.AllowsSeveralMains() && slices.ContainsFunc(units, func(f *file) bool { return !f.isPart })
	source.Path = filepath.Join(folderOf(entry), diskName(entry.usable()))
	if hasOtherMain || asFolder && !entry.language.LinksFiles() && entry.usable() != "main"+entry.extension {
		source.Path = filepath.Join(folderOf(entry), "Main"+entry.extension) // only its name can show where the program starts
	}
	files := map[string]*file{source.Path: entry}
	for _, part := range parts {
		if hasOtherMain && part.isMain() {
			continue // it would take the entry's place
		}
		for _, name := range part.namesAmong(parts, asFolder) {
			at := filepath.Join(folderOf(part), diskName(name))
			if other := files[at]; other != nil && !bytes.Equal(other.data, part.data) {
				return source, fmt.Errorf("%s and %s are both meant to be %s", other.shown, part.shown, name)
			}
			files[at] = part
		}
	}
	for at, f := range files {
		if err := c.writeFile(at, f.data); err != nil {
			return source, err
		}
	}
	if asFolder {
		source.Path, source.ShownAs = filepath.Dir(source.Path), filepath.Dir(source.ShownAs)
		for _, unit := range units {
			for !entry.language.BuildsOneFolder() && !fspath.Within(folderOf(unit), source.Path) {
				source.Path, source.ShownAs = filepath.Dir(source.Path), filepath.Dir(source.ShownAs)
			}
		}
	}
	return source, nil
}

// namesAmong returns the names that a part gets. Code asks for util-1.h as util.h if the number came from an upload,
// and as util-1.h if not. A source that is compiled for being in the folder must be there only once.
func (f *file) namesAmong(parts []*file, asFolder bool) []string {
	isNumbered := slices.ContainsFunc(parts, func(g *file) bool {
		return g.plain() == f.plain() && g.version != f.version && path.Dir(g.shown) == path.Dir(f.shown)
	})
	switch {
	case isNumbered:
		return []string{f.usable()}
	case asFolder && f.language != nil:
		return []string{f.plain()}
	}
	return []string{f.plain(), f.usable()}
}

func (c *copier) writeFile(path string, data []byte) error {
	c.used += len(data) + diskBlock
	if c.used > c.share {
		return fmt.Errorf("the student's programs take more than %d MiB, the limit in a class of this size", c.share>>20)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// diskName returns a relative path that any file system takes. A long name keeps its end, which has the extension.
func diskName(shown string) string {
	const maxName = 200
	parts := strings.Split(shown, "/")
	for i, part := range parts {
		if part == ".." { // what is left of a name that ended so, once the platform's prefix is gone
			part = "__"
		}
		parts[i] = strings.Map(func(r rune) rune {
			if r < ' ' || strings.ContainsRune(`\:*?"<>|`, r) {
				return '_'
			}
			return r
		}, strings.ToValidUTF8(part[max(0, len(part)-maxName):], "_"))
	}
	return filepath.Join(parts...)
}
