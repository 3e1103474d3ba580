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
	return func(file *snapshot.File, offer func(reference) bool) {
		for line := range bytes.Lines(file.Data) {
			if !bytes.ContainsRune(line, '#') {
				continue
			}
			for m := range matches(directive, line, line) {
				dirs := include
				if m.group(2) == `"` {
					dirs = append([]string{filepath.Dir(file.Origin)}, include...)
				}
				for _, dir := range dirs {
					if !offer(reference{path: resolve(dir, m.group(3)), data: m.group(1) != ""}) {
						return
					}
				}
			}
		}
	}
}
