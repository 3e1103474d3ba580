package casefile

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/atomicfile"
	"cpjudge/judge/internal/base/fspath"
)

// New cases are first written under stageFolder. One rename of that to commitFolder adds all of them at once, and the
// files are then moved into place. If the writer is killed meanwhile, the next judge to use the folder finishes that.
const stageFolder = ".judge-stage"

// commitFolder has a name that depends on where dir is on this machine. So a commit folder that comes with someone
// else's files, as in a zip, is ignored and cannot make the judge move anything.
func commitFolder(dir string) string {
	return filepath.Join(dir, fmt.Sprintf(".judge-commit-%.8x", sha256.Sum256([]byte(folderID(dir)))))
}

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

// CheckStore returns the error that Store would give for the entries' names.
func CheckStore(dir string, entries []Entry, force bool) error {
	existing, err := Find(dir)
	if err == nil {
		_, err = plan(dir, existing, entries, force)
	}
	return err
}

// StoreNumbered adds one case under the first free name of the form prefix01, and returns that name.
// If a case under prefix has the same input and answer, it returns that case's name and adds nothing.
func StoreNumbered(dir, prefix string, input, answer Data) (name string, err error) {
	err = update(dir, false, func(existing Set) []Entry {
		for _, c := range existing.Cases {
			if strings.HasPrefix(c.Name, prefix) && sameContent(File(c.Input), input) && sameContent(File(c.Answer), answer) {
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

func sameContent(a, b Data) bool {
	if a.Size() != b.Size() {
		return false
	}
	first, err1 := a.Read(true)
	second, err2 := b.Read(true)
	return err1 == nil && err2 == nil && string(first) == string(second)
}

// update stores the entries that choose picks, with no other judge writing in between.
func update(dir string, force bool, choose func(existing Set) []Entry) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return unwritable(dir, err)
	}
	unlock, err := lockAndRecover(dir)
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
	return commit(dir, files)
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

// commit writes files under stageFolder, renames that to commitFolder, and moves them from there into place.
func commit(dir string, files map[string]Data) error {
	stage := filepath.Join(dir, stageFolder)
	defer os.RemoveAll(stage)
	if err := os.RemoveAll(stage); err != nil {
		return unwritable(dir, err)
	}
	for file, data := range files {
		if err := data.Save(filepath.Join(stage, file), true); err != nil {
			return err
		}
	}
	for file := range files {
		if err := checkWritable(filepath.Join(dir, file)); err != nil {
			return unwritable(filepath.Join(dir, file), err)
		}
	}
	if err := os.Rename(stage, commitFolder(dir)); err != nil {
		return unwritable(dir, err)
	}
	return moveIntoPlace(dir)
}

// checkWritable finds out before the commit whether a rename to path would fail after it.
func checkWritable(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return errors.New("it is a folder")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Probe(filepath.Dir(path))
}

// lockAndRecover locks dir, and finishes a store that was interrupted after its commit.
func lockAndRecover(dir string) (unlock func(), err error) {
	unlock, err = lock(dir)
	if err != nil {
		return nil, unwritable(dir, err)
	}
	if err := moveIntoPlace(dir); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// moveIntoPlace moves the files of commitFolder, if there is one, to the same paths under dir.
func moveIntoPlace(dir string) error {
	committed := commitFolder(dir)
	if _, err := os.Lstat(committed); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	files, err := listFiles(committed)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := move(filepath.Join(committed, file), filepath.Join(dir, file)); err != nil {
			return unwritable(filepath.Join(dir, file), err)
		}
	}
	return os.RemoveAll(committed)
}

// move renames a file, or copies it where a link leads to another file system.
func move(from, to string) error {
	if os.Rename(from, to) == nil {
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	return atomicfile.Copy(to, source, info.Mode().Perm())
}

func unwritable(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w; check the folder's permissions and free space", path, fspath.Cause(err))
}
