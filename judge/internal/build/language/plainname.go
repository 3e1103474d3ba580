package language

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
)

// plainName returns a relative path that has only ASCII letters, digits and a few harmless signs. A part of the path
// that has to change gets a digest of what it was, so that different paths stay different.
func plainName(path string) string {
	const maxKept = 100 // bytes, since a compiler may name its own files after a source
	unsafe := regexp.MustCompile(`[^\w. -]`)
	return regexp.MustCompile(`[^/`+regexp.QuoteMeta(string(filepath.Separator))+`]+`).ReplaceAllStringFunc(path, func(part string) string {
		plain := unsafe.ReplaceAllString(part, "_")
		if plain == part && len(part) <= maxKept {
			return part
		}
		return fmt.Sprintf("%.4x_%s", sha256.Sum256([]byte(part)), plain[max(0, len(plain)-maxKept):])
	})
}
