package casefile

import (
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
)

// New cases are first written under stageFolder, and synced. One rename of that to commitFolder adds all of them at
// once, and the files are then moved into place. If the writer is killed meanwhile, or the power is lost, the next
// judge to use the folder finishes that.
const stageFolder = ".judge-stage"

// removalsFile, in stageFolder, lists the files that the same rename removes. A zero byte parts their paths.
const removalsFile = ".remove"

// A change is what one commit does. Its paths start at the folder of cases.
type change struct {
	write  map[string]Data
	remove []string // in this order, and before any file is written
}

// commitFolder has a name that depends on where dir is on this machine. So a commit folder that comes with someone
// else's files, as in a zip, is ignored and cannot make the judge move anything.
func commitFolder(dir string) string {
	return filepath.Join(dir, fmt.Sprintf(".judge-commit-%.8x", sha256.Sum256([]byte(folderID(dir)))))
}

// commit writes a change under stageFolder, renames that to commitFolder, and carries it out from there.
func commit(dir string, c change) error {
	if err := checkWritable(dir, c); err != nil {
		return err
	}
	stage := filepath.Join(dir, stageFolder)
	defer os.RemoveAll(stage)
	for file, data := range c.write {
		if err := data.Save(filepath.Join(stage, file), true); err != nil {
			return err
		}
	}
	if len(c.remove) > 0 {
		if err := Bytes([]byte(strings.Join(c.remove, "\x00"))).Save(filepath.Join(stage, removalsFile), true); err != nil {
			return err
		}
	}
	if err := atomicfile.SyncTree(stage); err != nil {
		return unwritable(dir, err)
	}
	if err := os.Rename(stage, commitFolder(dir)); err != nil {
		return unwritable(dir, err)
	}
	return moveIntoPlace(dir)
}

// checkWritable finds out before the commit whether carrying out a change would fail after it. It makes no folder.
func checkWritable(dir string, c change) error {
	probed := map[string]bool{}
	for _, file := range append(slices.Sorted(maps.Keys(c.write)), c.remove...) {
		path := filepath.Join(dir, file)
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return unwritable(path, errors.New("it is a folder"))
		}
		if folder := filepath.Dir(path); !probed[folder] {
			probed[folder] = true
			if err := atomicfile.Probe(atomicfile.NearestExisting(folder)); err != nil {
				return unwritable(path, err)
			}
		}
	}
	if err := atomicfile.Probe(atomicfile.NearestExisting(dir)); err != nil { // where stageFolder goes
		return unwritable(dir, err)
	}
	return nil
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

// moveIntoPlace makes the removals of commitFolder, if there is one, and moves its files to the same paths under dir.
// The answers go first, so that even a reader who knows nothing of commitFolder sees no input without its answer.
func moveIntoPlace(dir string) error {
	committed := commitFolder(dir)
	if !exists(committed) {
		return nil
	}
	if err := atomicfile.SyncFolder(dir); err != nil { // the commit must be on the disk before any move is
		return unwritable(dir, err)
	}
	if err := removeListed(dir, filepath.Join(committed, removalsFile)); err != nil {
		return err
	}
	files, err := listFiles(committed)
	if err != nil {
		return err
	}
	if exists(filepath.Join(committed, ledgerFile)) { // listFiles passes over a name that starts with a dot
		files = append(files, ledgerFile)
	}
	var answers, inputs []string
	namer := newNamer(files)
	for _, file := range files {
		if _, role := namer.classify(file); role == answer {
			answers = append(answers, file)
		} else {
			inputs = append(inputs, file)
		}
	}
	for _, files := range [][]string{answers, inputs} {
		if err := moveAll(committed, dir, files); err != nil {
			return err
		}
	}
	if err := os.RemoveAll(committed); err != nil {
		return err
	}
	return atomicfile.SyncFolder(dir)
}

// removeListed removes the files in a list, if there is one, and the folders that are left empty. It then removes the
// list, since a second pass could take away a new file whose name differs from an old one only in letter case.
func removeListed(dir, list string) error {
	if !exists(list) {
		return nil
	}
	content, err := File(list).Read(true)
	if err != nil {
		return err
	}
	folders := map[string]bool{}
	for file := range strings.SplitSeq(string(content), "\x00") {
		if err := os.Remove(filepath.Join(dir, file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return unwritable(filepath.Join(dir, file), err)
		}
		folders[filepath.Dir(file)] = true
	}
	for folder := range folders {
		removeEmptyFolders(dir, folder)
		if err := atomicfile.SyncFolder(atomicfile.NearestExisting(filepath.Join(dir, folder))); err != nil {
			return unwritable(dir, err)
		}
	}
	if err := os.Remove(list); err != nil {
		return unwritable(list, err)
	}
	return atomicfile.SyncFolder(filepath.Dir(list))
}

// removeEmptyFolders removes a folder under dir if it is empty, and likewise those above it. It leaves dir, and any link.
func removeEmptyFolders(dir, folder string) {
	for ; folder != "."; folder = filepath.Dir(folder) {
		if info, err := os.Lstat(filepath.Join(dir, folder)); err == nil && info.IsDir() {
			os.Remove(filepath.Join(dir, folder)) // fails unless it is empty
		}
	}
}

// exists is also true if that cannot be told, so that the next step reports the cause.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// moveAll moves files from one folder to the same paths under another, and waits until their new names are on the disk.
func moveAll(from, to string, files []string) error {
	byFolder := map[string][]string{}
	for _, file := range files {
		folder := filepath.Dir(filepath.Join(to, file))
		byFolder[folder] = append(byFolder[folder], file)
	}
	for folder, files := range byFolder {
		if err := atomicfile.MkdirAll(folder); err != nil {
			return unwritable(folder, err)
		}
		for _, file := range files {
			if err := move(filepath.Join(from, file), filepath.Join(to, file)); err != nil {
				return unwritable(filepath.Join(to, file), err)
			}
		}
		if err := atomicfile.SyncFolder(folder); err != nil {
			return unwritable(folder, err)
		}
	}
	return nil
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
