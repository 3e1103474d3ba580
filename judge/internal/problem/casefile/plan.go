package casefile

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
)

// maxNameLength leaves room for an extension in a file's name.
const maxNameLength = 250

// plan returns the files to write for entries, by their paths relative to dir.
func plan(dir string, existing Set, entries []Entry, force bool) (map[string]Data, error) {
	byName := map[string]Case{}
	for _, c := range existing.Cases {
		byName[c.Name] = c
	}
	files := map[string]Data{}
	seen := map[string]bool{}
	for _, entry := range entries {
		if err := CheckName(entry.Name); err != nil {
			return nil, err
		}
		if seen[entry.Name] {
			return nil, fmt.Errorf("two of the new cases are named %q; add them one at a time, with --name", entry.Name)
		}
		seen[entry.Name] = true
		for path, data := range destinations(dir, entry, byName[entry.Name]) {
			if _, err := os.Lstat(path); err == nil && !force {
				return nil, fmt.Errorf("case %s exists (%s); give another --name, or replace it with --force", entry.Name, path)
			}
			file, err := filepath.Rel(dir, path)
			if err != nil {
				return nil, err
			}
			files[file] = data
		}
	}
	return files, nil
}

// destinations returns the files to write for entry, by path. If it replaces the case old, it keeps the names of those
// files, and overwrites every expected file that could be taken for the answer to the new input.
func destinations(dir string, entry Entry, old Case) map[string]Data {
	stem := filepath.Join(dir, filepath.FromSlash(entry.Name))
	files := map[string]Data{}
	if !entry.Input.Missing() {
		files[cmp.Or(old.Input, stem+".in")] = entry.Input
	}
	hasAnswer := false
	for _, path := range []string{old.Answer, stem + ".out", stem + ".ans"} {
		if _, err := os.Lstat(path); err == nil {
			files[path], hasAnswer = entry.Answer, true
		}
	}
	if !hasAnswer && !entry.Answer.Missing() {
		files[stem+".out"] = entry.Answer
	}
	return files
}

// CheckName refuses a name that would lead out of the folder, or that Find would ignore.
func CheckName(name string) error {
	parts := strings.Split(name, "/")
	if slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxNameLength }) {
		return fmt.Errorf("the case name %.20s... is longer than %d bytes; give a shorter one with --name", name, maxNameLength)
	}
	local := filepath.IsLocal(filepath.FromSlash(name)) && !strings.ContainsAny(name, "\\\x00")
	findable := len(parts) <= maxDepth && !slices.Contains(parts, "") && !slices.ContainsFunc(parts, fspath.Ignored)
	if !local || !findable {
		return fmt.Errorf("%q cannot name a case; use a name like edge or small/01, with no part that starts with a dot", name)
	}
	return nil
}
