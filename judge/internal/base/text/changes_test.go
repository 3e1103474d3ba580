package text

import (
	"bytes"
	"strings"
	"testing"
	"testing/iotest"
)

func TestChanges(t *testing.T) {
	for input, want := range map[string]string{
		"":                          "",
		"1 2 \n\n":                  "",
		"1\r\n2\r\n":                "CRLF line ends",
		"1\r2\r":                    "CR line ends",
		"1\n2":                      "no final newline",
		"\xef\xbb\xbf1\r\n2":        "a byte-order mark, CRLF line ends, no final newline",
		"\xff\xfe1\x00\r\x00\n\x00": "UTF-16 text, CRLF line ends",
		"\x001\x00\n":               "UTF-16 text",
	} {
		traits, err := Changes(iotest.OneByteReader(strings.NewReader(input)))
		if got := strings.Join(traits, ", "); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", input, got, err, want)
		}
	}
}

func FuzzChangesAgreesWithClean(f *testing.F) {
	for _, seed := range []string{"", "1\n", "1", "\r", "\xef\xbb\xbf", "\xfe\xff", "1\x00\n\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		traits, err := Changes(bytes.NewReader(input))
		if unchanged := bytes.Equal(CleanBytes(input), input); err != nil || unchanged != (len(traits) == 0) {
			t.Errorf("%q is cleaned to %q, but the changes are %q, %v", input, CleanBytes(input), traits, err)
		}
	})
}
