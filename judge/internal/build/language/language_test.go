package language

import (
	"slices"
	"strings"
	"testing"
	"time"

	"cpjudge/judge/internal/build/toolchain"
)

// These tests name only the languages that they are about, so that adding a language does not change them.

func TestDescriptorsAreValid(t *testing.T) {
	table := Builtin()
	var names []string
	for i, row := range table.Rows {
		names = append(names, row.Name)
		if wrong := row.check(); wrong != nil {
			t.Errorf("%s: %s", row.Name, wrong.message)
		}
		if i > 0 && row.Base.Order == table.Rows[i-1].Base.Order {
			t.Errorf("%s has the same Order as %s", row.Name, names[i-1])
		}
		for _, extension := range row.Extensions {
			if owner := table.Of("a" + extension); owner.Name != row.Name {
				t.Errorf("%s belongs to both %s and %s", extension, owner.Name, row.Name)
			}
		}
	}
	if got, want := strings.Join(names, " "), "go c cpp java python rust javascript kotlin csharp"; !strings.HasPrefix(got, want) {
		t.Errorf("the table is %q, want it to start with %q", got, want)
	}
}

func TestIsNative(t *testing.T) {
	table := Builtin()
	for want, files := range map[bool]string{true: "a.c a.cc a.cpp a.cxx a.go dir/a.rs", false: "A.java a.py a.js a.txt go"} {
		for file := range strings.FieldsSeq(files) {
			if table.IsNative(file) != want {
				t.Errorf("IsNative(%q) is %v", file, !want)
			}
		}
	}
}

func TestRuntimeFollowsTheProgramThatRunStarts(t *testing.T) {
	table := Builtin()
	if err := table.merge("languages.toml", []byte("x = {extensions = ['.x'], run = ['x', '{source}']}")); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ file, runner, setting, message string }{
		{"a.x", "java", "-Xmx192m", "java.lang.OutOfMemoryError"},
		{"a.x", "", "", "std::bad_alloc"},
		{"a.go", "", "GOMAXPROCS=1", "std::bad_alloc"},
		{"a.go", "go", "GOMAXPROCS=1", "\nfatal error: stack overflow"},
		{"a.rs", "node", "--max-old-space-size=180", "JavaScript heap out of memory"},
		{"a.py", "", "", "\nmemory allocation of "},
	} {
		runtime := table.RuntimeFor(table.Of(test.file), toolchain.Tool{Kind: test.runner})
		if !slices.Contains(runtime.OutOfMemory, test.message) {
			t.Errorf("%+v: the messages are %q", test, runtime.OutOfMemory)
		}
		if (runtime.Settings == nil) != (test.setting == "") {
			t.Errorf("%+v: wrong about whether there are settings", test)
		} else if runtime.Settings != nil {
			if flags, env := runtime.Settings(256, ""); !slices.Contains(append(flags, env...), test.setting) {
				t.Errorf("%+v: the settings are %q and %q", test, flags, env)
			}
		}
	}
}

func TestStartUpGoesByName(t *testing.T) {
	for name, want := range map[string]time.Duration{
		"go": 5, "c": 5, "cpp": 5, "rust": 5, "python": 40, "java": 150, "javascript": 150, "pypy": 150, "shell": 150,
	} {
		if got := StartUp(name); got != want*time.Millisecond {
			t.Errorf("%s: got %v, want %d ms", name, got, want)
		}
	}
}
