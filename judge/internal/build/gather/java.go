package gather

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
)

const maxMains = 16

// javaUnit is what a Java file declares.
type javaUnit struct {
	pkg     string
	imports []string
	types   []string // at the top level
	public  string
	mains   []string // the classes with a main method, like Outer$Inner; "" for a file with no class
	masked  []byte
}

func javaQuotes() []quote {
	return append(slashComments(), longString(`"""`), lineString(`"`), lineString("'"))
}

// javaReader returns a function that outlines a file.
func javaReader() func(*snapshot.File) javaUnit {
	const (
		keyword = 1 + iota
		dotted
		modifiers
		typeName
	)
	item := regexp.MustCompile(`\b(package|import)\s+(?:static\s+)?([\pL\w$.*]+)\s*;` +
		`|\b((?:(?:public|final|abstract|strictfp|sealed)\s+)*)(?:class|interface|enum|record)\s+([\pL\w$]+)|\bvoid\s+main\s*\(\s*(?:\)|[^()]*\bString\b)|[{};]`)
	return func(file *snapshot.File) javaUnit {
		unit := javaUnit{masked: mask(file.Data, javaQuotes())}
		var open []string // for each open brace, its type or ""
		var declared string
		for m := range matches(item, unit.masked, unit.masked) {
			switch text := m.group(0); {
			case m.group(keyword) == "package":
				unit.pkg = m.group(dotted)
			case m.group(keyword) == "import":
				unit.imports = append(unit.imports, m.group(dotted))
			case m.group(typeName) != "":
				if declared = m.group(typeName); len(open) == 0 {
					unit.declare(declared, strings.Contains(m.group(modifiers), "public"))
				}
			case text == "{" && len(open) < maxNesting:
				open, declared = append(open, declared), ""
			case text == "}":
				open = open[:max(0, len(open)-1)]
			case text == ";":
				declared = ""
			case text != "{" && len(unit.mains) < maxMains && !slices.Contains(open, ""):
				unit.noteMain(strings.Join(open, "$"), !strings.HasSuffix(text, ")"))
			}
		}
		return unit
	}
}

func (u *javaUnit) declare(name string, public bool) {
	if u.types = append(u.types, name); public && u.public == "" {
		u.public = name
	}
}

// noteMain ranks a classic main(String[]) before a main(), which only new versions of Java start.
func (u *javaUnit) noteMain(class string, classic bool) {
	if classic {
		u.mains = slices.Insert(u.mains, 0, class)
	} else {
		u.mains = append(u.mains, class)
	}
}

// javaScanner offers Name.java, from the file's own folder and from each
// imported package's, where the file uses Name and that file declares it.
func javaScanner(snap *snapshot.Snapshot) scanner {
	read := javaReader()
	return func(file *snapshot.File, offer func(reference) bool) {
		if snap.Alone {
			return // a folder's sources are all taken already
		}
		unit := read(file)
		for _, dir := range unit.folders(filepath.Dir(file.Origin)) {
			entries, _ := snap.List(dir)
			for _, entry := range entries {
				name, isJava := strings.CutSuffix(entry.Name(), ".java")
				if isJava && !slices.Contains(unit.types, name) && unit.uses(name) {
					declares := func(other *snapshot.File) bool { return slices.Contains(read(other).types, name) }
					if !offer(reference{path: filepath.Join(dir, entry.Name()), wanted: declares}) {
						return
					}
				}
			}
		}
	}
}

func (u *javaUnit) folders(own string) []string {
	top := own
	if u.pkg != "" {
		top = strings.TrimSuffix(own, filepath.FromSlash("/"+strings.ReplaceAll(u.pkg, ".", "/")))
	}
	dirs := []string{own}
	for _, imported := range u.imports {
		// The package is all but the last name, or for a member all but the last two.
		parent := filepath.Dir(filepath.Join(top, strings.ReplaceAll(imported, ".", "/")))
		if first, _, _ := strings.Cut(imported, "."); first != "java" && first != "javax" && fspath.Within(filepath.Dir(parent), top) {
			dirs = append(dirs, parent, filepath.Dir(parent))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// uses reports whether the file has name as a word, and no nested type of that name.
func (u *javaUnit) uses(name string) bool {
	if !bytes.Contains(u.masked, []byte(name)) {
		return false
	}
	word := regexp.QuoteMeta(strings.ToValidUTF8(name, "?")) + `[^\pL\w$]`
	return regexp.MustCompile(`[^\pL\w$]`+word).Match(u.masked) && !regexp.MustCompile(`\b(?:class|interface|enum|record)\s+`+word).Match(u.masked)
}

// arrangeJava names each file after its public class, as javac demands, and finds the main class.
func arrangeJava(snap *snapshot.Snapshot, code []*snapshot.File) (Sources, error) {
	read := javaReader()
	var starts []*snapshot.File
	classes := map[*snapshot.File]string{}
	for _, file := range code {
		// Comments in a legacy encoding are common, and javac rejects them.
		file.Data = bytes.ToValidUTF8(file.Data, []byte("?"))
		unit := read(file)
		name, class, runs := unit.start()
		if name != "" && filepath.Base(file.Name) != name+".java" {
			file.Name = filepath.Join(file.Name+".d", name+".java")
		}
		if runs && (snap.IsDir || file == code[0]) {
			starts, classes[file] = append(starts, file), class
		}
	}
	if named := filter(starts, func(file *snapshot.File) bool { return isNamedMain(file.Origin) || isNamedMain(file.Name) }); len(named) > 0 {
		starts = named[:1]
	}
	sources := Sources{Entry: code[0], Batches: [][]*snapshot.File{code}}
	if len(starts) > 1 {
		return Sources{}, ambiguous(snap, starts[0].Origin, starts[1].Origin)
	} else if len(starts) == 1 {
		sources.Entry, sources.MainClass = starts[0], classes[starts[0]]
	}
	return sources, nil
}

// start returns the name that the file must have, if any, and its main class in full.
func (u *javaUnit) start() (fileStem, class string, runs bool) {
	if len(u.mains) == 0 {
		return u.public, "", false
	}
	if class = u.mains[0]; slices.Contains(u.mains, "") {
		return "Main", "Main", true
	}
	for _, preferred := range []string{"Main", u.public} {
		if slices.Contains(u.mains, preferred) {
			class = preferred
		}
	}
	return u.public, strings.TrimPrefix(u.pkg+"."+class, "."), true
}
