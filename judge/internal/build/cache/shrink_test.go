package cache

import (
	"cmp"
	"os"
	"testing"
	"time"
)

func TestShrinkRemovesOnlyOldExpendableEntries(t *testing.T) {
	c, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	now := time.Now()
	entries := map[string]struct {
		age              time.Duration
		expendable, kept bool
	}{
		"in use": {time.Minute, true, true}, "within the bound": {time.Hour, true, true},
		"beyond the bound": {2 * time.Hour, true, false}, "another command's": {day, false, true},
	}
	for name, want := range entries {
		stage, err := c.NewStage()
		if err == nil && want.expendable {
			err = MarkExpendable(stage)
		}
		entry, commitErr := c.Commit(stage, Key(name))
		if err := cmp.Or(err, commitErr, os.Chtimes(entry.Dir, now, now.Add(-want.age))); err != nil {
			t.Fatal(err)
		}
	}
	c.Shrink(minEntryBytes, now)
	for name, want := range entries {
		if _, kept := c.Lookup(Key(name)); kept != want.kept {
			t.Errorf("%s: kept is %t", name, kept)
		}
	}
}
