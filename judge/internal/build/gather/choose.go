// Package gather decides a submission's language and entry point, and follows
// its references to local files. Go's imports are package golang's job.
package gather

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
)

// Choose returns the language of snap's source and its source files, shallowest
// first. For a folder of Go it returns just the main package's folder.
func Choose(snap *snapshot.Snapshot, table *language.Table) (*language.Language, []string, error) {
	if !snap.IsDir {
		if lang := table.Of(snap.Path); lang != nil {
			return lang, []string{snap.Path}, nil
		}
		return nil, nil, unknown(snap, table, "no language has this file's extension")
	}
	entries, err := snap.List(snap.Path)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		if lang := table.Of(entry.Name()); lang != nil && lang.Family == language.Go && !entry.IsDir() && !isLitter(entry.Name()) {
			return lang, []string{snap.Path}, nil
		}
	}
	return chooseInTree(snap, table)
}

func chooseInTree(snap *snapshot.Snapshot, table *language.Table) (*language.Language, []string, error) {
	paths, err := snap.Walk(snap.Path, func(path string) bool {
		// A problem's folder must never be taken for one of its other solutions.
		other := !snap.Alone && (path == filepath.Join(snap.Path, "solutions") || path == filepath.Join(snap.Path, "tools"))
		return other || isLitter(filepath.Base(path))
	})
	if err != nil {
		return nil, nil, err
	}
	if paths = slices.DeleteFunc(paths, func(path string) bool { return table.Of(path) == nil }); len(paths) == 0 {
		return nil, nil, unknown(snap, table, "no source file in this folder")
	}
	leaders := leading(paths)
	lang := table.Of(leaders[0])
	for _, other := range leaders {
		if table.Of(other) != lang || lang.Family == language.Go && filepath.Dir(other) != filepath.Dir(leaders[0]) {
			return nil, nil, ambiguous(snap, leaders[0], other)
		}
	}
	if lang.Family == language.Go {
		return lang, []string{filepath.Dir(leaders[0])}, nil
	}
	return lang, slices.DeleteFunc(paths, func(path string) bool { return table.Of(path) != lang }), nil
}

// leading returns the candidates for the entry point: the shallowest files
// named like one, or if there is none the shallowest of all.
func leading(paths []string) []string {
	if named := filter(paths, isNamedMain); len(named) > 0 {
		paths = named
	}
	depth := func(path string) int { return strings.Count(path, string(filepath.Separator)) }
	return filter(paths, func(path string) bool { return depth(path) == depth(paths[0]) })
}

func isNamedMain(path string) bool {
	return slices.Contains([]string{"main", "Main", "__main__"}, stem(path))
}

// isLitter picks what editors, archivers and package managers leave behind.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "__pycache__", "node_modules", "venv", "CMakeFiles"}, name)
}

func unknown(snap *snapshot.Snapshot, table *language.Table, cause string) error {
	return snapshot.Faultf("%s: %s; sources end in %s, and problems/languages.toml can add more",
		snap.Show(snap.Path), cause, strings.Join(table.Extensions(), " "))
}

func ambiguous(snap *snapshot.Snapshot, one, other string) error {
	return snapshot.Faultf("%s: cannot tell whether the program starts in %s or %s; name one file, and only one, main",
		snap.Show(snap.Path), snap.Show(one), snap.Show(other))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}
