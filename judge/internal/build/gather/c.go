package gather

import (
	"bytes"
	"path/filepath"
	"regexp"

	"cpjudge/judge/internal/build/snapshot"
)

// includeScanner follows every #include, in comments and dead branches too: a
// spare header does no harm. One written with <> is sought only in include.
func includeScanner(include []string) scanner {
	directive := regexp.MustCompile(`(?:#\s*(?:include|import|(embed))|__has_include\s*\()\s*(["<])([^">]+)[">]`)
	return func(file *snapshot.File) []reference {
		var refs []reference
		for line := range bytes.Lines(file.Data) {
			if !bytes.ContainsRune(line, '#') {
				continue
			}
			for _, match := range directive.FindAllSubmatch(line, -1) {
				dirs := include
				if match[2][0] == '"' {
					dirs = append([]string{filepath.Dir(file.Origin)}, include...)
				}
				for _, dir := range dirs {
					refs = append(refs, reference{path: resolve(dir, string(match[3])), data: match[1] != nil})
				}
			}
		}
		return refs
	}
}
