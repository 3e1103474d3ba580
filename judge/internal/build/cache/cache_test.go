package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T) *Cache {
	c, err := Open(t.TempDir())
	must(t, err)
	return c
}

func commit(t *testing.T, c *Cache, key, content string) string {
	stage, err := c.NewStage()
	must(t, err)
	must(t, os.WriteFile(filepath.Join(stage, "program"), []byte(content), 0o755))
	entry, err := c.Commit(stage, key)
	must(t, err)
	data, err := os.ReadFile(filepath.Join(entry.Dir, "program"))
	must(t, err)
	return string(data)
}

func TestOnlyADamagedEntryIsReplaced(t *testing.T) {
	for name, damage := range map[string]func(dir string) error{
		"changed in place": func(dir string) error { return os.Chtimes(dir+"/program", time.Time{}, time.Unix(1, 0)) },
		"read-only":        func(dir string) error { return os.Chmod(dir+"/program", 0o400) },
		"empty manifest":   func(dir string) error { return os.Truncate(filepath.Join(dir, manifestName), 0) },
	} {
		c, key := open(t), Key(name)
		commit(t, c, key, "first")
		if got := commit(t, c, key, "second"); got != "first" {
			t.Errorf("an undamaged entry was replaced by the %s", got)
		}
		entry, _ := c.Lookup(key)
		must(t, damage(entry.Dir))
		if _, ok := c.Lookup(key); ok || commit(t, c, key, "third") != "third" {
			t.Errorf("%s: the entry is still used", name)
		}
	}
}

func TestTidy(t *testing.T) {
	c := open(t)
	paths := map[string]bool{} // whether each is to stay
	age := func(path string, days time.Duration, stays bool) {
		must(t, os.MkdirAll(path, 0o755))
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-days*day)))
		paths[path] = stays
	}
	commit(t, c, Key("used"), "")
	age(filepath.Join(c.Dir, entriesDir, Key("used")), 20, true)
	c.Lookup(Key("used"))
	age(filepath.Join(c.Dir, entriesDir, Key("unused")), 20, false)
	age(filepath.Join(c.Dir, entriesDir, Key("recent")), 2, true)
	age(filepath.Join(c.Dir, entriesDir, "the user's"), 20, true)
	age(filepath.Join(c.Dir, stagesDir, stagePrefix+"abandoned"), 2, false)
	age(filepath.Join(c.Dir, stagesDir, stagePrefix+"busy"), 0, true)
	c.Tidy(time.Now())
	age(filepath.Join(c.Dir, entriesDir, Key("left for tomorrow")), 20, true)
	c.Tidy(time.Now())
	for path, stays := range paths {
		if _, err := os.Stat(path); (err == nil) != stays {
			t.Errorf("%s: %v, want it to stay: %v", path, err, stays)
		}
	}
}

func TestKeysKeepBoundaries(t *testing.T) {
	if Key("ab", "c") == Key("a", "bc") || Key("a") == Key("a", "") {
		t.Error("different lists share a key")
	}
}
