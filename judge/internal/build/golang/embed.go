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

// addEmbed adds the files that one pattern of a //go:embed line matches.
func (p *Program) addEmbed(into *localPackage, pattern, at string) error {
	p.embedPatterns++
	if p.embedPatterns > maxPatterns {
		return snapshot.Faultf("%s: more than %d go:embed patterns, the limit", at, maxPatterns)
	}
	paths, err := p.matchEmbed(into.dir, pattern)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return snapshot.Faultf("%s: go:embed %s matches no file in the package's folder", at, pattern)
	}
	var names []string
	for _, path := range paths {
		file, err := p.snap.ReadAndAdd(path)
		if err != nil {
			return err
		}
		relative, _ := filepath.Rel(into.dir, path)
		name := filepath.ToSlash(relative)
		names, into.embedded[name] = append(names, name), file
	}
	into.embeds[pattern] = names
	return nil
}

// matchEmbed returns the files in dir that pattern matches. A folder stands for all the files under it,
// except those whose names start with "." or "_". Those count too if the pattern starts with "all:".
func (p *Program) matchEmbed(dir, pattern string) ([]string, error) {
	glob, all := strings.CutPrefix(pattern, "all:")
	if glob == "." || !fs.ValidPath(glob) {
		return nil, nil
	}
	matches, _ := fs.Glob(os.DirFS(dir), glob)
	var paths []string
	for _, match := range matches {
		path := filepath.Join(dir, match)
		// A forbidden folder is returned as it is, so that the attempt to read it gives the reason.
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

// splitPatterns splits the arguments of a //go:embed line at spaces, except inside quotes.
func splitPatterns(args string, line int) []embedPattern {
	var patterns []embedPattern
	for args = strings.TrimSpace(args); args != ""; args = strings.TrimSpace(args) {
		raw, err := strconv.QuotedPrefix(args)
		pattern, _ := strconv.Unquote(raw)
		if err != nil {
			raw = args[:strings.IndexAny(args+" ", " \t")]
			pattern = raw
		}
		patterns, args = append(patterns, embedPattern{pattern, line}), args[len(raw):]
	}
	return patterns
}
