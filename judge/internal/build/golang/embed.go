package golang

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	gomodule "golang.org/x/mod/module"

	"cpjudge/judge/internal/build/snapshot"
)

const maxPatterns = 100

// loadEmbeds adds the files that the //go:embed comments of a package match.
func (p *Program) loadEmbeds(into *localPackage) error {
	into.embeds, into.embedded = map[string][]string{}, map[string]*snapshot.File{}
	for _, s := range into.sources {
		for _, pattern := range s.embeds {
			if err := p.addEmbed(into, pattern.text, p.at(s.File, pattern.line)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Program) addEmbed(into *localPackage, pattern, at string) error {
	p.embedPatterns++
	if p.embedPatterns > maxPatterns {
		return snapshot.Faultf("%s: more than %d go:embed patterns, the limit", at, maxPatterns)
	}
	paths, err := p.matchEmbed(into.dir, pattern, at)
	if err != nil {
		return err
	}
	var names []string
	for _, path := range paths {
		relative, _ := filepath.Rel(into.dir, path)
		name := filepath.ToSlash(relative)
		names = append(names, name)
		if into.embedded[name] != nil {
			continue
		}
		file, err := p.snap.ReadAndAdd(path)
		if err != nil {
			return err
		}
		if data, edited := p.asRead[file]; edited { // a file that is both compiled and embedded needs a second copy
			file = p.snap.Generate(fmt.Sprint(snapshot.GeneratedPrefix, len(p.snap.Files)), data)
		}
		into.embedded[name] = file
	}
	into.embeds[pattern] = names
	return nil
}

// matchEmbed returns the files in dir that pattern matches. A folder stands for the files under it.
func (p *Program) matchEmbed(dir, pattern, at string) ([]string, error) {
	glob, all := strings.CutPrefix(pattern, "all:")
	matches, _ := fs.Glob(os.DirFS(dir), glob)
	if len(matches) == 0 || glob == "." || !fs.ValidPath(glob) {
		return nil, snapshot.Faultf("%s: go:embed %s matches no file in the package's folder", at, pattern)
	}
	refuse := func(path, reason string) error {
		return snapshot.Faultf("%s: cannot embed %s: %s", at, p.snap.DisplayPath(path), reason)
	}
	var paths []string
	for _, match := range matches {
		path := filepath.Join(dir, match)
		if reason := p.embedRefusal(dir, path); reason != "" {
			return nil, refuse(path, reason)
		}
		if isFile(path) {
			paths = append(paths, path)
			continue
		}
		inside, err := p.snap.Walk(path, func(path string) bool { return isLeftOutOfEmbed(path, all) })
		if err != nil {
			return nil, err
		}
		if len(inside) == 0 {
			return nil, refuse(path, "it has no file to embed")
		}
		if i := slices.IndexFunc(inside, hasUnfitName); i >= 0 {
			return nil, refuse(inside[i], unfitName)
		}
		paths = append(paths, inside...)
	}
	slices.Sort(paths)
	return paths, nil
}

const unfitName = "a module cannot hold a file of that name"

// embedRefusal says why a pattern of the package in dir may not match path. It is empty if it may.
func (p *Program) embedRefusal(dir, path string) string {
	if reason := p.snap.Refusal(path); reason != "" {
		return reason
	}
	if nestedModule(dir, path) != "" {
		return "it is in another module"
	}
	for ; len(path) > len(dir); path = filepath.Dir(path) {
		if hasUnfitName(path) {
			return unfitName
		}
		if info, err := os.Lstat(path); err != nil || !info.IsDir() && !info.Mode().IsRegular() {
			return "Go embeds only ordinary files, and follows no link"
		}
	}
	return ""
}

// isLeftOutOfEmbed reports whether the go command passes over path when it embeds a folder above it.
// all is true for a pattern that starts with "all:".
func isLeftOutOfEmbed(path string, all bool) bool {
	if strings.IndexAny(filepath.Base(path), "._") == 0 && (!all || hasUnfitName(path)) {
		return true
	}
	info, err := os.Lstat(path)
	if err == nil && info.IsDir() {
		return hasUnfitName(path) || isFile(filepath.Join(path, "go.mod"))
	}
	return err == nil && !info.Mode().IsRegular()
}

func hasUnfitName(path string) bool {
	name := filepath.Base(path)
	return gomodule.CheckFilePath(name) != nil || slices.Contains([]string{".bzr", ".git", ".hg", ".svn"}, name)
}

// splitPatterns splits the arguments of a //go:embed line at spaces, except inside quotes.
func splitPatterns(args string, line int) []argument {
	var patterns []argument
	for args = strings.TrimSpace(args); args != ""; args = strings.TrimSpace(args) {
		raw, err := strconv.QuotedPrefix(args)
		pattern, _ := strconv.Unquote(raw)
		if err != nil {
			raw = args[:strings.IndexAny(args+" ", " \t")]
			pattern = raw
		}
		patterns, args = append(patterns, argument{pattern, line}), args[len(raw):]
	}
	return patterns
}
