package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestContentIsSyncedBeforeItIsRenamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	diskFailure := errors.New("the disk failed")
	err := replace(path, strings.NewReader("whole"), 0o644, func(temp *os.File) error {
		if content, _ := os.ReadFile(temp.Name()); string(content) != "whole" {
			t.Errorf("only %q is synced", content)
		}
		return diskFailure
	})
	if _, statErr := os.Stat(path); !errors.Is(err, diskFailure) || statErr == nil {
		t.Errorf("got %v and %v, want the disk's error and no file", err, statErr)
	}
}

func TestSyncTree(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a", "b")
	if err := SyncTree(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a folder that does not exist", err)
	}
	if err := errors.Join(MkdirAll(dir), Write(filepath.Join(dir, "file"), nil, 0o644), SyncTree(dir)); err != nil {
		t.Error(err)
	}
}

// BenchmarkSyncTree writes as many files as a large import does, with and without syncing them.
func BenchmarkSyncTree(b *testing.B) {
	for name, sync := range map[string]func(string) error{"synced": SyncTree, "unsynced": func(string) error { return nil }} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				dir := b.TempDir()
				for i := range 4000 {
					if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(i)), []byte("1\n"), 0o644); err != nil {
						b.Fatal(err)
					}
				}
				if err := sync(dir); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
