package roster

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/language"
)

// Kind is how a download names each student's files.
type Kind string

// The kinds of download.
const (
	Moodle  Kind = "moodle"
	Canvas  Kind = "canvas"
	Folders Kind = "folders"
)

// Kinds returns the names of all kinds.
func Kinds() []string { return []string{string(Moodle), string(Canvas), string(Folders)} }

// Description returns words such as "a Moodle download".
func (k Kind) Description() string {
	return map[Kind]string{Moodle: "a Moodle download", Canvas: "a Canvas download", Folders: "a folder or a zip for each student"}[k]
}

func (k Kind) pattern() string {
	return map[Kind]string{Moodle: "NAME_ID_assignsubmission_file", Canvas: "name_USERID_FILEID_FILE", Folders: "NAME/ or NAME.zip"}[k]
}

// maxWrappers is how many folders may be wrapped around the students.
const maxWrappers = 8

// A download has the entries of a folder or a zip, without the folders that are wrapped around all of them.
type download struct {
	Options
	archive.Listing
	source  string
	names   *namer
	skimmer language.Skimmer
}

// A topEntry is a file or folder at the top of a download, with all that is in it.
type topEntry struct {
	name     string
	isFolder bool
	entries  []archive.Entry
}

func openDownload(source string, options Options) (*download, error) {
	d := &download{Options: options, source: source, names: newNamer(options), skimmer: language.NewSkimmer()}
	var err error
	d.Listing, err = archive.List(source, isLitter)
	if err != nil {
		return nil, err
	}
	isLeftOut := map[string]bool{}
	d.Entries = slices.DeleteFunc(d.Entries, func(entry archive.Entry) bool {
		top, _, _ := strings.Cut(entry.Name, "/")
		if _, known := isLeftOut[top]; !known {
			isLeftOut[top] = isLitter(top) || !d.IsZip && !isFromPlatform(top) && d.IsOutput(filepath.Join(source, top))
		}
		return isLeftOut[top]
	})
	d.Entries, _ = d.unwrap(d.Entries, maxWrappers)
	return d, nil
}

// isLitter reports whether some tool left a file or folder of this name. In Moodle, a student's first name may be a dot.
func isLitter(name string) bool {
	_, isStudent := parseMoodle(name)
	return fspath.IgnoredAmongSources(name) && name != ".." && (!isStudent || strings.HasPrefix(name, "._"))
}

func topsOf(entries []archive.Entry) []topEntry {
	var tops []topEntry
	indexOf := map[string]int{}
	for _, entry := range entries {
		name, _, isInside := strings.Cut(entry.Name, "/")
		if isLitter(name) {
			continue
		}
		if name == "" || name == ".." {
			name, isInside = entry.Name, false // it leads out of the zip, so it is in nobody's folder
		}
		if _, seen := indexOf[name]; !seen {
			indexOf[name], tops = len(tops), append(tops, topEntry{name: name})
		}
		top := &tops[indexOf[name]]
		top.isFolder, top.entries = top.isFolder || isInside || entry.IsDir, append(top.entries, entry)
	}
	return tops
}

// holdsFiles reports whether the entry is a folder or an archive, or may be a link to one.
func (t topEntry) holdsFiles() bool {
	mayBeFolder := t.entries[0].Fault != nil && filepath.Ext(t.name) == ""
	return t.isFolder || !strings.Contains(t.name, "/") && (isArchive(t.name) || mayBeFolder)
}

func isArchive(name string) bool { return archive.IsZip(name) || archive.IsUnsupported(name) }

// unwrap returns what is in the only folder among entries, if that is a download and not one student's work.
func (d *download) unwrap(entries []archive.Entry, depth int) (inside []archive.Entry, unwrapped bool) {
	tops := topsOf(entries)
	c := d.count(tops)
	wrapper := slices.IndexFunc(tops, func(top topEntry) bool { return top.isFolder })
	if depth == 0 || wrapper < 0 || c.holders > 1 || c.moodle+c.canvas+c.sources > 0 {
		return entries, false
	}
	for _, entry := range tops[wrapper].entries {
		if name, ok := strings.CutPrefix(entry.Name, tops[wrapper].name+"/"); ok {
			entry.Name = name
			inside = append(inside, entry)
		}
	}
	inside, unwrapped = d.unwrap(inside, depth-1)
	c = d.count(topsOf(inside))
	// Zipping a class's folder wraps it, while a folder on disk is more likely to be the class itself.
	isClass := c.kind() == Folders && c.problems == 0 && (c.holders > 1 || d.IsZip && depth == maxWrappers && c.sources == 0)
	if unwrapped || isClass || c.kind() == Moodle || c.kind() == Canvas {
		return inside, true
	}
	return entries, false
}

// A census counts the entries at the top of a download.
type census struct {
	moodle, canvas int // those that are named as the platform names them
	holders        int // the other folders and archives
	canvasArchives int
	sources        int // the other source files
	problems       int // the holders and sources that are named for a problem
}

func (d *download) count(tops []topEntry) census {
	var c census
	for _, top := range tops {
		_, isMoodle := parseMoodle(top.name)
		name := d.names.parse(top.name, top.isFolder)
		switch {
		case isMoodle:
			c.moodle++
			continue
		case !top.isFolder && len(canvasReadings(top.name)) > 0:
			c.canvas++
			if top.holdsFiles() {
				c.canvasArchives++
			}
			continue
		case top.holdsFiles():
			c.holders++
		case d.Languages.LooksLikeSource(name.usable()):
			c.sources++
		default:
			continue
		}
		if name.problem != "" {
			c.problems++
		}
	}
	return c
}

// kind returns "" if the entries are of no kind.
func (c census) kind() Kind {
	switch {
	case c.moodle > 0 && c.moodle >= c.holders:
		return Moodle
	case c.canvas > 0 && c.canvas >= c.holders && c.canvas >= c.sources-c.problems:
		return Canvas
	case c.holders > c.sources && c.holders > c.problems:
		return Folders
	}
	return ""
}

// kind returns the kind that the user named if the download can be of it, and otherwise the one that it looks like.
func (d *download) kind() (Kind, error) {
	c := d.count(topsOf(d.Entries))
	seen := c.kind()
	fits := map[Kind]bool{
		Moodle:  c.moodle > 0,
		Canvas:  c.canvas > 0 && seen != Moodle,
		Folders: c.holders+c.canvasArchives > 0 && seen != Moodle && (seen != Canvas || c.canvas == c.canvasArchives),
	}
	switch {
	case len(d.Entries) == 0:
		return "", fmt.Errorf("no submissions in %s; give the zip that the platform made, or a folder with a folder for each student", d.source)
	case fits[d.Kind]:
		return d.Kind, nil
	case d.Kind != "" && seen != "":
		return "", fmt.Errorf("%s is not %s, whose entries are named %s; it looks like %s, so use --from %s",
			d.source, d.Kind.Description(), d.Kind.pattern(), seen.Description(), seen)
	case d.Kind != "":
		return "", fmt.Errorf("%s is not %s, whose entries are named %s; check the path, or put each student's files in a folder and use --from folders",
			d.source, d.Kind.Description(), d.Kind.pattern())
	case seen == "":
		return "", fmt.Errorf("cannot tell whose files are in %s, since its entries are not named as by Moodle (%s) or Canvas (%s); "+
			"put each student's files in a folder and use --from folders, or give one problem and a folder to judge each entry",
			d.source, Moodle.pattern(), Canvas.pattern())
	}
	return seen, nil
}

// Suspect returns the kind of download that a folder of submissions seems to be, or "". A folder for each submission
// is nothing unusual, so that counts only if there are archives, or files for other problems.
func Suspect(dir string, options Options) Kind {
	d, err := openDownload(dir, options)
	if err != nil {
		return ""
	}
	defer d.Close()
	kind := d.count(topsOf(d.Entries)).kind()
	isTelling := func(entry archive.Entry) bool {
		name := d.names.parse(path.Base(entry.Name), entry.IsDir)
		isProgram := strings.Contains(entry.Name, "/") && (entry.IsDir || d.Languages.Knows(name.usable()))
		return archive.IsZip(entry.Name) || isProgram && name.problem != "" && !slices.Contains(d.Problems, name.problem)
	}
	if kind == Folders && !slices.ContainsFunc(d.Entries, isTelling) {
		return ""
	}
	return kind
}
