package text

import "testing"

func TestEscape(t *testing.T) {
	for raw, want := range map[string]string{
		`plain "text" \ Жук 日本 ` + "\ufffd": `plain "text" \ Жук 日本 ` + "\ufffd",
		"a\tb\r\n":                       `a\tb\r\n`,
		"\x1b[2J\x00\x7f":                `\x1b[2J\x00\x7f`,
		"\u009b\u0085\u2028":             `\u009b\u0085\u2028`,
		"\u202e\u2066\u061c":             `\u202e\u2066\u061c`,
		"\u200b\ufeff\u00a0\ufe0f\u3164": `\u200b\ufeff\u00a0\ufe0f\u3164`,
		"2\xff\xc3":                      `2\xff\xc3`,
	} {
		if got := Escape(raw); got != want {
			t.Errorf("Escape(%q) = %s, want %s", raw, got, want)
		}
	}
}

func TestEscapeLines(t *testing.T) {
	if got, want := EscapeLines("a\tb\r\n\x1b\n"), "a\tb\\r\n\\x1b\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExcerpt(t *testing.T) {
	for raw, want := range map[string]string{
		"":               "",
		"12345\nЖЖЖЖЖ\n": "12345\nЖЖЖЖЖ",
		"1\n2\n3\n":      "1\n2\n... (1 more line)",
		"1\n2\n\n4":      "1\n2\n... (2 more lines)",
		"123456789\n2":   "12345... (4 more bytes)\n2",
		"1\x1b\n12\xff":  "1\\x1b\n12... (1 more byte)",
	} {
		if got := Excerpt(raw, 2, 5); got != want {
			t.Errorf("Excerpt(%q) = %q, want %q", raw, got, want)
		}
	}
}
