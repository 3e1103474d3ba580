package request

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// blockBytes is what each file and folder counts for besides its content, since a disk gives it at least a block.
const blockBytes = 4 << 10

// slack is how far below the bound a trim goes, so that the next is not due at once.
// It is also how much each process may add before it looks at what the others have added.
func (c *Cache) slack() int64 { return c.maxBytes / 16 }

// trimIfDue trims the cache if it may have outgrown its bound. That is never so unless something was added, so
// the files of a request that is larger than the bound are still there for the next one on the same problem.
func (c *Cache) trimIfDue() {
	if !c.trimming.TryLock() {
		return
	}
	defer c.trimming.Unlock()
	if added := c.added.Load(); added > 0 && (added > c.slack() || c.counted+added > c.maxBytes) {
		c.trim()
	}
}

// trim counts the entries and, if they are over the bound, evicts the least recently used of those that are not held.
// It reports no error, since a cache that cannot be trimmed still serves until the disk is full, which is reported.
func (c *Cache) trim() {
	c.added.Store(0)
	entries := c.listEntries()
	c.counted = 0
	for _, e := range entries {
		c.counted += e.size
	}
	unlock, err := c.lock()
	if err != nil {
		return
	}
	defer unlock()
	held, err := c.leasedEntries()
	if err != nil || c.counted <= c.maxBytes {
		return
	}
	slices.SortFunc(entries, func(a, b storedEntry) int { return a.used.Compare(b.used) })
	for _, e := range entries {
		if c.counted <= c.maxBytes-c.slack() {
			break
		}
		if !held[e.name] && os.RemoveAll(filepath.Join(c.dir, e.name)) == nil {
			c.counted -= e.size
		}
	}
}

type storedEntry struct {
	name string // its path from the cache's folder
	size int64
	used time.Time
}

// listEntries lists only what has a name that the cache itself gives, in case the folder also holds the user's files.
func (c *Cache) listEntries() []storedEntry {
	var entries []storedEntry
	for _, part := range []string{filesDir, programsDir} {
		found, _ := os.ReadDir(filepath.Join(c.dir, part))
		for _, each := range found {
			if info, err := each.Info(); err == nil && Digest(each.Name()).isValid() {
				name := filepath.Join(part, each.Name())
				entries = append(entries, storedEntry{name, bytesUnder(filepath.Join(c.dir, name)), info.ModTime()})
			}
		}
	}
	return entries
}

func bytesUnder(path string) (size int64) {
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err != nil {
			return err // another process is evicting the entry
		}
		size += blockBytes
		if !info.IsDir() {
			size += info.Size()
		}
		return nil
	})
	return size
}
