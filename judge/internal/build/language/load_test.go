package language

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const example = `
[python]
time_factor = 3

[pypy]
extensions = ["py", ".pypy"]
run = ["pypy3", "{source}"]

[go]
time_factor = 1.5
`

func TestOverride(t *testing.T) {
	table := Builtin()
	if err := table.merge("languages.toml", []byte(example)); err != nil {
		t.Fatal(err)
	}
	type row struct {
		Name, Base   string
		Extensions   []string
		Compile, Run Command
		TimeFactor   float64
	}
	for file, want := range map[string]row{
		"a.py":   {"pypy", "python", []string{".py", ".pypy"}, nil, Command{"pypy3", Source}, 1},
		"a.b.go": {"go", "go", []string{".go"}, Command{}, Command{Binary}, 1.5},
	} {
		l := table.Of(file)
		if diff := cmp.Diff(want, row{l.Name, l.Base.Name, l.Extensions, l.Compile, l.Run, l.TimeFactor}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", file, diff)
		}
	}
	if table.Knows("go") {
		t.Error("a file with no extension has a language")
	}
}

func TestMistakes(t *testing.T) {
	for file, want := range map[string]string{
		"[pyhton]\ntime_factor = 2":                             `:1: language "pyhton": a new language needs extensions and run; to change a built-in one, did you mean "python"?`,
		"[c]\ntimefactor = 2":                                   `:2: unknown key "timefactor"; did you mean "time_factor"?`,
		"[c]\n\ntime_factor = nan":                              `:3: language "c": time_factor must be above 0`,
		"[c]\nrun = []":                                         ":2: language \"c\": run must use {source} or {binary}",
		"[c]\ncompile = []":                                     "compile must write {binary}",
		"[c]\ncompile = ['cc', '{binary}']":                     "use {source}",
		"[python]\nrun = ['pypy3 {source}']":                    "each argument apart",
		"[python]\nrun = ['py', '{source}', '{memory}']":        "unknown placeholder {memory}",
		"[c]\nextensions = ['*.c']":                             `"*.c" is no extension`,
		"[c]\nextensions = ['.x']\n[rust]\nextensions = ['.x']": `:4: language "rust": ".x" is also given to "c"`,
	} {
		if err := Builtin().merge("languages.toml", []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestExpand(t *testing.T) {
	got := Command{"cc", "-o{binary}", "{source}", "--first={source}"}.Expand([]string{"{binary}.c", "b.c"}, "out")
	if diff := cmp.Diff([]string{"cc", "-oout", "{binary}.c", "b.c", "--first={binary}.c"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// FuzzMerge checks that in any accepted table each language can run and each extension has one owner.
func FuzzMerge(f *testing.F) {
	if err := Builtin().merge("languages.toml", []byte(example)); err != nil {
		f.Fatalf("the seed is rejected, so nothing would be checked: %v", err)
	}
	f.Add(example)
	f.Fuzz(func(t *testing.T, file string) {
		table := Builtin()
		if table.merge("languages.toml", []byte(file)) != nil {
			return
		}
		for _, row := range table.Rows {
			ownedByOther := slices.ContainsFunc(row.Extensions, func(e string) bool { return table.Of("a"+e).Name != row.Name })
			if ownedByOther || row.check() != nil {
				t.Errorf("accepted %+v", row)
			}
		}
	})
}
