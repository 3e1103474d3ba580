package gather

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
)

func pythonQuotes() []quote {
	return []quote{
		{open: "#", close: "\n", comment: true, oneLine: true},
		{open: `"""`, close: `"""`, escapes: true}, {open: "'''", close: "'''", escapes: true},
		{open: `"`, close: `"`, escapes: true, oneLine: true}, {open: "'", close: "'", escapes: true, oneLine: true},
	}
}

// pythonScanner follows imports from top, the entry point's folder, as Python does.
func pythonScanner(top string) scanner {
	statement := regexp.MustCompile(`\b(?:from\b[ \t]*(\.*)[ \t]*([\pL\w.]*)[ \t]*)?\bimport\b[ \t]*(?:\(([^()]*)\)|([^\n;]*))`)
	return func(file *snapshot.File) []reference {
		var refs []reference
		code := bytes.ReplaceAll(mask(file.Data, pythonQuotes()), []byte("\\\n"), []byte(" "))
		for m := range matches(statement, code, code) {
			dir := top
			if dots := len(m.group(1)); dots > 0 {
				dir = filepath.Join(file.Origin, strings.Repeat("../", dots))
			}
			for clause := range strings.SplitSeq(m.group(3)+m.group(4), ",") {
				if words := strings.Fields(clause); len(words) > 0 {
					refs = append(refs, pythonModules(dir, m.group(2)+"."+words[0])...)
				}
			}
		}
		return refs
	}
}

// pythonModules offers each step of a dotted name as a module and as a package.
func pythonModules(dir, dotted string) []reference {
	var refs []reference
	for part := range strings.FieldsFuncSeq(dotted, func(r rune) bool { return r == '.' }) {
		if len(refs) > maxNesting {
			break
		}
		dir = filepath.Join(dir, part)
		refs = append(refs, reference{path: dir + ".py"}, reference{path: filepath.Join(dir, "__init__.py")})
	}
	return refs
}
