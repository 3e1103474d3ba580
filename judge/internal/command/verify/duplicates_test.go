package verify

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestWordPacker(t *testing.T) {
	for text, want := range map[string]string{
		"1 2\n3\n":                  "1 2\n3",
		"\n  1\t 2 \n \n\n 3  \n\n": "1 2\n3",
		"12\n3\n":                   "12\n3",
		"1 2 3\n":                   "1 2 3",
	} {
		var got strings.Builder
		if _, err := io.Copy(&wordPacker{w: &got}, iotest.OneByteReader(strings.NewReader(text))); err != nil || got.String() != want {
			t.Errorf("%q: got %q, %v; want %q", text, got.String(), err, want)
		}
	}
}
