package gather

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
)

func javaScriptQuotes() []quote {
	return append(slashComments(), longString("`"), lineString(`"`), lineString("'"))
}

// javaScriptScanner follows require and import of relative paths.
func javaScriptScanner() scanner {
	request := regexp.MustCompile(`\b(?:require|import|from)\s*\(?\s*["'\x60]([^"'\x60\n]+)["'\x60]`)
	return func(file *snapshot.File, offer func(reference) bool) {
		for m := range matches(request, file.Data, mask(file.Data, javaScriptQuotes())) {
			if !strings.HasPrefix(m.group(1), ".") {
				continue
			}
			for _, suffix := range []string{"", ".js", ".json", "/index.js"} {
				path := resolve(filepath.Dir(file.Origin), m.group(1)+suffix)
				if !offer(reference{path: path, data: filepath.Ext(path) == ".json"}) {
					return
				}
			}
		}
	}
}

// declareModuleType writes the package.json that tells Node, whatever its
// version and whatever lies above the cache, how to read each folder's .js
// files: as ES modules if any has their syntax.
func declareModuleType(snap *snapshot.Snapshot, code []*snapshot.File) {
	moduleSyntax := regexp.MustCompile(`(?m)(?:^|;)\s*(?:import\s*["'{*]|import\s+[\w$]|export\s+\w|export\s*[{*])|\bimport\.meta\b`)
	var dirs []string
	isModule := map[string]bool{}
	for _, file := range code {
		if dir := filepath.Dir(file.Name); filepath.Ext(file.Name) == ".js" {
			if !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
			masked := mask(file.Data, javaScriptQuotes())
			isModule[dir] = isModule[dir] || moduleSyntax.Match(masked) || awaitsAtTop(masked)
		}
	}
	for _, dir := range dirs {
		kind := "commonjs"
		if isModule[dir] {
			kind = "module"
		}
		snap.Generate(filepath.Join(dir, "package.json"), []byte(`{"type": "`+kind+`"}`))
	}
}

// awaitsAtTop reports whether a file that never says async, and so has no
// function that may await, awaits all the same.
func awaitsAtTop(masked []byte) bool {
	return regexp.MustCompile(`\bawait\s+[\w(]`).Match(masked) && !regexp.MustCompile(`\basync\b|\brequire\b`).Match(masked)
}
