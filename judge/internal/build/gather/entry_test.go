package gather

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
)

func TestEntryName(t *testing.T) {
	for name, want := range map[string]string{
		"Café 1.rs":                      "Café 1.rs",
		"Caf\xe9.java":                   "Caf_.java",
		strings.Repeat("n", 250) + ".py": strings.Repeat("n", maxStem) + ".py",
	} {
		if got := entryName(language.Builtin().Of(name), []*snapshot.File{{Name: name}}); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
