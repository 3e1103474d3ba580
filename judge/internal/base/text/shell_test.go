package text

import (
	"flag"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestShellCommand(t *testing.T) {
	got := ShellCommand([]string{"judge", "-s", "naïve.cpp", "it's", "", "=a", "a\tb", "c\n"})
	if want := `judge -s naïve.cpp 'it'\''s' '' '=a' "$(printf 'a\011b')" "$(printf 'c')"$'\n'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAShellReadsBackTheWordsAsTheyAreShown(t *testing.T) {
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("install sh to run this test")
	}
	pieces := append(strings.Split("a-7 \t\n\r\x1b'\"`\\$%!*?~#&;|(){}[]<>=é\u00a0\u200d\u202e\u3164\ufe0f", ""), "\xff", `\n`, "%s", "$(x)")
	word := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(pieces []string) string {
		return strings.TrimRight(strings.Join(pieces, ""), "\n") // an old sh has no way to write that
	})
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 1, 8).Draw(t, "words")
		shown := Escape(ShellCommand(words))
		output, err := exec.Command(sh, "-c", `printf '%s\0' `+shown).Output()
		if diff := cmp.Diff(words, strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00")); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", shown, err, diff)
		}
	})
}
