package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestProblemsShareTheSearchForHiddenFiles(t *testing.T) {
	w, searches := newWorkspace(t.TempDir(), ""), 0
	w.hidden = newHiddenSearch(func() []string {
		searches++
		return w.caseFolders()
	})
	secret := filepath.Join(w.CasesDir(), "a", "hidden", "1.in")
	err := errors.Join(os.MkdirAll(filepath.Dir(secret), 0o777), os.WriteFile(secret, nil, 0o666))
	names := []string{"a", "b", "c"}
	for _, name := range names {
		p := w.unread(name)
		err = errors.Join(err, os.MkdirAll(p.Dir, 0o777), os.MkdirAll(p.CasesDir, 0o777), os.Link(secret, filepath.Join(p.CasesDir, "1.in")))
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		if set, err := w.unread(name).Cases(); err != nil || !set.Cases[0].Hidden {
			t.Errorf("%s: got %+v, %v", name, set, err)
		}
	}
	if searches != 1 {
		t.Errorf("the workspace was searched %d times", searches)
	}
}
