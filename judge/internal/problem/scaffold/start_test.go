package scaffold

import (
	"testing"

	"cpjudge/judge/internal/build/language"
)

func TestLanguageIsFoundAsPeopleWriteIt(t *testing.T) {
	for name, want := range map[string]string{
		"c": "solve.c", "C": "solve.c", "cpp": "solve.cpp", "c++": "solve.cpp", "C++": "solve.cpp", "C#": "solve.cs", "cs": "solve.cs",
		"Python": "solve.py", "py": "solve.py", "JS": "solve.js", "Go": "solve.go",
	} {
		if start, err := FromLanguage(language.Builtin(), name); err != nil || start.File() != want {
			t.Errorf("--lang %s gives %s, %v; want %s", name, start.File(), err, want)
		}
	}
}
