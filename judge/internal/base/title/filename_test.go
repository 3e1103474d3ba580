package title

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestFileName(t *testing.T) {
	for title, want := range map[string]string{
		"Zoe\u0308 O'Neil": "Zoë-O-Neil", "-rf ../.a": "rf-a", "a\u202eb\x00\xff\u3164": "a-b", "nul.": "nul_", "COM¹": "COM",
		"छात्र एक": "छात्र-एक", "my_file.py": "my_file-py", "<>": "",
	} {
		if got := FileName(title, 40); got != want {
			t.Errorf("FileName(%q) = %q, want %q", title, got, want)
		}
	}
}

func TestFolded(t *testing.T) {
	for a, b := range map[string]string{"Zoë": "ZOE\u0308", "Straße": "STRASSE", "ı": "I", "ς": "σ"} {
		if Folded(a) != Folded(b) {
			t.Errorf("%q and %q are told apart", a, b)
		}
	}
}

func FuzzFileName(f *testing.F) {
	f.Add("../a:b\\" + strings.Repeat("é", 30))
	f.Fuzz(func(t *testing.T, title string) {
		name := FileName(title, 40)
		if len(name) > 40 || !utf8.ValidString(name) || strings.ContainsAny(name, `./\:*?"<>| `+"\x00\n\u202e") || strings.HasPrefix(name, "-") {
			t.Errorf("FileName(%q) = %q", title, name)
		}
	})
}
