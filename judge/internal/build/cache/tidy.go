package cache

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	day        = 24 * time.Hour
	tidyEvery  = day
	keepStages = day
	keepUnused = 14 * day
)

// Tidy removes abandoned stages and long-unused entries, at most once a day.
// It removes only files with names that the cache itself gives, in case the folder also holds the user's files.
func (c *Cache) Tidy(now time.Time) {
	stamp := filepath.Join(c.dir, memosDir, "tidied")
	if info, err := os.Stat(stamp); err == nil && now.Sub(info.ModTime()).Abs() < tidyEvery {
		return
	}
	if os.WriteFile(stamp, nil, 0o644) != nil || os.Chtimes(stamp, now, now) != nil {
		return
	}
	c.removeOld(stagesDir, now.Add(-keepStages), func(name string) bool { return strings.HasPrefix(name, stagePrefix) })
	c.removeOld(entriesDir, now.Add(-keepUnused), isKey)
	c.removeOld(memosDir, now.Add(-keepUnused), isKey)
}

// removeOld removes from one of the cache's folders whatever has a name that isOurs accepts and is older than cutoff.
func (c *Cache) removeOld(part string, cutoff time.Time, isOurs func(name string) bool) {
	dir := filepath.Join(c.dir, part)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && isOurs(entry.Name()) && info.ModTime().Before(cutoff) {
			c.discard(filepath.Join(dir, entry.Name()))
		}
	}
}
