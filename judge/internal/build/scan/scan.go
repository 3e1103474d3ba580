// Package scan follows a source's references to other local files, and adds those files to the snapshot.
// It knows no language. Each language writes its own Scanner, usually with Mask and Matches.
package scan

import (
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/build/snapshot"
)

// maxReferenceBytes limits the total length of the paths that are looked up, and so the time that Follow takes.
const maxReferenceBytes = 4 << 20

// Reference is a file that a source may need. The file need not exist.
type Reference struct {
	Path string
	// IsData means that the file is used byte for byte, so it is neither cleaned nor scanned.
	IsData bool
	// Accept, if set, is shown the file and decides whether it joins the build.
	Accept func(*snapshot.File) bool
}

// Scanner calls yield with each reference in a file, until yield returns false.
type Scanner func(file *snapshot.File, yield func(Reference) bool)

// Follow adds to snap the files that own refer to, the files that those refer to, and so on.
// It returns own followed by the added files that are code, and the set of files that another file refers to.
func Follow(snap *snapshot.Snapshot, own []*snapshot.File, scan Scanner) (code []*snapshot.File, referred map[*snapshot.File]bool, err error) {
	code, referred = slices.Clone(own), map[*snapshot.File]bool{}
	pathBytes := 0
	for i := 0; i < len(code); i++ {
		from := code[i]
		for ref := range func(yield func(Reference) bool) { scan(from, yield) } {
			pathBytes += len(ref.Path)
			if pathBytes > maxReferenceBytes {
				return nil, nil, snapshot.Faultf("%s: refers to too many files; the limit is %d MiB of their paths", snap.Show(from.Origin), maxReferenceBytes>>20)
			}
			if ref.Path == from.Origin {
				continue
			}
			file, isNew, err := add(snap, ref)
			if err != nil {
				return nil, nil, err
			}
			if isNew && !ref.IsData {
				code = append(code, file)
			}
			referred[file] = true
		}
	}
	return code, referred, nil
}

// add puts the file that ref names into snap. The file is nil if it is missing, forbidden or not accepted.
func add(snap *snapshot.Snapshot, ref Reference) (file *snapshot.File, isNew bool, err error) {
	file, err = snap.ReadOptional(ref.Path)
	if file == nil || snap.Has(ref.Path) {
		return file, false, err
	}
	if !ref.IsData {
		file.Clean()
	}
	if ref.Accept != nil && !ref.Accept(file) {
		return nil, false, nil
	}
	return file, true, snap.Add(file)
}

// PathIn returns the path that name means when a source in dir mentions it.
func PathIn(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}
