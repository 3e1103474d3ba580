// Package cache keeps finished builds, and answers that are slow to get, on disk.
//
// Everything appears by rename and is checked before use, so any number of
// judges may share a cache, and any of them may be killed, without locks.
package cache

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const (
	entriesDir   = "builds"
	stagesDir    = "stages"
	memosDir     = "memos"
	manifestName = "manifest.json"
	stagePrefix  = "stage-"
)

// Cache is a folder of entries.
type Cache struct{ dir string }

// Open creates the cache at dir if need be.
func Open(dir string) (*Cache, error) {
	if dir == "" {
		return nil, errors.New("no folder is named")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for _, part := range []string{entriesDir, stagesDir, memosDir} {
		if err := os.MkdirAll(filepath.Join(dir, part), 0o700); err != nil {
			return nil, err
		}
	}
	// Runtimes print real paths, and those must be recognized.
	dir, err = filepath.EvalSymlinks(dir)
	return &Cache{dir}, err
}

// Dir is the cache's real, absolute path.
func (c *Cache) Dir() string { return c.dir }

// Entry is a finished build.
type Entry struct {
	Dir string
	// Stage is the path that Dir had while it was built, which its files may mention.
	Stage string
}

type manifest struct {
	Stage string
	Files []record
}

// record is enough of a file's state to notice that it was cut short, changed or replaced.
type record struct {
	Name     []byte // not a string, which JSON would force into UTF-8
	Size     int64
	Modified int64
	Mode     fs.FileMode
}

// Lookup returns the entry for key if it is there and undamaged.
func (c *Cache) Lookup(key string) (Entry, bool) {
	dir := filepath.Join(c.dir, entriesDir, key)
	var m manifest
	if !readJSON(filepath.Join(dir, manifestName), &m) {
		return Entry{}, false
	}
	for _, file := range m.Files {
		info, err := os.Lstat(filepath.Join(dir, string(file.Name)))
		if err != nil || info.Size() != file.Size || info.ModTime().UnixNano() != file.Modified || info.Mode() != file.Mode {
			return Entry{}, false
		}
	}
	markUsed(dir)
	return Entry{Dir: dir, Stage: m.Stage}, true
}

// NewStage returns an empty private folder. The caller removes it, committed or not.
func (c *Cache) NewStage() (string, error) {
	return os.MkdirTemp(filepath.Join(c.dir, stagesDir), stagePrefix)
}

// Commit makes stage the entry for key, unless a sound one has appeared meanwhile.
func (c *Cache) Commit(stage, key string) (Entry, error) {
	if err := writeManifest(stage); err != nil {
		return Entry{}, err
	}
	dir := filepath.Join(c.dir, entriesDir, key)
	for attempt := 1; ; attempt++ {
		err := os.Rename(stage, dir)
		if err == nil {
			return Entry{Dir: dir, Stage: stage}, nil
		}
		if entry, ok := c.Lookup(key); ok {
			return entry, nil
		}
		if attempt == 3 {
			return Entry{}, err
		}
		c.discard(dir)
	}
}

// discard moves path aside first, so that nobody finds half of it.
func (c *Cache) discard(path string) {
	if bin, err := c.NewStage(); err == nil {
		_ = os.Rename(path, filepath.Join(bin, "old"))
		os.RemoveAll(bin)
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
			m.Files = append(m.Files, record{[]byte(path[len(stage)+1:]), info.Size(), info.ModTime().UnixNano(), info.Mode()})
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

// markUsed keeps path from being tidied away, at the cost of one write an hour.
func markUsed(path string) {
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > time.Hour {
		_ = os.Chtimes(path, time.Time{}, time.Now())
	}
}
