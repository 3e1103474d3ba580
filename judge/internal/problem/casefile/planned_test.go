package casefile

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/base/fspath"
)

// planOf reads cases as describe writes them, without the folder: "a=i+o b=i+o".
func planOf(dir, cases string) Planned {
	p := Planned{Dir: dir}
	for word := range strings.FieldsSeq(cases) {
		name, content, _ := strings.Cut(word, "=")
		input, answer, _ := strings.Cut(content, "+")
		p.Cases = append(p.Cases, entry("hidden/"+name, input, answer))
	}
	return p
}

func mustStore(t *testing.T, dir, cases string) {
	t.Helper()
	if _, err := planOf(dir, cases).Store(false); err != nil {
		t.Fatal(err)
	}
}

func mustWrite(t *testing.T, dir, file, content string) {
	t.Helper()
	if err := Bytes([]byte(content)).Save(filepath.Join(dir, file), true); err != nil {
		t.Fatal(err)
	}
}

func TestPlannedStates(t *testing.T) {
	for why, test := range map[string]struct {
		write, remove, plan string // what happens after "a=i+o" is stored
		want                []State
		after               string // of a Store with force
	}{
		"nothing":            {plan: "a=i+o", want: []State{Current}, after: "a=i+o"},
		"a new answer":       {plan: "a=i+p", want: []State{Outdated}, after: "a=i+p"},
		"a deleted answer":   {remove: "hidden/a.out", plan: "a=i+o", want: []State{Missing}, after: "a=i+o"},
		"an edited answer":   {write: "a.out", plan: "a=i+o", want: []State{Edited}, after: "a=i+o"},
		"a lost ledger":      {remove: ledgerFile, plan: "a=i+o", want: []State{Current}, after: "a=i+o"},
		"lost, and changed":  {remove: ledgerFile, plan: "a=j+o", want: []State{Foreign}, after: "a=i+o"},
		"a person's case":    {write: "b.in", plan: "b=i+o", want: []State{Foreign, Leftover}, after: "a=i+o b=mine+"},
		"a person's answer":  {write: "b.ans", plan: "b=i+o", want: []State{Foreign, Leftover}, after: "a=i+o"},
		"a namesake":         {write: "B.in", plan: "b=i+o", want: []State{Foreign, Leftover}, after: "B=mine+ a=i+o"},
		"a new letter case":  {plan: "A=i+o", want: []State{Missing, Leftover}, after: "A=i+o"},
		"edited, then gone":  {write: "a.in", plan: "b=i+o", want: []State{Missing, Disowned}, after: "a=mine+o b=i+o"},
		"half deleted, gone": {remove: "hidden/a.in", plan: "b=i+o", want: []State{Missing, Leftover}, after: "b=i+o"},
	} {
		dir := t.TempDir()
		mustStore(t, dir, "a=i+o")
		if test.write != "" {
			mustWrite(t, dir, "hidden/"+test.write, "mine")
		}
		if test.remove != "" {
			os.Remove(filepath.Join(dir, test.remove))
		}
		statuses, err := planOf(dir, test.plan).Store(true)
		if !slices.EqualFunc(statuses, test.want, func(s Status, want State) bool { return s.State == want }) || (err != nil) != (test.want[0] == Foreign) {
			t.Errorf("%s: got %v, %v; want %v", why, statuses, err, test.want)
		}
		if got := strings.ReplaceAll(describe(t, dir), "hidden/", ""); got != test.after {
			t.Errorf("%s: the folder holds %s, want %s", why, got, test.after)
		}
	}
}

func TestPlannedWritesOnlyWhatDiffers(t *testing.T) {
	dir := t.TempDir()
	mustStore(t, dir, "a=i+o")
	before, _ := os.Stat(filepath.Join(dir, "hidden/a.in"))
	mustStore(t, dir, "a=i+p")
	if after, _ := os.Stat(filepath.Join(dir, "hidden/a.in")); !fspath.Unchanged(before, after) {
		t.Error("the input was written again")
	}
}

func TestPlannedSurvivesCRLFAndAMerge(t *testing.T) {
	ours, theirs := t.TempDir(), t.TempDir()
	mustStore(t, ours, "a=i+o")
	mustStore(t, theirs, "a=j+o")
	first, _ := os.ReadFile(filepath.Join(ours, ledgerFile))
	second, _ := os.ReadFile(filepath.Join(theirs, ledgerFile))
	mustWrite(t, ours, ledgerFile, strings.ReplaceAll(string(first)+string(second), "\n", "\r\n"))
	mustWrite(t, ours, "hidden/a.in", "j\r\n")
	mustStore(t, ours, "b=i+o")
	if got := describe(t, ours); got != "hidden/b=i+o" {
		t.Errorf("the folder holds %s", got)
	}
}

func TestPlannedRemovesNothingBehindALink(t *testing.T) {
	dir := t.TempDir()
	mustStore(t, dir, "g/a=i+o")
	if err := os.Rename(filepath.Join(dir, "hidden/g"), filepath.Join(dir, "sample")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("../sample", filepath.Join(dir, "hidden/g")); err != nil {
		t.Fatal(err)
	}
	mustStore(t, dir, "b=i+o")
	if got := describe(t, dir); !strings.Contains(got, "sample/a=i+o") {
		t.Errorf("the folder holds %s", got)
	}
}

func TestPlannedStoreStoppedMidwayIsFinished(t *testing.T) {
	dir := t.TempDir()
	mustStore(t, dir, "old/a=i+o")
	next := planOf(dir, "b=i+o")
	_, needed, err := next.survey()
	if err != nil {
		t.Fatal(err)
	}
	// The store was killed after its commit, and after the first of its removals.
	needed.write[removalsFile] = Bytes([]byte(strings.Join(needed.remove, "\x00")))
	for file, data := range needed.write {
		mustWrite(t, commitFolder(dir), file, string(data.Bytes))
	}
	os.Remove(filepath.Join(dir, needed.remove[0]))

	if got := describe(t, dir); got != "hidden/b=i+o" || exists(filepath.Join(dir, "hidden/old")) {
		t.Errorf("the folder holds %s, or hidden/old", got)
	}
	if l, err := readLedger(dir); len(l) != 1 || l["hidden/b"] == nil {
		t.Errorf("the ledger is %v, %v", l, err)
	}
}

func TestConcurrentPlansLeaveOneOfThem(t *testing.T) {
	dir := t.TempDir()
	plans := []string{"a=1+1 b=1+1", "b=2+2 c=2+2", "a=3+3 c=3+3"}
	var group sync.WaitGroup
	for _, cases := range plans {
		group.Go(func() {
			if _, err := planOf(dir, cases).Store(false); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := strings.ReplaceAll(describe(t, dir), "hidden/", ""); !slices.Contains(plans, got) {
		t.Errorf("the folder holds %s", got)
	}
}

const someDigests = " 0123456789abcdef0123456789abcdef -\n"

func TestLedgerErrors(t *testing.T) {
	for content, want := range map[string]string{
		"version 1\n<<<<<<< HEAD\n":                       ":2: a merge conflict",
		"version 2\n":                                     ":1: this judge reads only version 1",
		`"hidden/a"` + someDigests:                        ":1: the judge did not write this line",
		"version 1\n\"hidden/a\" 12 34\n":                 ":2: the judge did not write this line",
		"version 1\n\"sample/1\"" + someDigests:           `:2: "sample/1" is no case under hidden/`,
		"version 1\n\"hidden/../sample/1\"" + someDigests: `:2: "hidden/../sample/1" is no case under hidden/`,
	} {
		if _, err := parseLedger("f", content); err == nil || !strings.HasPrefix(err.Error(), "f"+want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

// This text must have the same meaning in every later release.
func TestLedgerOfVersion1(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, "hidden/a.in", "1\n")
	mustWrite(t, dir, ledgerFile, "version 1\n\"hidden/a\" 4355a46b19d348dc2f57c046f8ef63d4 -\n")
	if statuses, err := planOf(dir, "").Compare(); len(statuses) != 1 || statuses[0].State != Leftover {
		t.Errorf("got %v, %v", statuses, err)
	}
}

func TestLedgerReadsBack(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	name := rapid.Map(rapid.String(), func(s string) string { return "hidden/" + s }).Filter(func(s string) bool { return CheckName(s) == nil })
	record := rapid.Map(rapid.StringMatching(`[0-9a-f]{32}`), func(s string) []digests { return []digests{{s, noFile}, {s, s}} })
	rapid.Check(t, func(t *rapid.T) {
		want := ledger(rapid.MapOfN(name, record, 0, 4).Draw(t, "ledger"))
		if got, err := parseLedger("f", string(want.encode())); err != nil || !maps.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func FuzzParseLedger(f *testing.F) {
	f.Add("version 1\n\"hidden/a\"" + someDigests)
	f.Fuzz(func(t *testing.T, content string) {
		l, _ := parseLedger("f", content)
		for name := range l {
			if !fspath.Within(filepath.Join("cases", name), filepath.Join("cases", PlanFolder)) {
				t.Errorf("%q leads out of %s", name, PlanFolder)
			}
		}
	})
}
