package golang

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/build/snapshot"
)

const maxPatterns = 100

// addEmbeds adds the files that the //go:embed lines of s name.
func (p *Program) addEmbeds(into *pkg, s source) error {
	for _, directive := range s.embeds {
		for _, pattern := range splitPatterns(directive.text) {
			if p.patterns++; p.patterns > maxPatterns {
				return snapshot.Faultf("%s: more than %d go:embed patterns, the limit", p.at(s, directive.line), maxPatterns)
			}
			paths, err := p.matchEmbed(into.dir, pattern)
			if err != nil {
				return err
			}
			if len(paths) == 0 {
				return snapshot.Faultf("%s: go:embed %s matches no file in the package's folder", p.at(s, directive.line), pattern)
			}
			var names []string
			for _, path := range paths {
				if _, err := p.snap.Take(path); err != nil {
					return err
				}
				name, _ := filepath.Rel(into.dir, path)
				names = append(names, filepath.ToSlash(name))
			}
			if into.embeds == nil {
				into.embeds = map[string][]string{}
			}
			into.embeds[pattern] = names
		}
	}
	return nil
}

func (p *Program) matchEmbed(dir, pattern string) ([]string, error) {
	glob, all := strings.CutPrefix(pattern, "all:")
	if glob == "." || !fs.ValidPath(glob) {
		return nil, nil
	}
	matches, _ := fs.Glob(os.DirFS(dir), glob)
	var paths []string
	for _, match := range matches {
		path := filepath.Join(dir, match)
		if !fspath.IsDir(path) || p.snap.Refusal(path) != "" {
			paths = append(paths, path)
			continue
		}
		inside, err := p.snap.Walk(path, func(path string) bool { return !all && strings.IndexAny(filepath.Base(path), "._") == 0 })
		if err != nil {
			return nil, err
		}
		paths = append(paths, inside...)
	}
	slices.Sort(paths)
	return paths, nil
}

// splitPatterns splits at spaces, except inside Go's quotes.
func splitPatterns(args string) []string {
	var patterns []string
	for args = strings.TrimSpace(args); args != ""; args = strings.TrimSpace(args) {
		raw, err := strconv.QuotedPrefix(args)
		pattern, _ := strconv.Unquote(raw)
		if err != nil {
			raw = args[:strings.IndexAny(args+" ", " \t")]
			pattern = raw
		}
		patterns, args = append(patterns, pattern), args[len(raw):]
	}
	return patterns
}
