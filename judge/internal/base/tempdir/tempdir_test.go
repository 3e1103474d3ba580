package tempdir

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestMakeRemovesOnlyAbandonedFolders(t *testing.T) {
	parent := t.TempDir()
	folders := []struct {
		name string
		age  time.Duration
		kept bool
	}{
		{"judge-x-1", 2 * abandonedAfter, false},
		{"judge-x-2", time.Hour, true},
		{"judge-x-mine", 2 * abandonedAfter, true},
		{"other-3", 2 * abandonedAfter, true},
	}
	for _, f := range folders {
		path, then := filepath.Join(parent, f.name), time.Now().Add(-f.age)
		if os.Mkdir(path, 0o777) != nil || os.Chtimes(path, then, then) != nil {
			t.Fatal("cannot make", path)
		}
	}
	if _, err := Make(parent, "judge-x-"); err != nil {
		t.Fatal(err)
	}
	for _, f := range folders {
		if _, err := os.Stat(filepath.Join(parent, f.name)); (err == nil) != f.kept {
			t.Errorf("%s: kept is %v, want %v", f.name, err == nil, f.kept)
		}
	}
}

func TestMakeGivesARemedy(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	if _, err := Make("", "judge-x-"); err == nil || !strings.Contains(err.Error(), "set TMPDIR") {
		t.Errorf("got %v, want an error with the remedy", err)
	}
}
