package language

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/build/toolchain"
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

// Before Kotlin and C# were built in, users defined them. Such a file must give the same language that it gives with
// names and extensions that the judge has never heard of.
func TestOwnDefinitionGetsNothingBuiltIn(t *testing.T) {
	for _, test := range []struct{ name, extension, keys string }{
		{"kotlin", ".kt", `compile = ["kotlinc", "{source}", "-d", "{binary}.jar"]` + "\n" + `run = ["java", "-jar", "{binary}.jar"]`},
		{"kotlin", ".kts", `run = ["kotlinc", "-script", "{source}"]`},
		{"kt", ".kt", `run = ["./kt", "{source}"]`},
		{"csharp", ".cs", `run = ["dotnet", "run", "{source}"]`},
		{"csharp", ".py", `run = ["ipy", "{source}"]`},
		{"mono", ".cs", `compile = ["mcs", "-out:{binary}", "{source}"]` + "\n" + `run = ["mono", "{binary}"]`},
	} {
		load := func(name, extension string) (*Table, *Language) {
			table := Builtin()
			if err := table.merge("languages.toml", fmt.Appendf(nil, "[%s]\nextensions = [%q]\n%s", name, extension, test.keys)); err != nil {
				t.Fatal(err)
			}
			return table, table.Of("a" + extension)
		}
		table, got := load(test.name, test.extension)
		_, want := load("unheard", strings.NewReplacer(".kt", ".x", ".cs", ".x").Replace(test.extension))
		if got.Name != test.name || got.Base.Name != want.Base.Name || !slices.Equal(got.Compile, want.Compile) || !slices.Equal(got.Run, want.Run) {
			t.Errorf("%+v: got %s on %q, with %q and %q", test, got.Name, got.Base.Name, got.Compile, got.Run)
		}
		if test.extension == ".kts" && table.Knows("a.kt") {
			t.Errorf("%+v: .kt still has a language", test)
		}
		if trial := got.TrialProgram(); (test.extension == ".kt" || test.extension == ".cs") && (trial.Source == "" || !trial.Guessed) {
			t.Errorf("%+v: the trial program is %+v", test, trial)
		}
	}
	finder := toolchain.Finder{Specs: Builtin().Tools}
	for _, tool := range []string{"kotlinc", "kotlin", "mcs", "mono", "dotnet"} {
		if spec := finder.SpecOf(tool); spec.Command != "" {
			t.Errorf("a user's own %s would be inspected, and get flags or a runtime's settings", tool)
		}
	}
}

func TestReplaceableLanguageCanBeChanged(t *testing.T) {
	table := Builtin()
	if err := table.merge("languages.toml", []byte("kotlin = {extensions = ['.kt', '.k'], time_factor = 2}")); err != nil {
		t.Fatal(err)
	}
	if l := table.Of("a.k"); l.Base.Name != "kotlin" || l.Compile.Tool() != "kotlinc" || l.TimeFactor != 2 {
		t.Errorf("got %q on %q", l.Compile, l.Base.Name)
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
