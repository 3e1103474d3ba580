package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func TestClean(t *testing.T) {
	tests := []struct{ name, raw, want string }{
		{"empty", "", ""},
		{"clean", "1 2\n\n3\n", "1 2\n\n3\n"},
		{"no final newline", "2", "2\n"},
		{"Windows", "1\r\n\r\n2\r\n", "1\n\n2\n"},
		{"classic Mac", "1\r\r2\r", "1\n\n2\n"},
		{"mark", "\xef\xbb\xbf2\r\n", "2\n"},
		{"only a mark", "\xef\xbb\xbf", ""},
		{"only a UTF-16 mark", "\xff\xfe", ""},
		{"UTF-16LE", "\xff\xfe2\x00\r\x00\n\x00", "2\n"},
		{"UTF-16BE", "\xfe\xff\x002\x04\x16", "2Ж\n"},
		{"UTF-16LE unmarked", "2\x00\r\x00\n\x00", "2\n"},
		{"UTF-16BE unmarked", "\x002", "2\n"},
		{"UTF-8", "Жук\n", "Жук\n"},
		{"invalid UTF-8", "\xff2\xc3", "\xff2\xc3\n"},
		{"a stray NUL", "1\x00 2 3\n\n", "1\x00 2 3\n\n"},
		{"binary", "1\x00\x00\x00", "1\x00\x00\x00\n"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			raw := []byte(tt.raw)
			if got := CleanBytes(raw); string(got) != tt.want || string(raw) != tt.raw {
				t.Errorf("got %q from %q, want %q from %q", got, raw, tt.want, tt.raw)
			}
			if err := iotest.TestReader(Clean(iotest.DataErrReader(strings.NewReader(tt.raw))), []byte(tt.want)); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestCleanUndoesAnyEditor(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.StringMatching(`([0-9 aЖ😀]{0,9}\n){0,40}`).Draw(t, "text")
		saved := "\ufeff" + strings.ReplaceAll(want, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end"))
		raw := []byte(saved)
		if order := rapid.SampledFrom([]binary.ByteOrder{nil, binary.LittleEndian, binary.BigEndian}).Draw(t, "UTF-16"); order != nil {
			raw, _ = binary.Append(nil, order, utf16.Encode([]rune(saved)))
		}
		if got := CleanBytes(raw); string(got) != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestCleanPassesOnErrors(t *testing.T) {
	broken := errors.New("broken")
	for _, start := range []string{"", "1", "1 2 3", "\xff\xfe1\x00"} {
		got, err := io.ReadAll(Clean(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken))))
		if !errors.Is(err, broken) || bytes.HasSuffix(got, []byte("\n")) {
			t.Errorf("after %q: got %q, %v", start, got, err)
		}
	}
}

func FuzzClean(f *testing.F) {
	for _, seed := range []string{"1\r\n2", "\xef\xbb\xbf\r", "\xff\xfe1\x00\r", "\x001\x00\r\x00\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		whole := CleanBytes(raw)
		if bytes.IndexByte(whole, '\r') >= 0 || len(whole) > 0 && whole[len(whole)-1] != '\n' {
			t.Fatalf("%q is not clean", whole)
		}
		if bytewise, err := io.ReadAll(Clean(iotest.OneByteReader(bytes.NewReader(raw)))); err != nil || !bytes.Equal(bytewise, whole) {
			t.Fatalf("a byte at a time: got %q, %v; want %q", bytewise, err, whole)
		}
	})
}

func BenchmarkClean(b *testing.B) {
	unix := strings.Repeat("YES\nNO\n", 1<<20)
	for _, bb := range []struct {
		name, raw string
		wrap      func(io.Reader) io.Reader
	}{
		{"baseline", unix, func(r io.Reader) io.Reader { return struct{ io.Reader }{r} }},
		{"clean", unix, Clean},
		{"CRLF", strings.ReplaceAll(unix, "\n", "\r\n"), Clean},
		{"tiny", "Yes\nNo\nNo\n", Clean},
	} {
		b.Run(bb.name, func(b *testing.B) {
			b.SetBytes(int64(len(bb.raw)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := io.Copy(io.Discard, bb.wrap(strings.NewReader(bb.raw))); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
