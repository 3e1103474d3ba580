package text

import "testing"

func TestEscapeName(t *testing.T) {
	if got, want := EscapeName("学\u3000生 ن\u200cب\u202e\n"), "学\u3000生 ن\u200cب"+`\u202e\n`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWidth(t *testing.T) {
	for s, want := range map[string]int{"ab": 2, "学\u3000生": 6, "e\u0308": 1, "a\u200cb": 2} {
		if got := Width(s); got != want {
			t.Errorf("Width(%q) = %d, want %d", s, got, want)
		}
	}
}
