package casefile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func entry(name, input, answer string) Entry {
	return Entry{Name: name, Input: Bytes([]byte(input)), Answer: Bytes([]byte(answer))}
}

func TestStoreAddsAllOrNothing(t *testing.T) {
	for why, bad := range map[string]Entry{
		"exists":        entry("old", "i", "o"),
		"cannot name":   entry("../up", "i", "o"),
		"two of the":    entry("new", "i", "o"),
		"cannot read":   {Name: "x", Input: File("missing")},
		"is a folder":   entry("dir", "i", "o"),
		"not a directo": entry("old.in/x", "i", "o"),
	} {
		dir := folder(t, "old.in old.ans dir.in/keep")
		err := Store(dir, []Entry{entry("new", "i", "o"), bad}, why == "is a folder")
		if err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
		if got := describe(t, dir); got != "old=old.in+old.ans" {
			t.Errorf("%s: the folder now holds %s", why, got)
		}
	}
}

func TestForceKeepsTheAnswersName(t *testing.T) {
	dir := folder(t, "a.in a.ans")
	if err := Store(dir, []Entry{entry("a", "i", "o")}, true); err != nil {
		t.Fatal(err)
	}
	if files, _ := os.ReadDir(dir); describe(t, dir) != "a=i+o" || len(files) != 2 {
		t.Errorf("the folder holds %v: %s", files, describe(t, dir))
	}
}

func TestStoreKilledMidway(t *testing.T) {
	// One store was killed after it had moved a.in into place, but not a.out. Another was killed before its commit.
	dir := folder(t, "a.in a.out "+stageFolder+"/b.in")
	if err := Bytes([]byte("new")).Save(filepath.Join(commitFolder(dir), "a.out"), true); err != nil {
		t.Fatal(err)
	}
	copied := t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	if got, want := describe(t, copied), "a=a.in+a.out"; got != want {
		t.Errorf("a commit from elsewhere was carried out: got %s, want %s", got, want)
	}
	if got, want := describe(t, dir), "a=a.in+new"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if err := Store(dir, []Entry{entry("c", "i", "o")}, false); err != nil {
		t.Fatal(err)
	}
	if leftovers, _ := filepath.Glob(filepath.Join(dir, ".*")); len(leftovers) > 0 || strings.Contains(describe(t, dir), "b=") {
		t.Errorf("left behind: %v, %s", leftovers, describe(t, dir))
	}
}

func TestConcurrentStoresKeepPairsTogether(t *testing.T) {
	const writers = 8
	dir := t.TempDir()
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			content := Bytes(fmt.Append(nil, i))
			if _, err := StoreNumbered(dir, "regression/", content, content); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	cases := strings.Fields(describe(t, dir))
	for _, c := range cases {
		if c[len(c)-1] != c[len(c)-3] {
			t.Errorf("%s mixes two writers", c)
		}
	}
	if len(cases) != writers {
		t.Errorf("got %v, want %d cases", cases, writers)
	}
}

func TestStoreFollowsALinkToAnotherFileSystem(t *testing.T) {
	elsewhere, err := os.MkdirTemp("/dev/shm", "cases-")
	if err != nil {
		t.Skip("this test needs a writable /dev/shm as a second file system:", err)
	}
	defer os.RemoveAll(elsewhere)
	dir := t.TempDir()
	if err := os.Symlink(elsewhere, filepath.Join(dir, "hidden")); err != nil {
		t.Fatal(err)
	}
	if err := Store(dir, []Entry{{Name: "hidden/a", Input: Bytes([]byte("1\n")), Answer: Bytes([]byte("2\n"))}}, false); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(filepath.Join(elsewhere, "a.out")); string(got) != "2\n" {
		t.Errorf("the answer is %q, %v", got, err)
	}
}

func TestCheckNameRefusesWhatNoFileCanBeCalled(t *testing.T) {
	if err := CheckName(strings.Repeat("a", 300)); err == nil {
		t.Error("a name of 300 bytes is accepted")
	}
}

func TestNoInputAppearsBeforeItsAnswer(t *testing.T) {
	dir := folder(t, "b.out/obstacle")
	for _, file := range []string{"a.in", "a.out", "b.in", "b.out"} {
		if err := Bytes(nil).Save(filepath.Join(commitFolder(dir), file), true); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := Find(dir); err == nil {
		t.Fatal("b.out was moved onto a folder")
	}
	if inputs, _ := filepath.Glob(filepath.Join(dir, "*.in")); len(inputs) > 0 {
		t.Errorf("%v came before the answers were in place", inputs)
	}
}

func TestCheckStoreMakesNothing(t *testing.T) {
	parent := t.TempDir()
	if err := CheckStore(filepath.Join(parent, "p"), []Entry{entry("hidden/big/a", "i", "o")}, false); err != nil {
		t.Fatal(err)
	}
	if made, _ := os.ReadDir(parent); len(made) > 0 {
		t.Errorf("it made %v", made)
	}
}
