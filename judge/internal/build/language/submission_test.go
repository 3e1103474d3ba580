package language

import (
	"strings"
	"testing"
)

func TestSafeName(t *testing.T) {
	for name, want := range map[string]string{
		"Café 1.rs":                      "Café 1.rs",
		"Caf\xe9.java":                   "Caf_.java",
		strings.Repeat("n", 250) + ".py": strings.Repeat("n", maxStem) + ".py",
	} {
		if got := Builtin().Of(name).safeName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
