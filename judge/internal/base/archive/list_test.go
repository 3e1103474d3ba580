package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// listed lists a zip of empty files with these headers.
func listed(t *testing.T, inner *InnerZips, headers ...zip.FileHeader) ([]Entry, error) {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, header := range headers {
		if _, err := writer.CreateRaw(&header); err != nil {
			t.Fatal(err)
		}
	}
	writer.Close()
	path := filepath.Join(t.TempDir(), "a.zip")
	if err := os.WriteFile(path, packed.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	if inner != nil {
		t.Cleanup(inner.Close)
		return inner.List(Entry{path: path})
	}
	listing, err := List(path, nil)
	if err == nil {
		t.Cleanup(listing.Close)
	}
	return listing.Entries, err
}

func TestListLeavesEachEntryItsOwnFault(t *testing.T) {
	link := zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink)
	sum := crc32.ChecksumIEEE([]byte("\x80"))
	unicodePath := append([]byte{0x75, 0x70, 7, 0, 1, byte(sum), byte(sum >> 8), byte(sum >> 16), byte(sum >> 24)}, "Ж"...)
	entries, err := listed(t, nil, link, zip.FileHeader{Name: "a/../../b"}, zip.FileHeader{Name: "locked", Flags: 1},
		zip.FileHeader{Name: "twice"}, zip.FileHeader{Name: "twice", CRC32: 1}, zip.FileHeader{Name: "huge", UncompressedSize64: 3 << 30},
		zip.FileHeader{Name: ".\\d\\Zo\x89"}, zip.FileHeader{Name: "\x80", Extra: unicodePath})
	want := []Entry{
		{Name: "link", Fault: errLink}, {Name: "a/../../b", Fault: errLeadsOut}, {Name: "locked", Fault: errEncrypted},
		{Name: "twice", Fault: errTwice}, {Name: "huge"}, {Name: "d/Zoë"}, {Name: "Ж"},
	}
	if !slices.EqualFunc(entries, want, func(a, b Entry) bool { return a.Name == b.Name && errors.Is(a.Fault, b.Fault) }) {
		t.Errorf("got %+v, %v", entries, err)
	}
}

func TestInnerZipsShareTheLimits(t *testing.T) {
	inner, large := &InnerZips{}, zip.FileHeader{Name: "a", UncompressedSize64: 600 << 20}
	_, first := listed(t, inner, large)
	_, second := listed(t, inner, large)
	_, third := listed(t, inner, zip.FileHeader{Name: "a"})
	if first != nil || !errors.Is(second, errTooLarge) || third != nil {
		t.Errorf("got %v, %v and %v", first, second, third)
	}
}
