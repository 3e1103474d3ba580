package casefile

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
)

// folder makes a folder of files, each holding its own name.
func folder(t *testing.T, files string) string {
	t.Helper()
	dir := t.TempDir()
	for file := range strings.FieldsSeq(files) {
		if err := Bytes([]byte(file)).Save(filepath.Join(dir, file), true); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// describe writes each case as name=input+answer, by the files' content.
func describe(t *testing.T, dir string) string {
	t.Helper()
	set, err := Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, c := range set.Cases {
		input, _ := File(c.Input).Read(true)
		answer, _ := File(c.Answer).Read(true)
		words = append(words, fmt.Sprintf("%s=%s+%s", c.Name, input, answer))
	}
	return strings.Join(words, " ")
}

func TestNamings(t *testing.T) {
	for files, want := range map[string]string{
		"test/sample-1.in test/sample-1.out":     "test/sample-1=test/sample-1.in+test/sample-1.out",
		"A.cpp A.in1 A.ans1 A.out1 A.in2 A.out2": "A-1=A.in1+A.ans1 A-2=A.in2+",
		"in/a.txt out/a.txt in/b out/b":          "a=in/a.txt+out/a.txt b=in/b+out/b",
		"input/input00.txt output/output00.txt":  "00=input/input00.txt+output/output00.txt",
		"I.1 O.1":                                "1=I.1+O.1",
		"in/example_00.in out/example_00.out":    "example_00=in/example_00.in+out/example_00.out",
		"input/1.in input/1.out":                 "input/1=input/1.in+input/1.out",
		"01 01.a libm.a 02":                      "01=01+01.a",
		"1.in.txt 1.out.txt notes.txt":           "1=1.in.txt+1.out.txt",
		"secret/1.in z.in 10.in 2.in":            "2=2.in+ 10=10.in+ z=z.in+ secret/1=secret/1.in+",
		".1.in ._1.in 1.in~ .git/1.in #1.in#":    "",
	} {
		if diff := gocmp.Diff(want, describe(t, folder(t, files))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", files, diff)
		}
	}
}

func TestAmbiguousCasesAreRefused(t *testing.T) {
	for _, files := range []string{"1.in 1.out 1.ans", "1.in I.1"} {
		names := strings.Fields(files)
		_, err := Find(folder(t, files))
		if err == nil || !strings.Contains(err.Error(), names[len(names)-1]) || !strings.Contains(err.Error(), names[len(names)-2]) {
			t.Errorf("%s: got %v, want an error that names both files", files, err)
		}
	}
}

func TestLinkLoopIsRefused(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink(".", filepath.Join(dir, "loop")); err != nil {
		t.Skip("this test needs permission to make symbolic links:", err)
	}
	if _, err := Find(dir); err == nil || !strings.Contains(err.Error(), "nest more than") {
		t.Errorf("got %v, want an error on nesting", err)
	}
}

func TestHiddenGroup(t *testing.T) {
	for name, want := range map[string]string{
		"sample/1":          "false ",
		"hidden":            "false ",
		"hidden/1":          "true ",
		"hidden/small/1":    "true small",
		"data/Secret/g/a/1": "true g",
	} {
		if hidden, group := HiddenGroup(name); fmt.Sprint(hidden, " ", group) != want {
			t.Errorf("HiddenGroup(%s) = %v %s, want %s", name, hidden, group, want)
		}
	}
}

func TestCompareNatural(t *testing.T) {
	ordered := []string{"", "01", "1", "1a", "2", "10", "99999999999999999999999", "a", "a2", "a2b1", "a2b10", "a10"}
	for i, a := range ordered {
		for j, b := range ordered {
			if got := CompareNatural(a, b); got != cmp.Compare(i, j) {
				t.Errorf("CompareNatural(%q, %q) = %d", a, b, got)
			}
		}
	}
}

func FuzzCompareNatural(f *testing.F) {
	f.Add("a01", "a1", "a-2")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		names := []string{a, b, c}
		slices.SortFunc(names, CompareNatural)
		if CompareNatural(a, b) != -CompareNatural(b, a) || (CompareNatural(a, b) == 0) != (a == b) || CompareNatural(names[0], names[2]) > 0 {
			t.Errorf("no total order on %q", names)
		}
	})
}
