package workspace

import (
	"os"
	"path/filepath"
	"testing"

	"cpjudge/judge/internal/base/fspath"
)

func TestReserveRemovesOnlyAnEmptyFolderOfItsOwn(t *testing.T) {
	w := &Workspace{Root: t.TempDir()}
	release := w.Reserve()
	w.Reserve()()
	if !fspath.IsDir(w.ProblemsDir()) {
		t.Fatal("a folder that was there already is gone")
	}
	release()
	if fspath.IsDir(w.ProblemsDir()) {
		t.Fatal("the empty folder is left behind")
	}
	release = w.Reserve()
	if err := os.Mkdir(filepath.Join(w.ProblemsDir(), "a"), 0o777); err != nil {
		t.Fatal(err)
	}
	release()
	if !w.Has("a") {
		t.Error("the problem is gone")
	}
}
