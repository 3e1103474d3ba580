package kattis

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// startInKotlinClass starts a Kotlin program in the source of a class, such as contest.SolKt.
// No source refers to another by its file's name, so they can be renamed until only that one is named main.
func (r *reader) startInKotlinClass(p *program, stated string) {
	sources := p.sources()
	i := slices.IndexFunc(sources, func(name string) bool {
		return name == path.Clean(stated) || hasKotlinClass(name, r.Peek(p.files[name]), stated)
	})
	if i < 0 {
		r.Note("%s has no class %q, which is its entrypoint; it starts in the source with a main function", p.source, stated)
		return
	}
	for _, name := range sources {
		if isNamedMain(name) && name != sources[i] {
			p.rename(name, withExtension(name, "-unstarted"+p.extension))
		}
	}
	if !isNamedMain(sources[i]) {
		p.rename(sources[i], path.Join(path.Dir(sources[i]), "main"+p.extension))
	}
}

// hasKotlinClass reports whether the source of this name and code compiles to a class, which is named with its package.
func hasKotlinClass(name, code, class string) bool {
	if pkg := regexp.MustCompile(`(?m)^\s*package\s+([\pL\w.]+)`).FindStringSubmatch(code); pkg != nil {
		var inPackage bool
		class, inPackage = strings.CutPrefix(class, pkg[1]+".")
		if !inPackage {
			return false
		}
	}
	ofFile := regexp.MustCompile(`[^\pL\w]`).ReplaceAllString(stem(name), "_") + "Kt"
	declared := regexp.MustCompile(`(\b(class|object)\s+|@file:\s*JvmName\(")` + regexp.QuoteMeta(class) + `[^\pL\w]`)
	// The class of 1.kt is _1Kt.
	return strings.EqualFold(class, ofFile) || class == "_"+ofFile || declared.MatchString(code)
}
