package gather

import (
	"path/filepath"
	"regexp"
	"slices"

	"cpjudge/judge/internal/build/snapshot"
)

func rustQuotes() []quote {
	return append(slashComments(),
		quote{open: `r##"`, close: `"##`}, quote{open: `r#"`, close: `"#`}, quote{open: `r"`, close: `"`},
		longString(`"`),
		quote{open: "'", close: "'", escapes: true, oneLine: true, oneRune: true})
}

// rustScanner follows mod, #[path] and the include! macros. Where a module's
// file lies depends on how its parent was reached, so both places are offered.
func rustScanner() scanner {
	const (
		moduleName = 1 + iota
		moduleEnd
		macroSuffix
		literal
	)
	item := regexp.MustCompile(`\bmod\s+(?:r#)?(\w+)\s*([;{])|(?:\bpath\s*=|\binclude(_str|_bytes)?!\s*[(\[{])\s*r?#*"([^"]*)"|[{}]`)
	return func(file *snapshot.File, offer func(reference) bool) {
		var open []string // for each open brace, its inline module or ""
		dir := filepath.Dir(file.Origin)
		going := true
		offerAll := func(name string, data bool) {
			inner := filepath.Join(slices.DeleteFunc(slices.Clone(open), func(module string) bool { return module == "" })...)
			for _, base := range []string{dir, filepath.Join(dir, inner), filepath.Join(dir, stem(file.Origin), inner)} {
				going = going && offer(reference{path: resolve(base, name), data: data})
			}
		}
		for m := range matches(item, file.Data, mask(file.Data, rustQuotes())) {
			switch {
			case !going:
				return
			case m.group(moduleEnd) == ";":
				offerAll(m.group(moduleName)+".rs", false)
				offerAll(filepath.Join(m.group(moduleName), "mod.rs"), false)
			case m.group(literal) != "":
				offerAll(m.group(literal), m.group(macroSuffix) != "")
			case m.group(0) == "}":
				open = open[:max(0, len(open)-1)]
			case len(open) < maxNesting:
				open = append(open, m.group(moduleName))
			}
		}
	}
}
