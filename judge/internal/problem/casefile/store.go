package casefile

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/atomicfile"
	"cpjudge/judge/internal/base/fspath"
)

// Entry is a case to be stored. Its Input is missing when only the answer of an existing case is written.
type Entry struct {
	Name   string
	Input  Data
	Answer Data
}

// Store adds all the entries under dir, or none. A file that exists is replaced only if force is set.
func Store(dir string, entries []Entry, force bool) error {
	return update(dir, force, func(Set) []Entry { return entries })
}

// CheckStore returns the error that Store would give for the entries' names and folders. It does not read their data.
func CheckStore(dir string, entries []Entry, force bool) error {
	existing, err := Find(dir)
	if err != nil {
		return err
	}
	files, err := plan(dir, existing, entries, force)
	if err != nil {
		return err
	}
	return checkWritable(dir, change{write: files})
}

// StoreNumbered adds one case under the first free name of the form prefix01, and returns that name.
// If a case under prefix has the same input and answer, it returns that case's name and adds nothing.
func StoreNumbered(dir, prefix string, input, answer Data) (name string, err error) {
	err = update(dir, false, func(existing Set) []Entry {
		for _, c := range existing.Cases {
			if strings.HasPrefix(c.Name, prefix) && isCopy(File(c.Input), input) && isCopy(File(c.Answer), answer) {
				name = c.Name
				return nil
			}
		}
		name = existing.FreeName(prefix)
		return []Entry{{Name: name, Input: input, Answer: answer}}
	})
	return name, err
}

// FreeName returns the first name of the form prefix01 whose number no case or expected file uses.
func (s Set) FreeName(prefix string) string {
	taken := map[string]bool{}
	for _, c := range s.Cases {
		taken[c.Name] = true
	}
	for number := 1; ; number++ {
		name := fmt.Sprintf("%s%02d", prefix, number)
		orphaned := slices.ContainsFunc(s.Orphans, func(path string) bool {
			return strings.HasSuffix(strings.TrimSuffix(filepath.ToSlash(path), filepath.Ext(path)), "/"+name)
		})
		if !taken[name] && !taken[fmt.Sprint(prefix, number)] && !orphaned {
			return name
		}
	}
}

// isCopy reports whether the stored file holds exactly data. A file that cannot be read does not.
func isCopy(stored, data Data) bool {
	if stored.Size() != data.Size() {
		return false
	}
	same, _ := sameContent(stored, data, true)
	return same
}

// update stores the entries that choose picks, with no other judge writing in between.
func update(dir string, force bool, choose func(existing Set) []Entry) error {
	unlock, err := makeAndLock(dir)
	if err != nil {
		return err
	}
	defer unlock()
	existing, err := find(dir)
	if err != nil {
		return err
	}
	entries := choose(existing)
	if len(entries) == 0 {
		return nil
	}
	files, err := plan(dir, existing, entries, force)
	if err != nil {
		return err
	}
	return commit(dir, change{write: files})
}

// makeAndLock prepares dir for a commit. It clears away the stage of a judge that was killed before its own.
func makeAndLock(dir string) (unlock func(), err error) {
	if err := atomicfile.MkdirAll(dir); err != nil {
		return nil, unwritable(dir, err)
	}
	unlock, err = lockAndRecover(dir)
	if err != nil {
		return nil, err
	}
	if err := os.RemoveAll(filepath.Join(dir, stageFolder)); err != nil {
		unlock()
		return nil, unwritable(dir, err)
	}
	return unlock, nil
}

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
		wanted := destinations(dir, entry, byName[entry.Name])
		for _, path := range slices.Sorted(maps.Keys(wanted)) {
			if _, err := os.Lstat(path); err == nil && !force {
				return nil, fmt.Errorf("case %s exists (%s); give another --name, or replace it with --force", entry.Name, path)
			}
			file, _ := filepath.Rel(dir, path) // cannot fail, since path starts with dir
			files[file] = wanted[path]
		}
	}
	return files, nil
}

// destinations returns the files to write for entry, by path. If it replaces the case old, it keeps the names of those
// files, and overwrites every expected file that could be taken for the answer to the new input.
func destinations(dir string, entry Entry, old Case) map[string]Data {
	stem := filepath.Join(dir, filepath.FromSlash(entry.Name))
	files := map[string]Data{}
	for _, path := range []string{old.Answer, stem + ".out", stem + ".ans"} {
		if _, err := os.Lstat(path); err == nil {
			files[path] = entry.Answer
		}
	}
	if len(files) == 0 && !entry.Answer.Missing() {
		files[stem+".out"] = entry.Answer
	}
	if !entry.Input.Missing() {
		files[cmp.Or(old.Input, stem+".in")] = entry.Input
	}
	return files
}

func unwritable(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w; check the folder's permissions and free space", path, fspath.Cause(err))
}
