// Package cache keeps finished builds, and answers that are slow to get, on disk.
//
// A build is made in a private folder, its stage, which is then renamed into place. It is checked each time before
// it is used. So any number of judges may share a cache without locks, and any of them may be killed at any point.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"cpjudge/judge/internal/base/atomicfile"
)

const (
	entriesDir   = "builds"
	stagesDir    = "stages"
	memosDir     = "memos"
	manifestName = "manifest.json"
	stagePrefix  = "stage-"

	keyBytes          = 16
	maxCommitAttempts = 3

	useInterval = time.Minute
	day         = 24 * time.Hour
	keepUnused  = 14 * day
)

// Cache is a folder of entries. Dir is its real, absolute path.
type Cache struct{ Dir string }

// Open creates the cache at dir if need be.
func Open(dir string) (*Cache, error) {
	if dir == "" {
		return nil, errors.New("no folder is named")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := makeFolders(dir); err != nil {
		return nil, err
	}
	// Stack traces have paths without links, and the judge must recognize the cache's path in them.
	dir, err = filepath.EvalSymlinks(dir)
	return &Cache{dir}, err
}

func makeFolders(dir string) error {
	for _, part := range []string{entriesDir, stagesDir, memosDir} {
		if err := os.MkdirAll(filepath.Join(dir, part), 0o700); err != nil {
			return err
		}
	}
	return nil
}

// Key hashes a list. Different lists give different keys, even if their items join to the same text.
func Key(list ...string) string {
	hash := sha256.New()
	for _, item := range list {
		fmt.Fprint(hash, len(item), ":", item)
	}
	return hex.EncodeToString(hash.Sum(nil)[:keyBytes])
}

func isKey(name string) bool {
	raw, err := hex.DecodeString(name)
	return err == nil && len(raw) == keyBytes
}

// Entry is a finished build.
type Entry struct {
	Key, Dir string
	// Stage is the path that Dir had while it was built, which its files may mention.
	Stage string
}

// manifest is stored in each entry, and lists the files that the entry must have.
type manifest struct {
	Stage string
	Files []fileState
}

// fileState is enough information about a file to notice that it was cut short, changed or replaced.
type fileState struct {
	Name     []byte // not a string, which JSON would force into UTF-8
	Size     int64
	Modified int64
	Mode     fs.FileMode
}

func (f fileState) matches(info fs.FileInfo) bool {
	return info.Size() == f.Size && info.ModTime().UnixNano() == f.Modified && info.Mode() == f.Mode
}

// Lookup returns the entry for key if it is there and undamaged.
func (c *Cache) Lookup(key string) (Entry, bool) {
	dir := filepath.Join(c.Dir, entriesDir, key)
	m, ok := checkedManifest(dir)
	if !ok {
		return Entry{}, false
	}
	markUsed(dir)
	return Entry{Key: key, Dir: dir, Stage: m.Stage}, true
}

// Intact reports whether e is still there and undamaged. One that has been built again is another entry.
func (e Entry) Intact() bool {
	m, ok := checkedManifest(e.Dir)
	return ok && m.Stage == e.Stage
}

// checkedManifest returns the manifest in dir, and whether the files there match it.
func checkedManifest(dir string) (m manifest, ok bool) {
	if !readJSON(filepath.Join(dir, manifestName), &m) {
		return m, false
	}
	for _, file := range m.Files {
		info, err := os.Lstat(filepath.Join(dir, string(file.Name)))
		if err != nil || !file.matches(info) {
			return m, false
		}
	}
	return m, true
}

// NewStage returns an empty private folder. The caller must remove it, whether or not it calls Commit.
func (c *Cache) NewStage() (string, error) {
	if err := makeFolders(c.Dir); err != nil { // the user may have removed the cache since it was opened
		return "", err
	}
	return os.MkdirTemp(filepath.Join(c.Dir, stagesDir), stagePrefix)
}

// Commit makes stage the entry for key. If another judge has stored an undamaged entry meanwhile, it returns that one.
func (c *Cache) Commit(stage, key string) (Entry, error) {
	if err := writeManifest(stage); err != nil {
		return Entry{}, err
	}
	dir := filepath.Join(c.Dir, entriesDir, key)
	for attempt := 1; ; attempt++ {
		err := os.Rename(stage, dir)
		if err == nil {
			return Entry{Key: key, Dir: dir, Stage: stage}, nil
		}
		if entry, ok := c.Lookup(key); ok {
			return entry, nil
		}
		if attempt == maxCommitAttempts {
			return Entry{}, err
		}
		c.discard(dir)
	}
}

// discard removes path. It moves path away first, so that no other judge finds it half removed.
func (c *Cache) discard(path string) {
	if trash, err := c.NewStage(); err == nil {
		_ = os.Rename(path, filepath.Join(trash, "old"))
		os.RemoveAll(trash)
	}
}

func writeManifest(stage string) error {
	m := manifest{Stage: stage}
	err := filepath.WalkDir(stage, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			m.Files = append(m.Files, fileState{[]byte(path[len(stage)+1:]), info.Size(), info.ModTime().UnixNano(), info.Mode()})
		}
		return err
	})
	if err != nil {
		return err
	}
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(stage, manifestName), data, 0o644)
}

func readJSON[T any](path string, value *T) bool {
	data, err := os.ReadFile(path)
	return err == nil && json.Unmarshal(data, value) == nil
}

// markUsed updates the modification time of path, at most once in each useInterval, so that Tidy and Shrink keep it.
func markUsed(path string) {
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > useInterval {
		_ = os.Chtimes(path, time.Time{}, time.Now())
	}
}

// Recall returns what was remembered under key, or else the zero value.
func Recall[T any](c *Cache, key string) T {
	var value, zero T
	path := filepath.Join(c.Dir, memosDir, key)
	if !readJSON(path, &value) {
		return zero
	}
	markUsed(path)
	return value
}

// Remember stores value under key. It reports no error, because the value can always be computed again.
func Remember[T any](c *Cache, key string, value T) {
	if data, err := json.Marshal(value); err == nil {
		_ = atomicfile.WriteUnsynced(filepath.Join(c.Dir, memosDir, key), data, 0o644)
	}
}

// Tidy removes abandoned stages and long-unused entries, at most once a day.
// It removes only files with names that the cache itself gives, in case the folder also holds the user's files.
func (c *Cache) Tidy(now time.Time) {
	stamp := filepath.Join(c.Dir, memosDir, "tidied")
	if info, err := os.Stat(stamp); err == nil && now.Sub(info.ModTime()).Abs() < day {
		return
	}
	if os.WriteFile(stamp, nil, 0o644) != nil || os.Chtimes(stamp, now, now) != nil {
		return
	}
	c.removeOld(stagesDir, now.Add(-day), func(name string) bool { return strings.HasPrefix(name, stagePrefix) })
	c.removeOld(entriesDir, now.Add(-keepUnused), isKey)
	c.removeOld(memosDir, now.Add(-keepUnused), isKey)
}

// removeOld removes from one of the cache's folders whatever has a name that isOurs accepts and is older than cutoff.
func (c *Cache) removeOld(part string, cutoff time.Time, isOurs func(name string) bool) {
	dir := filepath.Join(c.Dir, part)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && isOurs(entry.Name()) && info.ModTime().Before(cutoff) {
			c.discard(filepath.Join(dir, entry.Name()))
		}
	}
}
