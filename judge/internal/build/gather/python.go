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
		longString(`"""`), longString("'''"), lineString(`"`), lineString("'"),
	}
}

// pythonScanner follows imports from top, the entry point's folder, as Python does.
func pythonScanner(top string) scanner {
	statement := regexp.MustCompile(`\b(?:from\b[ \t]*(\.*)[ \t]*([\pL\w.]*)[ \t]*)?\bimport\b[ \t]*(?:\(([^()]*)\)|([^\n;]*))`)
	return func(file *snapshot.File, offer func(reference) bool) {
		code := bytes.ReplaceAll(mask(file.Data, pythonQuotes()), []byte("\\\n"), []byte(" "))
		for m := range matches(statement, code, code) {
			dir := top
			if dots := len(m.group(1)); dots > 0 {
				dir = filepath.Join(file.Origin, strings.Repeat("../", dots))
			}
			for clause := range strings.SplitSeq(m.group(3)+m.group(4), ",") {
				if words := strings.Fields(clause); len(words) > 0 && !offerModules(dir, m.group(2)+"."+words[0], offer) {
					return
				}
			}
		}
	}
}

// offerModules offers each step of a dotted name as a module and as a package.
func offerModules(dir, dotted string, offer func(reference) bool) bool {
	for part := range strings.FieldsFuncSeq(dotted, func(r rune) bool { return r == '.' }) {
		dir = filepath.Join(dir, part)
		if !offer(reference{path: dir + ".py"}) || !offer(reference{path: filepath.Join(dir, "__init__.py")}) {
			return false
		}
	}
	return true
}
