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

// Tidy removes abandoned stages and long-unused entries, unless that was done lately.
// It touches only what it can tell by name to be the cache's own.
func (c *Cache) Tidy(now time.Time) {
	stamp := filepath.Join(c.dir, memosDir, "tidied")
	if info, err := os.Stat(stamp); err == nil && now.Sub(info.ModTime()).Abs() < tidyEvery {
		return
	}
	if os.WriteFile(stamp, nil, 0o644) != nil || os.Chtimes(stamp, now, now) != nil {
		return
	}
	c.sweep(stagesDir, now.Add(-keepStages), func(name string) bool { return strings.HasPrefix(name, stagePrefix) })
	c.sweep(entriesDir, now.Add(-keepUnused), isKey)
	c.sweep(memosDir, now.Add(-keepUnused), isKey)
}

func (c *Cache) sweep(part string, before time.Time, ours func(name string) bool) {
	dir := filepath.Join(c.dir, part)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && ours(entry.Name()) && info.ModTime().Before(before) {
			c.discard(filepath.Join(dir, entry.Name()))
		}
	}
}
