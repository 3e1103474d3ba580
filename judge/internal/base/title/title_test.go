package title

import (
	"strings"
	"testing"

	"golang.org/x/mod/module"
)

func TestForms(t *testing.T) {
	for _, c := range []struct{ title, slug, portable, markdown string }{
		{"A. Two Sum", "a-two-sum", "a-two-sum", "A. Two Sum"},
		{"Fast_2", "fast-2", "Fast_2", `Fast\_2`},
		{"Chef's Crème Ｂ", "chefs-creme-b", "chefs-creme-b", "Chef's Crème Ｂ"},
		{`../..\x`, "x", "x", `../..\\x`},
		{"-rf", "rf", "rf", "-rf"},
		{"NUL", "nul-1", "nul-1", "NUL"},
		{"com1.", "com1-1", "com1-1", "com1."},
		{"数列", "", "", "数列"},
		{" <b>\n\x1b[2J\u202e\xff", "b-2j", "b-2j", `\<b\> \[2J`},
	} {
		if slug, portable, markdown := Slug(c.title), Portable(c.title), Markdown(c.title); slug != c.slug || portable != c.portable || markdown != c.markdown {
			t.Errorf("%q gives %q, %q and %q, want %q, %q and %q", c.title, slug, portable, markdown, c.slug, c.portable, c.markdown)
		}
	}
}

// The rules for an import path include those of every file system.
func FuzzNamesAreImportPaths(f *testing.F) {
	for _, seed := range []string{"aux", "a/b", "x~1", "\u212aelvin", strings.Repeat("long ", 99)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, title string) {
		for _, name := range []string{Slug(title), Portable(title)} {
			if err := module.CheckImportPath(name); name != "" && (err != nil || len(name) > maxSlugBytes || strings.Contains(name, "/")) {
				t.Errorf("%q gives %q: %v", title, name, err)
			}
		}
	})
}
