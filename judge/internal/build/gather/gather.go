package gather

import (
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
)

// Sources are the files that a language's commands name.
type Sources struct {
	// Entry is {source} when running.
	Entry *snapshot.File
	// Batches holds {source} for each time that the compiler is called.
	Batches [][]*snapshot.File
	// MainClass is where a Java program starts; empty if it has no main method.
	MainClass string
}

// reference is a file that a source may need. It need not exist.
type reference struct {
	path string
	data bool // included as it is: neither cleaned nor scanned
	// wanted, if set, has the last word once the file is read.
	wanted func(*snapshot.File) bool
}

// scanner offers each reference of a file, until offer returns false.
type scanner func(file *snapshot.File, offer func(reference) bool)

// maxReferenceBytes bounds the work of following references: each costs its path's length.
const maxReferenceBytes = 4 << 20

// Gather adds to snap the sources at paths, from Choose, and all that they refer to.
func Gather(snap *snapshot.Snapshot, lang *language.Language, paths []string) (Sources, error) {
	leaders := leading(paths)
	var own []*snapshot.File
	for _, path := range slices.Concat(leaders[:1], filter(paths, func(path string) bool { return path != leaders[0] })) {
		file, err := snap.Take(path)
		if err != nil {
			return Sources{}, err
		}
		file.Clean()
		own = append(own, file)
	}
	code, referred, err := follow(snap, own, scannerFor(snap, lang.Family, own[0]))
	if err != nil {
		return Sources{}, err
	}
	own[0].Name = entryName(lang, code)
	sources := Sources{Entry: own[0]}
	switch lang.Family {
	case language.C, language.CPP:
		// The linker finds main. A source that another includes is no unit of its own.
		if units := filter(own, func(file *snapshot.File) bool { return !referred[file] }); len(units) > 0 {
			own = units
		}
		return Sources{Entry: own[0], Batches: [][]*snapshot.File{own}}, nil
	case language.Java:
		return arrangeJava(snap, code)
	case language.Rust:
		sources.Batches = [][]*snapshot.File{own[:1]}
	case language.Python:
		sources.Batches = [][]*snapshot.File{code}
	case language.JavaScript:
		declareModuleType(snap, code)
		sources.Batches = slices.Collect(slices.Chunk(code, 1))
	default:
		sources.Batches = [][]*snapshot.File{own}
	}
	if len(leaders) > 1 {
		return Sources{}, ambiguous(snap, leaders[0], leaders[1])
	}
	return sources, nil
}

func scannerFor(snap *snapshot.Snapshot, family language.Family, entry *snapshot.File) scanner {
	switch family {
	case language.C, language.CPP:
		return includeScanner(snap.Include)
	case language.Java:
		return javaScanner(snap)
	case language.Rust:
		return rustScanner()
	case language.Python:
		return pythonScanner(filepath.Dir(entry.Origin))
	case language.JavaScript:
		return javaScriptScanner()
	}
	return func(*snapshot.File, func(reference) bool) {}
}

// follow adds what own refers to, transitively. It returns all the code, own
// first, and which files another refers to.
func follow(snap *snapshot.Snapshot, own []*snapshot.File, scan scanner) (code []*snapshot.File, referred map[*snapshot.File]bool, err error) {
	code, referred = slices.Clone(own), map[*snapshot.File]bool{}
	for i, spent := 0, 0; i < len(code) && err == nil; i++ {
		from := code[i]
		scan(from, func(ref reference) bool {
			if spent += len(ref.path); spent > maxReferenceBytes {
				err = snapshot.Faultf("%s: refers to too many files; the limit is %d MiB of their paths", snap.Show(from.Origin), maxReferenceBytes>>20)
			}
			if err != nil || ref.path == from.Origin {
				return err == nil
			}
			var file *snapshot.File
			var added bool
			if file, added, err = admit(snap, ref); added && !ref.data {
				code = append(code, file)
			}
			referred[file] = true
			return err == nil
		})
	}
	return code, referred, err
}

func admit(snap *snapshot.Snapshot, ref reference) (file *snapshot.File, added bool, err error) {
	if file, err = snap.Find(ref.path); file == nil || snap.Has(ref.path) {
		return file, false, err
	}
	if !ref.data {
		file.Clean()
	}
	if ref.wanted != nil && !ref.wanted(file) {
		return nil, false, nil
	}
	return file, true, snap.Add(file)
}

// resolve returns the path that name, as written in a source, means in dir.
func resolve(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}
