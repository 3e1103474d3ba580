package roster

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// An owner is a student. Two students may have one name.
type owner struct{ name, id string }

// A label is what the name of an entry at the top of a download says.
type label struct {
	owner
	file   string // the name that the student gave it; "" for a folder that the platform made
	upload uint64 // Canvas's FILEID, which grows with time, or 0
	late   bool
	isText bool // it was typed into the platform, and not uploaded
	isNote bool // it is no work at all, but a comment or the teacher's feedback
}

// A handIn is all that a download has from one student.
type handIn struct {
	owner
	files   []*file
	hasText bool
}

// handIns sorts the download's entries by student.
func (d *download) handIns(kind Kind) (handIns []*handIn, strays []string) {
	tops := topsOf(d.Entries)
	read := readFolder
	switch kind {
	case Moodle:
		read = func(top topEntry) (label, bool) { return parseMoodle(top.name) }
	case Canvas:
		read = canvasReader(tops)
	}
	byOwner := map[owner]*handIn{}
	for _, top := range tops {
		l, ok := read(top)
		if !ok {
			strays = append(strays, top.name)
			continue
		}
		l.name = cmp.Or(l.name, l.id) // Canvas drops the letters that it cannot spell, which may be all
		h := byOwner[l.owner]
		if h == nil {
			h = &handIn{owner: l.owner}
			byOwner[l.owner], handIns = h, append(handIns, h)
		}
		h.hasText = h.hasText || l.isText
		if l.isText || l.isNote {
			continue
		}
		for _, entry := range top.entries {
			shown := strings.TrimPrefix(l.file+strings.TrimPrefix(entry.Name, top.name), "/")
			h.files = append(h.files, &file{Entry: entry, shown: shown, upload: l.upload, late: l.late})
		}
	}
	return handIns, strays
}

func readFolder(top topEntry) (label, bool) {
	if top.isFolder || !isArchive(top.name) {
		return label{owner: owner{name: top.name}}, top.holdsFiles()
	}
	name := strings.TrimSuffix(strings.TrimSuffix(top.name, path.Ext(top.name)), ".tar")
	return label{owner: owner{name: name}, file: top.name}, true
}

// parseMoodle reads NAME_ID_assignsubmission_PLUGIN, which may go on with an underscore and the name of a file.
func parseMoodle(name string) (label, bool) {
	student, rest, isWork := strings.Cut(name, "_assignsubmission_")
	if !isWork {
		student, rest, _ = strings.Cut(name, "_assignfeedback_")
	}
	end := strings.LastIndexByte(student, '_')
	if rest == "" || end < 0 || !isNumber(student[end+1:]) || strings.Contains(name, "/") {
		return label{}, false
	}
	plugin, file, _ := strings.Cut(rest, "_")
	return label{owner: owner{student[:end], student[end+1:]}, file: file, isText: plugin == "onlinetext", isNote: !isWork || plugin != "file"}, true
}

// isFromPlatform reports whether a name is that of a student's entry in Moodle's or Canvas's download.
func isFromPlatform(name string) bool {
	_, isMoodle := parseMoodle(name)
	return isMoodle || len(canvasReadings(name)) > 0
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// canvasReadings returns the ways to read a name as name_USERID_FILEID_FILE. There are several if the student's name
// ends in a number, or the file's begins with one.
func canvasReadings(name string) []label {
	var readings []label
	parts := strings.Split(name, "_")
	for i := 1; i+1 < len(parts) && !strings.Contains(name, "/"); i++ {
		if !isNumber(parts[i]) {
			continue
		}
		student := parts[:i]
		l := label{late: i > 1 && (parts[i-1] == "LATE" || parts[i-1] == "late"), file: strings.Join(parts[i+2:], "_")}
		if l.late {
			student = parts[:i-1]
		}
		l.owner = owner{strings.Join(student, "_"), parts[i]}
		upload, err := strconv.ParseUint(parts[i+1], 10, 64)
		l.isText = l.file == "" && (parts[i+1] == "text.html" || parts[i+1] == "link.html")
		if !l.isText && (err != nil || l.file == "") {
			continue
		}
		l.upload = upload
		if l.late && len(readings) == 0 {
			return []label{l} // the word shows where the name ends
		}
		readings = append(readings, l)
	}
	return readings
}

// canvasReader returns a function that reads an entry's name. Of several readings, it takes the one whose ids are as
// long as those of the names that are plain, or if none is plain, the one with the longest ids.
func canvasReader(tops []topEntry) func(topEntry) (label, bool) {
	type lengths struct{ user, upload int }
	lengthsOf := func(l label) lengths { return lengths{len(l.id), len(strconv.FormatUint(l.upload, 10))} }
	plain, known := map[lengths]bool{}, map[owner]bool{}
	for _, top := range tops {
		if readings := canvasReadings(top.name); len(readings) == 1 && !readings[0].isText {
			plain[lengthsOf(readings[0])], known[readings[0].owner] = true, true
		}
	}
	usual := slices.Collect(maps.Keys(plain))
	oddness := func(l label) int {
		own := lengthsOf(l)
		if len(usual) == 0 {
			return -min(own.user, own.upload)
		}
		distances := make([]int, len(usual))
		for i, u := range usual {
			distances[i] = max(own.user-u.user, u.user-own.user) + max(own.upload-u.upload, u.upload-own.upload)
		}
		return slices.Min(distances)
	}
	return func(top topEntry) (label, bool) {
		readings := canvasReadings(top.name)
		if len(readings) == 0 {
			return label{}, false
		}
		if i := slices.IndexFunc(readings, func(l label) bool { return known[l.owner] }); i >= 0 {
			return readings[i], true
		}
		return slices.MinFunc(readings, func(a, b label) int { return cmp.Compare(oddness(a), oddness(b)) }), true
	}
}
