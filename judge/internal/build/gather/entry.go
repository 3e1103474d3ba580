package gather

import (
	"path/filepath"
	"regexp"
	"strings"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
)

// maxStem leaves a compiler room to name its own files after the source.
const maxStem = 200

// entryName is what the compiler calls the entry point, code[0]. Its author's
// choice of name must not decide the verdict.
func entryName(lang *language.Language, code []*snapshot.File) string {
	entry := code[0]
	dir, base := filepath.Split(entry.Name)
	extension := filepath.Ext(base)
	stem := strings.TrimSuffix(base, extension)
	// Archives made on Windows unpack to names that are not UTF-8, which Java, Node and Rust cannot open.
	stem = strings.ToValidUTF8(stem[:min(len(stem), maxStem)], "_")
	if lang.Family == language.Python && len(code) == 1 && importsOwnName(entry) {
		stem += "_"
	}
	if lang.Splices() {
		return regexp.MustCompile(`[^\w./\\-]`).ReplaceAllString(dir+stem+extension, "_")
	}
	return dir + stem + extension
}

// importsOwnName finds the likes of `import queue` in queue.py, which means the library's.
func importsOwnName(file *snapshot.File) (found bool) {
	pythonScanner(filepath.Dir(file.Origin))(file, func(ref reference) bool {
		found = ref.path == file.Origin
		return !found
	})
	return found
}
