package cache

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A worker builds far more in two weeks than a disk holds, so Tidy is not enough for it. Its entries are marked
// expendable, and Shrink removes them by size. Other commands do not say which entries they are still using,
// so Shrink leaves theirs alone.

const (
	expendableName = "expendable"
	// idleAfter is how long after its last use an entry may be removed. It is many times useInterval, to be safe on a busy machine.
	idleAfter = 10 * time.Minute
	// minEntryBytes is what the smallest entry counts for, which bounds the number that Shrink must look at.
	minEntryBytes = 256 << 10
)

// MarkExpendable lets Shrink remove the entry that stage becomes. Whoever uses that entry must call KeepInUse.
func MarkExpendable(stage string) error {
	return os.WriteFile(filepath.Join(stage, expendableName), nil, 0o644)
}

// KeepInUse keeps any judge from removing e. It returns when ctx ends.
func (e Entry) KeepInUse(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(useInterval):
			markUsed(e.Dir)
		}
	}
}

// Shrink removes the idle, expendable entries that were used least recently, until the rest take at most maxBytes.
func (c *Cache) Shrink(maxBytes int64, now time.Time) {
	type candidate struct {
		dir  string
		used time.Time
	}
	var idle []candidate
	entries, _ := os.ReadDir(filepath.Join(c.Dir, entriesDir))
	for _, entry := range entries {
		dir := filepath.Join(c.Dir, entriesDir, entry.Name())
		if used, ok := idleSince(dir, now); ok && isKey(entry.Name()) {
			idle = append(idle, candidate{dir, used})
		}
	}
	slices.SortFunc(idle, func(a, b candidate) int { return b.used.Compare(a.used) })
	var total int64
	for _, each := range idle {
		total += expendableBytes(each.dir)
		// Another judge may have begun to use the entry meanwhile.
		if _, stillIdle := idleSince(each.dir, now); total > maxBytes && stillIdle {
			c.discard(each.dir)
		}
	}
}

// idleSince returns when the entry in dir was last used, and whether it is both expendable and idle.
func idleSince(dir string, now time.Time) (time.Time, bool) {
	info, err := os.Stat(dir)
	if err != nil || now.Sub(info.ModTime()) < idleAfter {
		return time.Time{}, false
	}
	_, err = os.Lstat(filepath.Join(dir, expendableName))
	return info.ModTime(), err == nil
}

func expendableBytes(dir string) int64 {
	var m manifest
	readJSON(filepath.Join(dir, manifestName), &m) // a damaged entry counts as a small one
	var size int64
	for _, file := range m.Files {
		size += file.Size
	}
	return max(size, minEntryBytes)
}
